FUZZ_READERS ?= lines log prose csv tsv jsonl conllu tagged trees nltk json marked rasa
FUZZ_SECONDS ?= 600
FUZZ_BUILD   := $(BUILD)/fuzz
FUZZ_CFLAGS  := -O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all
FUZZ_SOURCES := tests/fuzz/fuzz_reader.c $(LIBRARY_SOURCES)

.PHONY: fuzz fuzzer

fuzz: $(FUZZ_READERS:%=fuzz-%) ## fuzz each reader for FUZZ_SECONDS, under the sanitizers

fuzzer:
	@tools/setup.sh build fuzz
	@$(MAKE) --no-print-directory BUILD=$(FUZZ_BUILD) CC=clang CFLAGS='$(FUZZ_CFLAGS)' \
	    $(FUZZ_BUILD)/fuzz_reader

$(BUILD)/fuzz_reader: $(call objects,$(FUZZ_SOURCES))
	@$(CC) $(CFLAGS) -fsanitize=fuzzer $^ $(LIBS) -o $@

# The corpus grows from run to run; an input that fails is left beside it.
fuzz-%: fuzzer
	@mkdir -p $(FUZZ_BUILD)/corpus/$*
	READER=$* $(FUZZ_BUILD)/fuzz_reader -max_total_time=$(FUZZ_SECONDS) -timeout=30 \
	    -verbosity=0 -print_final_stats=1 -artifact_prefix=$(FUZZ_BUILD)/$*- \
	    $(FUZZ_BUILD)/corpus/$* tests/fuzz/seeds/$*
