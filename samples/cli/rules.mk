CLI := $(BUILD)/bin/pintle

$(BUILD)/obj/samples/cli/%.o: LOCAL_FLAGS := $(SCENE_FLAGS)
$(CLI): $(call objects,$(wildcard samples/cli/*.c)) $(SCENE) $(LOADER)
	@mkdir -p $(@D)
	$(LINK) $^ $(SCENE_LIBS) -ldl -o $@
all: $(CLI)

SCENE_FILE ?= samples/scenes/ragdoll.json

# schemas/ and docs/fields.md come from the plugin's field tables.
GENERATED := $(BUILD)/generated
$(GENERATED)/fields.md: $(CLI) $(PLUGIN)
	@rm -rf $(GENERATED) && mkdir -p $(GENERATED)/schemas
	for kind in $$($(CLI) schema); do $(CLI) schema $$kind >$(GENERATED)/schemas/$$kind.schema.json || exit; done
	$(CLI) fields >$@

.PHONY: run schemas check-schemas
run: all
	$(CLI) run $(SCENE_FILE)
schemas: $(GENERATED)/fields.md
	rm -rf schemas && cp -r $(GENERATED)/schemas schemas && cp $< docs/fields.md
check-schemas: $(GENERATED)/fields.md
	@diff -rq $(GENERATED)/schemas schemas && diff -q $< docs/fields.md || { echo "Stale: run 'make schemas'."; exit 1; }
