.PHONY: bench-teaching

bench-teaching: bench-programs ## score examples, suggestions, imports and rejections, and time them
	@$(PYTHON) tools/bench/teaching.py $(BUILD) $(SHARED)
