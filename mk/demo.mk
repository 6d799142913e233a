.PHONY: demo

demo: ## learn a log, requests, a format and the Bible, and show the results
	@tools/setup.sh build demo
	@$(MAKE) --no-print-directory -j$(JOBS) all
	@tools/demo.sh $(BUILD)/gramstore $(BUILD)/demo
