CLI := $(BUILD)/bin/pintle

$(BUILD)/obj/samples/cli/%.o: LOCAL_FLAGS := $(SCENE_FLAGS)
$(CLI): $(call objects,$(wildcard samples/cli/*.c)) $(SCENE) $(LOADER)
	@mkdir -p $(@D)
	$(LINK) $^ $(SCENE_LIBS) -ldl -o $@
all: $(CLI)
