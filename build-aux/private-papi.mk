## Builds PAPI with the component, from a copy of its source, and installs it in its own prefix.

papi_prefix = $(pkglibdir)/papi

papi_work = private-papi
papi_src = $(papi_work)/tree/src
## The finished prefix. Its run paths are relative, so the stage and the install are plain copies.
papi_image = $(papi_work)/image

component_files = $(wildcard $(addprefix $(srcdir)/components/iosync/,*.c *.h *.sh Rules.iosync))
EXTRA_DIST += components
AM_DISTCHECK_CONFIGURE_FLAGS = --with-papi-source='$(PAPI_SOURCE)'

## $(call record,TEXT) writes TEXT to the target only if it differs, so that dependants are
## rebuilt when a setting changes and at no other time.
record = $(MKDIR_P) $(@D) && { echo '$1' | cmp -s - $@ || echo '$1' >$@; }

## Ends a step of PAPI's noisy build: its output is shown only if it fails.
logged = >$@.log 2>&1 || { tail -n 40 $@.log; echo "The whole log is $@.log"; exit 1; }

## Variables set on our command line, such as DESTDIR or CFLAGS, must not reach PAPI's makefiles.
$(papi_work)/%: MAKEOVERRIDES =
papi_make = env -u DESTDIR -u CFLAGS -u CPPFLAGS -u LDFLAGS OBJCOPY='$(OBJCOPY)' $(MAKE)

## PAPI would put its libdir and its build tree in the run paths.
papi_link_flags = CC_SHR='$$(CC) -fPIC -DPIC -shared -Wl,-soname,$$(VLIB)' \
	LDFLAGS='$(LDFLAGS) -pthread -ldl -Wl,-rpath-link,$(abs_builddir)/$(papi_src)/libpfm4/lib \
	-Wl,--enable-new-dtags,-rpath,\$$$$ORIGIN/../lib'

.PHONY: always
$(papi_work)/source.setting: always
	@$(call record,$(PAPI_SOURCE) $(CC))
$(papi_work)/configure.setting: always
	@$(call record,$(PAPI_COMPONENTS) $(FC) $(LDFLAGS))
$(papi_work)/libdir.setting: always
	@$(call record,$(libdir))

## A tree that was built in place brings objects made with other settings.
$(papi_work)/unpacked: $(papi_work)/source.setting $(PAPI_SOURCE)
	$(AM_V_GEN)rm -rf $(papi_work)/tree && $(MKDIR_P) $(papi_work)/tree
	$(AM_V_at)if test -d '$(PAPI_SOURCE)'; then \
		cp -R '$(PAPI_SOURCE)'/* $(papi_work)/tree; \
	else \
		tar -xf '$(PAPI_SOURCE)' --no-same-owner --strip-components=1 -C $(papi_work)/tree; \
	fi
	$(AM_V_at)chmod -R u+w $(papi_work)/tree
	$(AM_V_at)find $(papi_src) \( -name '*.[oa]' -o -name '*.lo' -o -name '*.so*' \) -delete
	@touch $@

## DBG drops libpfm4's -Werror. PAPI's own rule for extracting the objects races under -j.
$(papi_work)/libpfm: $(papi_work)/unpacked
	+$(AM_V_GEN)$(papi_make) -C $(papi_src)/libpfm4 CC='$(CC)' ARCH=$(host_cpu) DBG= lib \
		$(logged)
	$(AM_V_at)cd $(papi_src) && $(AR) x libpfm4/lib/libpfm.a
	@touch $@

## In a cross build, PAPI's configure refuses to look for its own files.
preset_answers = $(foreach name,$(PAPI_COMPONENTS),\
	ac_cv_file_components_$(name)_papi_$(name)_presets_h=$(if \
	$(wildcard $(papi_src)/components/$(name)/papi_$(name)_presets.h),yes,no))

$(papi_work)/configured: $(papi_work)/unpacked $(papi_work)/configure.setting
	$(AM_V_GEN)$(srcdir)/scripts/add-to-papi $(papi_work)/tree '$(libdir)' $(logged)
	$(AM_V_at)(cd $(papi_src) && ./configure CC='$(CC)' AR='$(AR)' F77='$(filter-out no,$(FC))' \
		CFLAGS= CPPFLAGS= LDFLAGS= CONFIG_SITE=/dev/null --prefix=/ \
		$(if $(PAPI_HOST_FLAGS),$(PAPI_HOST_FLAGS) $(preset_answers)) \
		--with-components='$(strip $(PAPI_COMPONENTS))' --with-shlib-tools \
		--with-libsde=no --with-sysdetect=no --disable-perf-event-uncore) $(logged)
	@touch $@

## The headers keep the date of their configuration, so that no test recompiles for a new library.
$(papi_work)/built: $(papi_work)/configured $(papi_work)/libpfm $(papi_work)/libdir.setting \
		$(component_files)
	$(AM_V_GEN)$(srcdir)/scripts/add-to-papi $(papi_work)/tree '$(libdir)' $(logged)
	+$(AM_V_at)$(papi_make) -C $(papi_src) $(papi_link_flags) utils $(logged)
	$(AM_V_at)rm -rf $(papi_image)
	+$(AM_V_at)$(papi_make) -C $(papi_src) DESTDIR='$(abs_builddir)/$(papi_image)' \
		DIRS='lib include' LDCONFIG=true install-lib install-utils install-hl-scripts $(logged)
	$(AM_V_at)find $(papi_image)/include -type f -exec touch -r $(papi_work)/configured {} +
	@touch $@

## Unlinks first, since a running program may have the old files mapped.
copy = cp -RP --preserve=timestamps --remove-destination

install-exec-local: $(papi_work)/built
	rm -rf '$(DESTDIR)$(papi_prefix)'
	umask 022 && $(MKDIR_P) '$(DESTDIR)$(papi_prefix)'
	$(copy) $(papi_image)/* '$(DESTDIR)$(papi_prefix)'
	chmod -R go+rX '$(DESTDIR)$(papi_prefix)'

uninstall-local:
	rm -rf '$(DESTDIR)$(papi_prefix)'

uninstall-hook:
	test ! -d '$(DESTDIR)$(pkglibdir)' || rmdir --ignore-fail-on-non-empty '$(DESTDIR)$(pkglibdir)'

clean-local: clean-private-papi
.PHONY: clean-private-papi
clean-private-papi:
	rm -rf $(papi_work)
