## Lays iosync and the private PAPI out as one ordinary prefix in the build tree, for the tests.

STAGE = $(abs_builddir)/stage
## What a rule depends on if it needs the stage and may run before `all` has finished.
STAGED = stage/.papi stage/.iosync stage/lib/iosync/static-link.flags \
	$(pkgconfig_DATA:%=stage/lib/pkgconfig/%)

all-local: $(STAGED)

stage/.papi: $(papi_work)/built
	$(AM_V_GEN)$(MKDIR_P) stage && rm -f stage/lib/libpapi.* stage/lib/libpfm.*
	$(AM_V_at)$(copy) $(papi_image)/* stage
	@touch $@

## Libtool keeps the real shared objects in .libs, and may leave a script in a program's place.
shared_objects = $(foreach library,$(lib_LTLIBRARIES),$(dir $(library)).libs/$(notdir $(library:.la=.so*)))

stage/.iosync: $(lib_LTLIBRARIES) $(lib_LIBRARIES) $(bin_PROGRAMS) $(command_PROGRAMS) \
		$(include_HEADERS)
	$(AM_V_GEN)$(MKDIR_P) stage/bin stage/include stage/lib/iosync
	$(AM_V_at)$(copy) $(shared_objects) $(lib_LIBRARIES) stage/lib
	$(AM_V_at)$(copy) $(filter %.h,$^) stage/include
	$(AM_V_at)for program in $(bin_PROGRAMS); do \
		$(LIBTOOL) --quiet --mode=install $(INSTALL) $$program '$(STAGE)/bin' || exit; \
	done
if COMMAND
	$(AM_V_at)$(LIBTOOL) --quiet --mode=install $(INSTALL) $(command_PROGRAMS) '$(STAGE)/lib/iosync'
endif
	@touch $@

stage/lib/iosync/static-link.flags: static-link.flags
	$(AM_V_GEN)$(MKDIR_P) $(@D) && $(copy) $< $@

stage/lib/pkgconfig/%.pc: %.pc.in pkg-config.setting
	@$(MKDIR_P) $(@D)
	$(AM_V_GEN)$(call fill_template,$(STAGE),$(STAGE)/lib,$(STAGE)/include,$(STAGE))

clean-local: clean-stage
.PHONY: clean-stage
clean-stage:
	rm -rf stage
