.PHONY: demo

demo: ## learn the King James Bible book by book, and show the result
	@tools/setup.sh build demo
	@$(MAKE) --no-print-directory -j$(JOBS) all
	@tools/demo.sh $(BUILD)/gramstore $(BUILD)/demo
