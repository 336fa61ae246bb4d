# `make bench` runs every benchmark. Each NAME.mk here adds its own with `bench: bench-NAME`.

# The path of a runner built from runners/box3d.cpp, which then joins the race.
BOX3D ?=
# More options for the referee, such as --scenes net --threads 2.
RACE ?=

.PHONY: bench bench-race
bench: bench-race
bench-race: all
	jolt=$$(tests/bench/get-runner jolt) && tests/bench/referee race 'pintle=$(CLI) run' "jolt=$$jolt" \
		$(if $(BOX3D),'box3d=$(BOX3D)') --judge pintle $(RACE)

include $(filter-out %/rules.mk,$(wildcard tests/bench/*.mk))

# Benchmarks that shared the processor would time each other.
ifneq ($(filter bench%,$(MAKECMDGOALS)),)
.NOTPARALLEL:
endif
