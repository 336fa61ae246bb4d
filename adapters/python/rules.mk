# `make python` leaves the whole package in $(PYTHON_PACKAGE); pip runs it through wheel_commands.py.
# Debian's own Python is the one that sees its python3-* packages.
PYTHON ?= /usr/bin/python3
PYTHON_PACKAGE := $(BUILD)/python/pintle
PUBLIC_HEADERS := $(wildcard abi/include/pintle/*.h adapters/scene/include/pintle/*.h)
PYTHON_COPIES := $(patsubst adapters/%,$(BUILD)/%,$(wildcard adapters/python/pintle/*.py adapters/python/pintle/py.typed))

$(PYTHON_COPIES): $(BUILD)/%: adapters/%
	@install -D -m 644 $< $@
$(PYTHON_PACKAGE)/libpintle.so: $(PLUGIN)
	@install -D $< $@
$(PYTHON_PACKAGE)/_headers.py: adapters/python/headers.py $(PUBLIC_HEADERS)
	@mkdir -p $(@D)
	$(PYTHON) -B $< $(@D) >/dev/null
$(PYTHON_PACKAGE)/libpintle-host.so: $(BUILD)/lib/libpintle-scene.a $(LOADER)
	@mkdir -p $(@D)
	$(LINK) -shared -Wl,--whole-archive $^ -Wl,--no-whole-archive $(SCENE_LIBS) -ldl -o $@

.PHONY: python
python: $(PYTHON_COPIES) $(addprefix $(PYTHON_PACKAGE)/,libpintle.so libpintle-host.so _headers.py)
