# `make install`, `make wheel` and `make dist`. No installed file holds a path, so the result can be moved.
PREFIX ?= /usr/local
TO = "$(DESTDIR)$(patsubst ~/%,$(HOME)/%,$(PREFIX))"
abi_number = $(shell sed -n 's/^.define PT_ABI_$(1) \([0-9]*\)U/\1/p' abi/include/pintle/base.h)
PLUGIN_NAME = libpintle.so.$(call abi_number,MAJOR)
PLUGIN_FILE = $(PLUGIN_NAME).$(call abi_number,MINOR)
PACKAGE_FILES := $(patsubst adapters/install/%.in,$(BUILD)/package/%,$(wildcard adapters/install/*.in))
DIST := $(BUILD)/dist
DIST_NAME = pintle-$(VERSION)-$(shell $(CC) -dumpmachine)

$(PACKAGE_FILES): $(BUILD)/package/%: adapters/install/%.in Makefile abi/include/pintle/base.h
	@mkdir -p $(@D)
	sed 's/@VERSION@/$(VERSION)/; s/@PLUGIN_NAME@/$(PLUGIN_NAME)/' $< >$@

# install_tree FROM, FILES, TO: keeps each file's folder below FROM.
install_tree = for file in $(patsubst $(1)/%,%,$(wildcard $(addprefix $(1)/,$(2)))); do \
	install -D -m 644 $(1)/$$file $(TO)/$(3)/$$file || exit; done

.PHONY: install wheel dist dist-godot
install: all lua $(PACKAGE_FILES)
	install -D -t $(TO)/bin $(CLI)
	install -D $(PLUGIN) $(TO)/lib/$(PLUGIN_FILE)
	ln -sf $(PLUGIN_FILE) $(TO)/lib/$(PLUGIN_NAME)
	ln -sf $(PLUGIN_NAME) $(TO)/lib/libpintle.so
	install -m 644 $(LOADER) $(SCENE) $(TO)/lib
	install -D -t $(TO)/lib/lua/5.4 $(LUA_MODULE)
	install -D -m 644 -t $(TO)/include/pintle $(PUBLIC_HEADERS)
	install -D -m 644 -t $(TO)/lib/pkgconfig $(filter %.pc,$^)
	install -D -m 644 -t $(TO)/lib/cmake/Pintle $(filter %.cmake,$^)
	install -D -m 644 -t $(TO)/share/pintle LICENSE
	@$(call install_tree,.,schemas/* docs/*.md samples/*.c samples/*/*.json,share/pintle)
	@$(call install_tree,abi,loader/*.[ch],share/pintle/src)
	@$(call install_tree,adapters,scene/*/*.[ch],share/pintle/src)

wheel: python
	BUILD=$(BUILD) $(PYTHON) -m pip wheel --quiet --no-build-isolation --no-index --no-deps --wheel-dir $(DIST) .

dist-godot: godot
	@mkdir -p $(DIST)
	cd $(BUILD)/godot && $(PYTHON) -m zipfile -c $(abspath $(DIST))/pintle-godot-$(VERSION).zip addons

dist: wheel all lua $(if $(filter-out file,$(origin GODOT)),dist-godot)
	rm -rf $(BUILD)/stage
	$(MAKE) --no-print-directory install DESTDIR= PREFIX=$(BUILD)/stage/$(DIST_NAME)
	tar -C $(BUILD)/stage --owner=0 --group=0 --sort=name -czf $(DIST)/$(DIST_NAME).tar.gz $(DIST_NAME)
