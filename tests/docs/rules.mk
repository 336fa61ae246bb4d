# `make test-docs` runs the examples of the README and the manual. `make test-install` runs those of docs/install.md;
# it builds a copy of the checkout from nothing, so it is not part of `make test`.
.PHONY: test-docs test-install
test: $(if $(SANITIZE),,test-docs)
test-docs: all lua python
	$(WITH_LUA) $(PYTEST) tests/docs/test_examples.py
test-install:
	$(PYTEST) tests/docs/test_install.py
