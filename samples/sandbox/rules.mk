# `make sandbox` builds the viewer. It needs SDL2 and OpenGL, so plain `make` leaves it out.
SANDBOX := $(BUILD)/bin/pintle-sandbox
SANDBOX_FLAGS := $(SCENE_FLAGS) -Isamples/cli -DGL_GLEXT_PROTOTYPES

$(BUILD)/obj/samples/sandbox/%.o: LOCAL_FLAGS := $(SANDBOX_FLAGS)
$(BUILD)/tidy/samples/sandbox/%.ok: TIDY_FLAGS = $(COMMON_FLAGS) $(SANDBOX_FLAGS)
$(SANDBOX): $(call objects,$(wildcard samples/sandbox/*.c) samples/cli/cli.c samples/cli/options.c) $(SCENE) $(LOADER)
	@mkdir -p $(@D)
	$(LINK) $^ $(SCENE_LIBS) -lSDL2 -lGL -lstb -ldl -o $@

.PHONY: sandbox
sandbox: $(SANDBOX) $(PLUGIN)
