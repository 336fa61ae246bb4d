# `make lua` leaves the Lua 5.4 module, one file with its Lua half inside, in $(LUA_MODULE).
LUA_MODULE := $(BUILD)/lib/lua/5.4/pintle.so
LUA_GENERATED := $(BUILD)/obj/lua/generated.c
LUA_FLAGS = -Iadapters/lua -Iadapters/scene/include $(patsubst -I%,-isystem %,$(shell pkg-config --cflags lua5.4))
LUA_OBJECTS := $(call objects,adapters/lua/module.c $(LUA_GENERATED))

$(LUA_GENERATED): adapters/lua/generate.py adapters/python/headers.py $(wildcard adapters/lua/pintle/*.lua) \
		$(wildcard abi/include/pintle/*.h adapters/scene/include/pintle/*.h)
	@mkdir -p $(@D)
	PYTHONPATH=adapters/python $(PYTHON) -B $< $(filter %.lua,$^) >$@

# Reading poses is two calls into Lua for each number, so the jump through the linker's table shows.
$(LUA_OBJECTS): LOCAL_FLAGS = $(LUA_FLAGS) -fvisibility=hidden -fno-plt
$(BUILD)/tidy/adapters/lua/%.ok: TIDY_FLAGS = $(COMMON_FLAGS) $(LUA_FLAGS)
$(LUA_MODULE): $(LUA_OBJECTS) $(BUILD)/lib/libpintle-scene.a $(LOADER)
	@mkdir -p $(@D)
	$(LINK) -shared -Wl,--exclude-libs,ALL $^ $(SCENE_LIBS) -ldl -o $@

.PHONY: lua lint-lua
lua: $(LUA_MODULE) $(PLUGIN)
lint: lint-lua
lint-lua:
	luacheck --quiet --no-color --std lua54 $$(git ls-files '*.lua')
