LOADER := $(BUILD)/lib/libpintle-loader.a

$(LOADER): $(call objects,$(wildcard abi/loader/*.c))
all: $(LOADER)
