.PHONY: bench-formats

bench-formats: bench-programs ## score and time the learning of formats from samples
	@$(PYTHON) tools/bench/formats.py $(BUILD)
