C_FILES      ?= $(call files,src tests tools examples,*.[ch])
PYTHON_TOOLS := $(call files,tools examples,*.py)
SHELL_FILES  += $(call files,tools,*.sh) .ci/run

.PHONY: format lint

format: ## format the C code
	@clang-format -i $(C_FILES)

lint: $(EMBEDDED) ## run the formatter's check, the linters and the type checks
	clang-format --dry-run --Werror $(C_FILES)
	printf '%s\n' $(filter %.c,$(C_FILES)) | xargs -P$(JOBS) -I{} clang-tidy --quiet {} -- $(COMPILE)
	$(PYTHON) -m flake8 tools tests examples
	$(PYTHON) -m mypy --strict --cache-dir $(BUILD)/mypy $(PYTHON_TOOLS)
	shellcheck $(SHELL_FILES)
