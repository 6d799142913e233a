# The folder with brown.tagged and pubmed.txt, and the experiments to run; empty means all.
DATA        ?= ../shared/data
EXPERIMENTS ?=

.PHONY: reproduce

$(BUILD)/tools/reproduce/measure: %: %.o $(BUILD)/inner.a
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBS) -o $@

reproduce: $(BUILD)/gramstore $(BUILD)/tools/reproduce/measure ## rerun both papers' experiments into build/reproduce
	@tools/setup.sh reproduce
	$(PYTHON) -B tools/reproduce/reproduce.py $(BUILD) $(DATA) $(EXPERIMENTS)
