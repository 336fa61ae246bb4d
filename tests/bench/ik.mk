.PHONY: bench-ik
bench: bench-ik
bench-ik: all
	mujoco=$$(tests/bench/get-runner mujoco) && \
		tests/bench/ik-referee race 'pintle=$(CLI) ik' "mujoco=$$mujoco" --judge pintle
	tests/bench/ik_batch.py $(CLI)
