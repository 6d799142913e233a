JUDGE ?= ../shared/tools/judge.py
QUALITY_OPTIONS ?=

.PHONY: bench-quality

bench-quality: all ## score each method against known grammars; JUDGE=path of judge.py
	@$(PYTHON) tools/bench/quality.py $(BUILD)/gramstore $(JUDGE) $(QUALITY_OPTIONS)
