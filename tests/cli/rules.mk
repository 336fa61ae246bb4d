# Each tests/cli/test_NAME.py drives the built programs as a user would: `make test-cli/test_NAME`.
CLI_TEST_RUNS := $(patsubst tests/%.py,test-%,$(wildcard tests/cli/test_*.py))

.PHONY: $(CLI_TEST_RUNS)
test: $(CLI_TEST_RUNS)
$(CLI_TEST_RUNS): test-%: tests/%.py all
	PINTLE_BUILD=$(abspath $(BUILD)) $(PYTHON) -B $<
