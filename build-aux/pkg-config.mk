## Writes the pkg-config files. It is make's job, since make may be given another prefix.

pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = iosync.pc iosync-papi.pc
EXTRA_DIST += iosync.pc.in iosync-papi.pc.in
CLEANFILES += $(pkgconfig_DATA) pkg-config.setting

## $(call fill_template,PREFIX,LIBDIR,INCLUDEDIR,PAPI_PREFIX)
fill_template = sed -e 's|@prefix[@]|$1|' -e 's|@libdir[@]|$2|' -e 's|@includedir[@]|$3|' \
	-e 's|@papi_prefix[@]|$4|' -e 's|@VERSION[@]|$(VERSION)|' $< >$@

pkg-config.setting: always
	@$(call record,$(prefix) $(libdir) $(includedir) $(papi_prefix) $(VERSION))

$(pkgconfig_DATA): %: %.in pkg-config.setting
	$(AM_V_GEN)$(call fill_template,$(prefix),$(libdir),$(includedir),$(papi_prefix))

## A static link's flags are too many for pkg-config, which may also merge or reorder them, so the
## linker reads them from a file. The component's weak reference alone would not pull the runtime in.
linkflagsdir = $(pkglibdir)
linkflags_DATA = static-link.flags
CLEANFILES += $(linkflags_DATA)

static-link.flags: src/bind/static_calls.def
	$(AM_V_GEN){ echo --undefined=iosync_runtime; sed -n 's/^LINKED(\(.*\))$$/--wrap=\1/p' $<; } >$@
