SCENE := $(BUILD)/lib/libpintle-scene.a
SCENE_FLAGS := -Iadapters/scene/include -Iadapters/scene
SCENE_LIBS := -lcjson -lm

# Hosts may compile these sources themselves, with any C99 compiler.
$(BUILD)/obj/adapters/scene/%.o: LOCAL_FLAGS := $(SCENE_FLAGS) -std=c99 -Wpedantic
$(SCENE): $(call objects,$(wildcard adapters/scene/*/*.c))
all: $(SCENE)
