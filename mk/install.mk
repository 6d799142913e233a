PREFIX  ?= /usr/local
BINDIR  ?= $(PREFIX)/bin
LIBDIR  ?= $(PREFIX)/lib
DATADIR ?= $(PREFIX)/share
INCLUDEDIR ?= $(PREFIX)/include

SHELL_FILES += packaging/completion.bash

# Each is SOURCE:DESTINATION, so that install and uninstall cannot disagree.
INSTALLED_PROGRAMS = $(BUILD)/gramstore:$(BINDIR)/gramstore
INSTALLED_DATA = \
    $(BUILD)/libgramstore.a:$(LIBDIR)/libgramstore.a \
    $(BUILD)/libgramstore.so:$(LIBDIR)/libgramstore.so.$(VERSION) \
    $(BUILD)/gramstore.so:$(LIBDIR)/gramstore.so \
    $(BUILD)/gramstore.pc:$(LIBDIR)/pkgconfig/gramstore.pc \
    src/gramstore.h:$(INCLUDEDIR)/gramstore.h \
    $(BUILD)/gramstore.1:$(DATADIR)/man/man1/gramstore.1 \
    packaging/completion.bash:$(DATADIR)/bash-completion/completions/gramstore
INSTALLED_LINKS = $(LIBDIR)/libgramstore.so.1 $(LIBDIR)/libgramstore.so

source_of      = $(firstword $(subst :, ,$(1)))
destination_of = $(lastword $(subst :, ,$(1)))
install_as     = install -D -m $(1) $(call source_of,$(2)) "$(DESTDIR)$(call destination_of,$(2))"
# The loader's cache belongs to root, and has nothing to do with a staged copy.
refresh_loader = $(if $(DESTDIR),,[ "$$(id -u)" != 0 ] || ldconfig)

.PHONY: install uninstall deb $(BUILD)/gramstore.pc

$(BUILD)/gramstore.1: $(BUILD)/gramstore tools/manpage.sh
	@$(RM) $@ && tools/manpage.sh $< > $@

$(BUILD)/gramstore.pc: packaging/gramstore.pc.in
	@mkdir -p $(@D) && $(RM) $@
	@sed -e 's|@PREFIX@|$(PREFIX)|; s|@LIBDIR@|$(LIBDIR)|; s|@INCLUDEDIR@|$(INCLUDEDIR)|' \
	    -e 's|@VERSION@|$(VERSION)|; s|@LIBS@|$(LIBS)|' $< > $@

install: all $(BUILD)/gramstore.1 $(BUILD)/gramstore.pc ## install under PREFIX (/usr/local), staged in DESTDIR if that is set
	@$(foreach file,$(INSTALLED_PROGRAMS),$(call install_as,755,$(file)) &&) true
	@$(foreach file,$(INSTALLED_DATA),$(call install_as,644,$(file)) &&) true
	@$(foreach link,$(INSTALLED_LINKS),ln -sf libgramstore.so.$(VERSION) "$(DESTDIR)$(link)" &&) true
	@$(refresh_loader)
	@echo "Installed under $(DESTDIR)$(PREFIX)."

uninstall: ## remove what install put there
	@$(RM) $(foreach file,$(INSTALLED_PROGRAMS) $(INSTALLED_DATA) $(INSTALLED_LINKS), \
	    "$(DESTDIR)$(call destination_of,$(file))")
	@$(refresh_loader)

deb: ## build a Debian package in the build folder
	@tools/setup.sh build deb
	@$(RM) -r $(BUILD)/deb
	@$(MAKE) --no-print-directory -j$(JOBS) install DESTDIR=$(abspath $(BUILD))/deb/debian/gramstore \
	    PREFIX=/usr LIBDIR=/usr/lib/$$(dpkg-architecture -qDEB_HOST_MULTIARCH)
	@tools/deb.sh $(BUILD)/deb $(VERSION) $(BUILD)
