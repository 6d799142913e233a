# The test calls llama.cpp's inner functions, so its version is fixed.
LLAMA_PACKAGE := llama.cpp=9222=cpu*
LLAMA_PREFIX  ?= $(abspath $(BUILD))/llama

.PHONY: test-readers

test-readers: $(BUILD)/gramstore ## load exports in ANTLR, PocketSphinx and llama.cpp (needs micromamba)
	@tools/setup.sh readers
	@$(MAKE) --no-print-directory $(BUILD)/gbnf_accepts
	@GRAMSTORE_BUILD=$(abspath $(BUILD)) PYTHONPATH=tests/e2e $(PYTHON) -m unittest discover -s tests/readers

$(LLAMA_PREFIX)/lib/libllama.so:
	micromamba create -y -q -p $(LLAMA_PREFIX) -c conda-forge '$(LLAMA_PACKAGE)'

$(BUILD)/gbnf_accepts: tests/readers/gbnf_accepts.cpp $(LLAMA_PREFIX)/lib/libllama.so
	$(CXX) $< -L$(LLAMA_PREFIX)/lib -Wl,-rpath,$(LLAMA_PREFIX)/lib -lllama -o $@
