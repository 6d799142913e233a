# The migrations in order, then the views, each with the core file ahead of those that build on it.
core_first   = $(filter $(1),$(2)) $(filter-out $(1),$(2))
SCHEMA_FILES := $(call core_first,migrations/0001_core.sql,$(call files,migrations,*.sql)) \
                $(call core_first,schema/views.sql,$(call files,schema,views*.sql))

# One initialiser of a schema_file for each: its migration's number, or 0 for views, and its text.
$(BUILD)/embedded/schema_files.inc: $(SCHEMA_FILES) migrations schema
	@mkdir -p $(@D)
	@for file in $(SCHEMA_FILES); do \
	    number=$$(echo $$file | sed -n 's|^migrations/0*\([0-9]*\)_.*|\1|p'); \
	    printf '{%d, (const char[]){\n#include "%s.inc"\n}},\n' $${number:-0} $$file; \
	done > $@

$(BUILD)/src/store/migrate.o lint: $(BUILD)/embedded/schema_files.inc

$(BUILD)/tests/store/test_faults: TEST_LDFLAGS = -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc

.PHONY: faults schema-snapshot bench-history

faults: $(BUILD)/tests/store/test_faults $(BUILD)/tests/store/test_damage ## fail every kind of write at every point, and damage every column
	for test in $^; do EVERY_FAULT=1 $$test || exit; done

schema-snapshot: $(BUILD)/gramstore ## write schema/tables.sql from the migrations
	$(PYTHON) tools/schema_snapshot.py $< > schema/tables.sql

bench-history: bench-programs ## measure the size of history, forgetting, and a window
	@$(PYTHON) tools/bench/history.py $(BUILD)
