.PHONY: test-browser

test-browser: ## test the HTML report in headless Chromium; screenshots go to build/screenshots
	@tools/setup.sh build browser
	@$(MAKE) --no-print-directory -j$(JOBS) $(BUILD)/gramstore
	@GRAMSTORE_BUILD=$(abspath $(BUILD)) PYTHONPATH=tests/e2e $(PYTHON) -m unittest discover -s tests/browser
