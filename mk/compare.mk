.PHONY: bench-compare

bench-compare: bench-programs ## time compare, find and SQL joins on the Bible
	@$(PYTHON) tools/bench/compare.py $(BUILD)
