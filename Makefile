# `make` builds the plugin and the command line; the README lists the other targets.
# Each folder's rules.mk adds its own.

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

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
