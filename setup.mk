# `make setup` installs what the build and the tests need; `make setup-dev` adds the linters and benchmarks' needs.
# Other goals on the same line run afterwards in a new make, which then sees the compiler.

PACKAGES := gcc libc6-dev libcglm-dev libcjson-dev libcmocka-dev libenet-dev locales python3-jsonschema python3-numpy \
	cpp liblua5.4-dev lua5.4 pkgconf python3-cffi python3-pytest
DEV_PACKAGES := abigail-tools binutils clang clang-format clang-tidy g++ git libclang-rt-dev mypy \
	cmake lua-check python3-pip python3-setuptools python3-venv python3-wheel
SANDBOX_PACKAGES := libgl-dev libgl1-mesa-dri libsdl2-dev libstb-dev
DEV_PACKAGES += $(SANDBOX_PACKAGES) xauth xdotool xvfb

WANTED := $(PACKAGES) $(if $(filter sandbox,$(MAKECMDGOALS)),$(SANDBOX_PACKAGES)) \
	$(if $(filter setup-dev,$(MAKECMDGOALS)),$(DEV_PACKAGES))
MISSING = $(filter-out $(shell dpkg-query -W -f '$${db:Status-Status}:$${Package}\n' $(WANTED) 2>/dev/null | \
	sed -n 's/^installed://p'),$(WANTED))
AS_ROOT := $(if $(filter 0,$(shell id -u)),,sudo)
LATER_GOALS := $(filter-out setup setup-dev,$(MAKECMDGOALS))

.PHONY: $(MAKECMDGOALS) packages later-goals
setup setup-dev: packages
	@:
$(LATER_GOALS): later-goals
	@:
later-goals: packages
	@$(MAKE) --no-print-directory $(LATER_GOALS)

packages:
ifeq ($(shell command -v apt-get),)
	@echo "This system has no apt-get. Install its equivalents of these Debian packages: $(strip $(WANTED))"
else ifneq ($(MISSING),)
	$(AS_ROOT) apt-get update
	$(AS_ROOT) env DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends $(MISSING)
endif
