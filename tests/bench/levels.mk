# Queries, mesh building and large worlds, beside the Jolt that get-runner installs.

JOLT_HOME = $(dir $(shell tests/bench/get-runner jolt))
LEVELS := $(BUILD)/bench/levels

$(BUILD)/obj/tests/bench/levels/jolt.o: tests/bench/levels/jolt.cpp tests/bench/levels/engine.h
	@mkdir -p $(@D)
	$(CXX) -O2 -std=c++17 -DNDEBUG $$(tests/bench/get-runner jolt --flags) -I$(JOLT_HOME)include -c $< -o $@

$(LEVELS): $(call objects,$(wildcard tests/bench/levels/*.c) tests/support/check.c) \
		$(BUILD)/obj/tests/bench/levels/jolt.o $(LOADER)
	@mkdir -p $(@D)
	$(LINK) $^ -L$(JOLT_HOME)lib -Wl,-rpath,$(JOLT_HOME)lib -lJolt -lstdc++ -lcmocka -ldl -lm -o $@

.PHONY: bench-levels
bench: bench-levels
bench-levels: $(LEVELS) $(PLUGIN)
	$<
