# `make test-lua` runs each tests/lua/test_NAME.lua. A sanitized library cannot be loaded by a plain interpreter.
LUA ?= lua5.4
WITH_LUA = LUA_CPATH='$(abspath $(dir $(LUA_MODULE)))/?.so'

.PHONY: test-lua
test: $(if $(SANITIZE),,test-lua)
test-lua: lua all
	MALLOC_PERTURB_=165 GLIBC_TUNABLES=glibc.malloc.tcache_count=0 PINTLE_BUILD=$(BUILD) LUA_PATH='tests/lua/?.lua' \
		$(WITH_LUA) $(LUA) tests/lua/run.lua $(wildcard tests/lua/test_*.lua)
