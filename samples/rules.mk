# Each samples/NAME.c is a whole host, built as $(BUILD)/samples/NAME.
SAMPLES := $(patsubst %.c,$(BUILD)/%,$(wildcard samples/*.c))

$(call objects,$(wildcard samples/*.c)): LOCAL_FLAGS := $(SCENE_FLAGS)
$(SAMPLES): $(BUILD)/%: $(BUILD)/obj/%.o $(SCENE) $(LOADER)
	@mkdir -p $(@D)
	$(LINK) $^ $(SCENE_LIBS) -ldl -o $@
all: $(SAMPLES)
