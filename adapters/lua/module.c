/* The C half of the Lua module: memory, calls and callbacks. Nothing here checks its arguments, so only the Lua half
 * in pintle/ ever sees it. Addresses are Lua integers. */
#include "module.h"

#include "pintle/scene.h"

#include <string.h>

/* One for each Lua state; the first upvalue of every function here. Its user value finds callbacks by address. */
typedef struct bridge {
    lua_State *running; /* The coroutine that is inside a call. */
} bridge;

/* Its user value is the Lua function. */
typedef struct callback {
    bridge *bridge;
} callback;

static void push_address(lua_State *L, const void *pointer)
{
    lua_pushinteger(L, (lua_Integer)(uintptr_t)pointer);
}

/* allocate(size): zeroed memory, and its address. */
static int allocate(lua_State *L)
{
    const size_t size = (size_t)lua_tointeger(L, 1);
    push_address(L, memset(lua_newuserdatauv(L, size, 0), 0, size));
    return 2;
}

/* peek(address, size): those bytes or, with no size, the text there. */
static int peek(lua_State *L)
{
    const char *bytes = pt_lua_pointer(L, 1);
    lua_pushlstring(L, bytes, lua_isnoneornil(L, 2) ? strlen(bytes) : (size_t)lua_tointeger(L, 2));
    return 1;
}

/* poke(address, bytes) */
static int poke(lua_State *L)
{
    size_t size = 0;
    const char *bytes = lua_tolstring(L, 2, &size);
    memcpy(pt_lua_pointer(L, 1), bytes, size);
    return 0;
}

/* copy_floats(address, count, stride, width, into): the first `width` floats of each record, one after another. */
static int copy_floats(lua_State *L)
{
    const char *record = pt_lua_pointer(L, 1);
    const lua_Integer count = lua_tointeger(L, 2);
    const lua_Integer stride = lua_tointeger(L, 3);
    const lua_Integer width = lua_tointeger(L, 4);
    for (lua_Integer i = 0; i < count; ++i, record += stride) {
        for (lua_Integer k = 0; k < width; ++k) {
            lua_pushnumber(L, ((const float *)record)[k]);
            lua_rawseti(L, 5, i * width + k + 1);
        }
    }
    return 0;
}

/* callback(function): an object that keeps it alive, and the address to give C as its `user`. */
static int make_callback(lua_State *L)
{
    callback *made = lua_newuserdatauv(L, sizeof *made, 1);
    made->bridge = lua_touserdata(L, lua_upvalueindex(1));
    lua_pushvalue(L, 1);
    lua_setiuservalue(L, 2, 1);
    lua_getiuservalue(L, lua_upvalueindex(1), 1);
    lua_pushvalue(L, 2);
    lua_rawsetp(L, -2, made);
    lua_pop(L, 1);
    push_address(L, made);
    return 2;
}

/* Runs in the frame of `call`, which has room on its stack. No error may unwind through Pintle. */
static void run_callback(const callback *target, const void *argument)
{
    lua_State *L = target->bridge->running;
    const int top = lua_gettop(L);
    lua_getiuservalue(L, lua_upvalueindex(1), 1);
    if (lua_rawgetp(L, -1, target) == LUA_TUSERDATA) {
        lua_getiuservalue(L, -1, 1);
        push_address(L, argument);
        (void)lua_pcall(L, 1, 0, 0);
    }
    lua_settop(L, top);
}

static void on_message(pt_scene *scene, const pt_scene_message *message, void *user)
{
    (void)scene;
    run_callback(user, message);
}

static void on_step(pt_scene *scene, void *user)
{
    (void)scene;
    run_callback(user, NULL);
}

static void on_tick(void *user, const pt_tick *tick)
{
    run_callback(user, tick);
}

static int call(lua_State *L)
{
    bridge *own = lua_touserdata(L, lua_upvalueindex(1));
    lua_State *outer = own->running;
    own->running = L;
    const int results = lua_tocfunction(L, lua_upvalueindex(2))(L);
    own->running = outer;
    return results;
}

static void push_bridge(lua_State *L)
{
    *(bridge *)lua_newuserdatauv(L, sizeof(bridge), 1) = (bridge){NULL};
    lua_newtable(L);
    lua_newtable(L);
    lua_pushliteral(L, "v");
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
    lua_setiuservalue(L, -2, 1);
}

/* import(name): runs one of the Lua sources once, with `import` as its argument. */
static int import(lua_State *L)
{
    const char *name = lua_tostring(L, 1);
    if (lua_getfield(L, lua_upvalueindex(1), name) != LUA_TNIL) {
        return 1;
    }
    const pt_lua_source *source = pt_lua_sources;
    while (strcmp(source->name, name) != 0) {
        ++source;
    }
    if (luaL_loadbuffer(L, source->text, strlen(source->text), lua_pushfstring(L, "=pintle/%s.lua", name)) != LUA_OK) {
        return lua_error(L);
    }
    lua_getfield(L, lua_upvalueindex(1), "import");
    lua_call(L, 1, 1);
    lua_pushvalue(L, -1);
    lua_setfield(L, lua_upvalueindex(1), name);
    return 1;
}

static void push_native(lua_State *L)
{
    static const luaL_Reg functions[] = {
        {"allocate", allocate},      {"peek", peek}, {"poke", poke}, {"copy_floats", copy_floats},
        {"callback", make_callback}, {NULL, NULL}};
    lua_newtable(L);
    push_bridge(L);
    for (const luaL_Reg *each = pt_lua_calls; each->name; ++each) {
        lua_pushvalue(L, -1);
        lua_pushcfunction(L, each->func);
        lua_pushcclosure(L, call, 2);
        lua_setfield(L, -3, each->name);
    }
    luaL_setfuncs(L, functions, 1);
    push_address(L, (const void *)on_message);
    lua_setfield(L, -2, "on_message");
    push_address(L, (const void *)on_step);
    lua_setfield(L, -2, "on_step");
    push_address(L, (const void *)on_tick);
    lua_setfield(L, -2, "on_tick");
}

__attribute__((visibility("default"))) int luaopen_pintle(lua_State *L);

/* `require` gives the module's own path as the second argument; the plugin is found from there. */
int luaopen_pintle(lua_State *L)
{
    luaL_checkversion(L);
    lua_settop(L, 2);
    lua_newtable(L);
    push_native(L);
    lua_pushvalue(L, 2);
    lua_setfield(L, -2, "path");
    lua_setfield(L, 3, "native");
    lua_pushvalue(L, 3);
    lua_pushcclosure(L, import, 1);
    lua_pushvalue(L, -1);
    lua_setfield(L, 3, "import");
    lua_pushliteral(L, "init");
    lua_call(L, 1, 1);
    return 1;
}
