$(BUILD)/bench/poses: $(call objects,tests/bench/scripts/poses.c) $(SCENE) $(LOADER)
	@mkdir -p $(@D)
	$(LINK) $^ $(SCENE_LIBS) -ldl -o $@

.PHONY: bench-scripts
bench: bench-scripts
bench-scripts: $(BUILD)/bench/poses lua python
	$(WITH_LUA) PYTHONPATH=$(BUILD)/python $(PYTHON) -B tests/bench/scripts.py $< $(PLUGIN)
