# `make test-sandbox` runs the sandbox on a virtual screen. It needs Xvfb, so it is not part of `make test`.
.PHONY: test-sandbox
test-sandbox: sandbox
	xvfb-run -a env $(PYTEST) tests/sandbox/test_sandbox.py
