# `make test-godot GODOT=path` runs the add-on in real Godot. ONLY=word keeps the tests whose names have that word.
GODOT_DRIVER = PINTLE_BUILD=$(abspath $(BUILD)) GODOT=$(GODOT) python3 -B tests/godot/drive.py

.PHONY: test-godot bench-godot
test-godot: godot
	$(GODOT_DRIVER) test $(ONLY)
bench-godot: godot
	$(GODOT_DRIVER) bench $(ONLY)
