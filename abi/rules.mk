LOADER := $(BUILD)/lib/libpintle-loader.a

$(LOADER): $(call objects,$(wildcard abi/loader/*.c))
all: $(LOADER)

# Always gcc, for each compiler describes types in its own way.
$(BUILD)/abi/surface.xml: abi/surface.c $(wildcard abi/include/pintle/*.h)
	@mkdir -p $(@D)
	gcc -std=c17 -g -fno-eliminate-unused-debug-types -shared -fPIC -Iabi/include $< -o $(@D)/surface.so
	abidw --load-all-types --no-architecture --no-corpus-path --no-comp-dir-path --no-show-locs --type-id-style hash \
		$(@D)/surface.so >$@

.PHONY: check-abi abi-baseline
check-abi: $(BUILD)/abi/surface.xml
	@abidiff --non-reachable-types --harmless --leaf-changes-only abi/baseline.xml $< || \
		{ echo "The ABI changed. If docs/abi.md allows that, run 'make abi-baseline'."; exit 1; }
abi-baseline: $(BUILD)/abi/surface.xml
	cp $< abi/baseline.xml
