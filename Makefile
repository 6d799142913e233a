# `make help` lists the targets. Those beyond building and testing live in mk/.

BUILD  ?= build
CFLAGS ?= -O2 -g
PYTHON ?= /usr/bin/python3
JOBS   ?= $(shell nproc)
VERSION := $(shell sed -n 's/^\#define GS_VERSION "\(.*\)"/\1/p' src/gramstore.h)

WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wformat=2
# Without contraction a score rounds alike on every processor, so the same moves win.
COMPILE  := -std=c11 -D_GNU_SOURCE -Isrc -Itests -I$(BUILD)/embedded -pthread -fPIC \
            -fvisibility=hidden -ffp-contract=off $(WARNINGS)
LIBS     := -lsqlite3 -lcsv -licuuc -licui18n -ljansson -lyaml -lz -lm -pthread

files   = $(sort $(shell find $(1) -name '$(2)' 2>/dev/null))
objects = $(patsubst %.c,$(BUILD)/%.o,$(1))

COMMAND_SOURCES   := $(call files,src/cli,*.c)
EXTENSION_SOURCES := $(call files,src/extension,*.c)
LIBRARY_SOURCES   := $(filter-out $(COMMAND_SOURCES) $(EXTENSION_SOURCES),$(call files,src,*.c))
LIBRARY_OBJECTS   := $(call objects,$(LIBRARY_SOURCES))
ASSETS   := $(foreach kind,sql html css js,$(call files,src schema migrations,*.$(kind)))
EMBEDDED := $(ASSETS:%=$(BUILD)/embedded/%.inc)
UNIT_TESTS   := $(patsubst %.c,$(BUILD)/%,$(call files,tests,test_*.c))
TEST_SUPPORT := $(call objects,$(call files,tests/support,*.c))

.PHONY: all test unit-tests end-to-end-tests clean help
.SECONDARY:
.DELETE_ON_ERROR:

all: $(BUILD)/gramstore $(BUILD)/libgramstore.a $(BUILD)/libgramstore.so $(BUILD)/gramstore.so ## build the command, the libraries and the SQLite extension

# A file's bytes and a closing zero, to #include inside an array's braces.
$(BUILD)/embedded/%.inc: %
	@mkdir -p $(@D)
	@{ od -An -v -td1 $< | sed 's/[0-9][0-9]*/&,/g'; echo 0; } > $@

$(BUILD)/%.o: %.c | $(EMBEDDED)
	@mkdir -p $(@D)
	@echo "CC $<"
	@$(CC) $(COMPILE) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

# One object with its hidden names made local, so that the archive exports only gs_ symbols.
$(BUILD)/libgramstore.a: $(LIBRARY_OBJECTS)
	@$(LD) -r $^ -o $(BUILD)/libgramstore.o
	@objcopy --localize-hidden $(BUILD)/libgramstore.o
	@$(RM) $@ && $(AR) rcs $@ $(BUILD)/libgramstore.o

$(BUILD)/libgramstore.so: $(LIBRARY_OBJECTS)
	@$(CC) -shared -Wl,-soname,libgramstore.so.1 $(CFLAGS) $(LDFLAGS) $^ $(LIBS) -o $@

$(BUILD)/gramstore.so: $(call objects,$(EXTENSION_SOURCES)) $(BUILD)/libgramstore.a
	@$(CC) -shared $(CFLAGS) $(LDFLAGS) $^ $(LIBS) -o $@

$(BUILD)/gramstore: $(call objects,$(COMMAND_SOURCES) $(EXTENSION_SOURCES)) $(BUILD)/libgramstore.a
	@$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBS) -o $@

# Unit tests reach the library's inner names through this archive.
$(BUILD)/inner.a: $(LIBRARY_OBJECTS) $(TEST_SUPPORT)
	@$(RM) $@ && $(AR) qcsT $@ $^

$(UNIT_TESTS): %: %.o $(BUILD)/inner.a
	@$(CC) $(CFLAGS) $(LDFLAGS) $(TEST_LDFLAGS) $^ $(LIBS) -lcmocka -o $@

test: ## install what is missing, then run every test
	@tools/setup.sh build test
	@$(MAKE) --no-print-directory -j$(JOBS) all $(UNIT_TESTS)
	@$(MAKE) --no-print-directory -j$(JOBS) --output-sync unit-tests end-to-end-tests

unit-tests: $(UNIT_TESTS:%=%.run)

%.run: %
	@$<

end-to-end-tests: all
	@GRAMSTORE_BUILD=$(abspath $(BUILD)) $(TEST_ENVIRONMENT) $(PYTHON) -m unittest discover -s tests/e2e

clean: ## remove what was built
	$(RM) -r $(BUILD)

help: ## list the targets
	@grep -hE '^[a-z-]+:.*## ' $(MAKEFILE_LIST) | sed 's/:.*## /\t/' | expand -t 16

include $(wildcard mk/*.mk)
-include $(call files,$(BUILD)/src $(BUILD)/tests $(BUILD)/tools,*.d)
