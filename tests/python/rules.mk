# `make test-python` runs the package's tests. A sanitized library cannot be loaded by a plain interpreter.
PYTEST = PINTLE_BUILD=$(abspath $(BUILD)) PYTHONPATH=$(abspath $(BUILD))/python $(PYTHON) -B -m pytest -q -p no:cacheprovider

.PHONY: test-python
test: $(if $(SANITIZE),,test-python)
test-python: python all
	MALLOC_PERTURB_=165 PYTHONMALLOC=debug $(PYTEST) tests/python
