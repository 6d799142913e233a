.PHONY: bench-logs

bench-logs: bench-programs ## time a log's verbs beside gzip, and count the alarms of diff
	@$(PYTHON) tools/bench/logs.py $(BUILD)
