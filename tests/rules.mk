# Each tests/FOLDER/test_NAME.c is one cmocka program; `make test-FOLDER/test_NAME` runs it alone.
# The other sources of tests/ (bench/ and fuzz/ aside) are shared by all of them.

TEST_SOURCES := $(wildcard tests/*/test_*.c)
TEST_SUPPORT := $(BUILD)/obj/tests/support.a
TEST_RUNS := $(patsubst tests/%.c,test-%,$(TEST_SOURCES))
TEST_FLAGS := -Iplugin -Itests $(SCENE_FLAGS) -DPT_BUILD='"$(abspath $(BUILD))"' -DPT_ROOT='"$(CURDIR)"'

$(BUILD)/obj/tests/%.o: LOCAL_FLAGS := $(TEST_FLAGS)
$(TEST_SUPPORT): $(call objects,$(filter-out $(TEST_SOURCES) tests/bench/% tests/fuzz/%,$(wildcard tests/*/*.c)))

$(BUILD)/tests/%: $(BUILD)/obj/tests/%.o $(TEST_SUPPORT) $(SCENE) $(LOADER) $(PLUGIN_ARCHIVE)
	@mkdir -p $(@D)
	$(LINK) $^ -lcmocka $(SCENE_LIBS) -ldl -lm -o $@

.PHONY: test $(TEST_RUNS)
test: $(TEST_RUNS)
$(TEST_RUNS): test-%: $(BUILD)/tests/% all
	$<
