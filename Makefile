# `make` builds the plugin and the command line; the README lists the other targets.
# Each folder's rules.mk adds its own.

ifneq ($(filter setup setup-dev,$(MAKECMDGOALS)),)
include setup.mk
else

VERSION := 0.1.0
BUILD ?= build
CFLAGS ?= -O2 -g
# For example SANITIZE=address,undefined or SANITIZE=thread, with a BUILD of its own.
SANITIZE ?=
WERROR ?=

# These come after CFLAGS because the same bits on every machine depend on them.
REPRODUCIBLE := -std=c17 -ffp-contract=off -fno-fast-math -fno-math-errno -fno-tree-vectorize -fno-tree-slp-vectorize
WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes $(if $(WERROR),-Werror)
SANITIZERS := $(if $(SANITIZE),-fsanitize=$(SANITIZE) -fno-sanitize-recover=all -fno-omit-frame-pointer)
COMMON_FLAGS := $(CFLAGS) $(REPRODUCIBLE) $(WARNINGS) $(SANITIZERS) -fPIC -pthread -D_GNU_SOURCE -Iabi/include \
	-DPT_VERSION='"$(VERSION)"'
COMPILE = $(CC) $(COMMON_FLAGS) $(LOCAL_FLAGS) -MMD -MP -c $< -o $@
LINK = $(CC) $(CFLAGS) $(SANITIZERS) -pthread $(LDFLAGS)

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))

.DEFAULT_GOAL := all
.SECONDARY:
.DELETE_ON_ERROR:
.PHONY: all clean

include abi/rules.mk plugin/rules.mk
include $(wildcard adapters/*/rules.mk samples/rules.mk samples/*/rules.mk tests/rules.mk tests/*/rules.mk)

$(BUILD)/obj/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE)

$(BUILD)/%.a:
	@mkdir -p $(@D)
	rm -f $@ && $(AR) rcs $@ $^

clean:
	rm -rf $(BUILD)

RUFF ?= ruff
C_FILES = $(shell git ls-files '*.c' '*.h')
PYTHON_FILES = $(shell git ls-files '*.py' '*.pyi' 'tests/bench/*referee')
# A folder that needs more flags adds them to TIDY_FLAGS for its own stamps.
TIDY_STAMPS = $(filter-out $(GODOT_STAMPS),$(patsubst %.c,$(BUILD)/tidy/%.ok,$(filter %.c,$(C_FILES))))
TIDY_FLAGS = $(COMMON_FLAGS) $(TEST_FLAGS) -DPT_LANES=4

.PHONY: lint lint-format lint-python lint-tidy
lint: lint-format lint-python lint-tidy
lint-format:
	@clang-format --dry-run --Werror $(C_FILES)
lint-python:
	$(RUFF) check --no-cache $(PYTHON_FILES)
	$(RUFF) format --no-cache --check $(PYTHON_FILES)
	mypy $(PYTHON_FILES)
lint-tidy: $(if $(filter lint lint-tidy,$(MAKECMDGOALS)),$(TIDY_STAMPS))
$(BUILD)/tidy/%.ok: %.c .clang-tidy $(if $(filter lint lint-tidy,$(MAKECMDGOALS)),$(filter %.h,$(C_FILES)))
	@mkdir -p $(@D)
	@clang-tidy --quiet $< -- $(TIDY_FLAGS) >$@ 2>&1 || { cat $@; exit 1; }

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)

endif
