PLUGIN := $(BUILD)/lib/libpintle.so
# The same objects, for tests that look inside.
PLUGIN_ARCHIVE := $(BUILD)/obj/plugin.a

PLUGIN_FLAGS := -Iplugin -fvisibility=hidden
LANE_WIDTHS := $(if $(findstring x86_64,$(shell $(CC) -dumpmachine)),4 8 16,4)
# gcc clears and copies small records with string instructions, which take longer to start than the rest of a hot loop.
TUNING := $(if $(shell $(CC) -mstringop-strategy=libcall -E -xc /dev/null 2>/dev/null),-mstringop-strategy=libcall)
LANE_FLAGS_8 := -mavx2
LANE_FLAGS_16 := -mavx512f -mavx512dq -mavx512vl -mavx512bw

PLUGIN_SOURCES := $(wildcard plugin/*/*.c plugin/*/*/*.c)
WIDE_SOURCES := $(filter %_wide.c,$(PLUGIN_SOURCES))
PLUGIN_OBJECTS := $(call objects,$(filter-out $(WIDE_SOURCES),$(PLUGIN_SOURCES))) \
	$(foreach lanes,$(LANE_WIDTHS),$(patsubst %.c,$(BUILD)/obj/%_$(lanes).o,$(WIDE_SOURCES)))

$(BUILD)/obj/plugin/%.o: LOCAL_FLAGS := $(PLUGIN_FLAGS) $(TUNING)

define wide_rule
$(BUILD)/obj/%_wide_$(1).o: %_wide.c
	@mkdir -p $$(@D)
	$$(COMPILE) -DPT_LANES=$(1) $(LANE_FLAGS_$(1))
endef
$(foreach lanes,$(LANE_WIDTHS),$(eval $(call wide_rule,$(lanes))))

$(PLUGIN): $(PLUGIN_OBJECTS)
	@mkdir -p $(@D)
	$(LINK) -shared $^ -lm -o $@

$(PLUGIN_ARCHIVE): $(PLUGIN_OBJECTS)
all: $(PLUGIN)
