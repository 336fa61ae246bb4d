.PHONY: bench-load
bench: bench-load
bench-load: all
	$(PYTHON) -B tests/bench/load.py $(CLI)
