/* What generate.py writes from the public headers and the Lua sources. */
#ifndef PT_LUA_MODULE_H
#define PT_LUA_MODULE_H

#include <lauxlib.h>
#include <stdint.h>

typedef struct pt_lua_source {
    const char *name, *text;
} pt_lua_source;

/* Each list ends with a null name. A call takes the library's address, and then its own arguments, unchecked. */
extern const luaL_Reg pt_lua_calls[];
extern const pt_lua_source pt_lua_sources[];

static inline void *pt_lua_pointer(lua_State *L, int index)
{
    return (void *)(uintptr_t)lua_tointeger(L, index); /* NOLINT(performance-no-int-to-ptr) */
}

#endif
