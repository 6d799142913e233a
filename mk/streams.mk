.PHONY: bench-streams

bench-streams: bench-programs ## time large batches beside gzip, and readers during them
	@$(PYTHON) tools/bench/streams.py $(BUILD)
