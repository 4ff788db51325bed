## Lays iosync and the private PAPI out as one ordinary prefix in the build tree, for the tests.

STAGE = $(abs_builddir)/stage
## What a rule depends on if it needs the stage and may run before `all` has finished.
STAGED = stage/.papi stage/.iosync $(pkgconfig_DATA:%=stage/lib/pkgconfig/%)

all-local: $(STAGED)

stage/.papi: $(papi_work)/built
	$(AM_V_GEN)rm -f stage/lib/libpapi.* stage/lib/libpfm.* && $(call copy_papi,stage)
	@touch $@

## $(call stage_files,FILES,FOLDER)
stage_files = $(MKDIR_P) stage/$2 && for file in $1; do \
	$(LIBTOOL) --quiet --no-warnings --mode=install $(INSTALL) -p $$file '$(STAGE)/$2' || exit; done

stage/.iosync: $(lib_LTLIBRARIES) $(lib_LIBRARIES) $(bin_PROGRAMS) $(include_HEADERS)
	$(AM_V_GEN)$(call stage_files,$(lib_LTLIBRARIES) $(lib_LIBRARIES),lib)
	$(AM_V_at)$(call stage_files,$(bin_PROGRAMS),bin)
	$(AM_V_at)$(call stage_files,$(filter %.h,$^),include)
	$(AM_V_at)rm -f stage/lib/*.la
	@touch $@

stage/lib/pkgconfig/%.pc: %.pc.in pkg-config.setting
	@$(MKDIR_P) $(@D)
	$(AM_V_GEN)$(call fill_template,$(STAGE),$(STAGE)/lib,$(STAGE)/include,$(STAGE))

clean-local: clean-stage
.PHONY: clean-stage
clean-stage:
	rm -rf stage
