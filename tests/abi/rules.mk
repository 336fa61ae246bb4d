# Other builds of the plugin, for the tests of versions and of hot swap.
OTHER_BUILDS := $(BUILD)/other
FUTURE := $(OTHER_BUILDS)/future

$(OTHER_BUILDS)/future.so: tests/abi/builds/make-future $(PLUGIN)
	$< $(FUTURE)
	$(MAKE) -C $(FUTURE) BUILD=build CFLAGS=-O1 SANITIZE= WERROR= LANE_WIDTHS=4 VERSION=future build/lib/libpintle.so
	cp $(FUTURE)/build/lib/libpintle.so $@

# The loader of a host that was built for that version.
$(OTHER_BUILDS)/future-loader.so: $(OTHER_BUILDS)/future.so $(LOADER)
	$(CC) -shared -fPIC -D_GNU_SOURCE -Wl,-Bsymbolic -I$(FUTURE)/abi/include $(wildcard abi/loader/*.c) -ldl -o $@

$(OTHER_BUILDS)/next-major.so: $(BUILD)/obj/tests/abi/builds/next_major.o
	@mkdir -p $(@D)
	$(LINK) -shared $< -o $@

test-abi/test_swap test-abi/test_versions: $(addprefix $(OTHER_BUILDS)/,future.so future-loader.so next-major.so)
