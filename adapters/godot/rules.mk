# `make godot GODOT=path` leaves the whole add-on in ADDON. The bindings come from that Godot's description of itself.
GODOT ?= godot
ADDON := $(BUILD)/godot/addons/pintle
GODOT_API := $(BUILD)/obj/godot-api
GODOT_FLAGS := -Iadapters/godot -Iadapters/scene -isystem $(GODOT_API) -fvisibility=hidden
GODOT_SOURCES := $(wildcard adapters/godot/*.c adapters/godot/*/*.c)
GODOT_OBJECTS := $(call objects,$(GODOT_SOURCES) $(GODOT_API)/bindings.c)
GODOT_STAMPS := $(patsubst %.c,$(BUILD)/tidy/%.ok,$(GODOT_SOURCES))

$(GODOT_API)/extension_api.json: $(shell command -v $(GODOT))
	$(if $^,,$(error There is no Godot at "$(GODOT)". Give GODOT=path))
	@mkdir -p $(@D)
	cd $(@D) && $(abspath $<) --headless --quiet --dump-gdextension-interface --dump-extension-api >/dev/null
$(GODOT_API)/bindings.c: adapters/godot/write_bindings.py $(GODOT_API)/extension_api.json
	python3 $< $(@D)

$(GODOT_OBJECTS): LOCAL_FLAGS := $(GODOT_FLAGS)
$(GODOT_STAMPS): TIDY_FLAGS = $(COMMON_FLAGS) $(GODOT_FLAGS)
$(GODOT_OBJECTS) $(GODOT_STAMPS): $(GODOT_API)/bindings.c

$(ADDON)/libpintle-godot.so: $(GODOT_OBJECTS) $(call objects,adapters/scene/base/containers.c) $(LOADER)
	@mkdir -p $(@D)
	$(LINK) -shared -Wl,--no-undefined $^ -ldl -lm -o $@
$(ADDON)/libpintle.so: $(PLUGIN)
	install -D $< $@
$(ADDON)/pintle.gdextension: adapters/godot/pintle.gdextension
	install -D -m 644 $< $@

.PHONY: godot lint-godot
# Apart from `make lint`, which needs no Godot.
lint-godot: $(GODOT_STAMPS)
godot: $(addprefix $(ADDON)/,libpintle-godot.so libpintle.so pintle.gdextension)
