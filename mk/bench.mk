SHARED ?= ../shared
PEER   ?=
PEER_PARSE ?=
BENCH_PARTS ?= headlines interfaces kinds extremes
export PEER PEER_PARSE

.PHONY: bench bench-speed bench-text bench-programs

bench: ## run every benchmark; PEER='command {}' is timed on the same text
	@$(MAKE) --no-print-directory bench-speed
	@$(MAKE) --no-print-directory bench-history
	@$(MAKE) --no-print-directory bench-streams
	@$(MAKE) --no-print-directory bench-logs
	@$(MAKE) --no-print-directory bench-compare
	@$(MAKE) --no-print-directory bench-formats
	@$(MAKE) --no-print-directory bench-text
	@$(MAKE) --no-print-directory bench-teaching
	@$(MAKE) --no-print-directory bench-quality

bench-programs:
	@tools/setup.sh build bench
	@$(MAKE) --no-print-directory -j$(JOBS) all $(BUILD)/bench_library

$(BUILD)/bench_library: $(BUILD)/tools/bench/library.o $(BUILD)/libgramstore.a
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBS) -o $@

bench-speed: bench-programs ## time each verb and method, with memory and store size
	@$(PYTHON) tools/bench/speed.py $(BUILD) $(BENCH_PARTS)

bench-text: bench-programs ## score trees, word classes and new sentences on real text
	@$(PYTHON) tools/bench/free_text.py $(BUILD) $(SHARED)
	@$(PYTHON) tools/bench/automata.py $(BUILD) $(SHARED)
