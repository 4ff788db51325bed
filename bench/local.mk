## `make bench` prints what iosync and its peers add to a call; see docs/performance.md.

## Where the peers are installed, and which rows to measure.
APPIO =
DARSHAN =
GPROFNG = gprofng
ROWS =
BENCH_FLAGS =

check_PROGRAMS += bench/probe
bench_probe_SOURCES = bench/calls.c bench/counting.c bench/counting.h bench/fixture.c \
	bench/fixture.h bench/libc.c bench/libc.h bench/operations.c bench/probe.c bench/probe.h \
	bench/probe_threads.c bench/probe_threads.h bench/workloads.c bench/workloads.h
check_LTLIBRARIES += bench/minimal.la
bench_minimal_la_CPPFLAGS = $(AM_CPPFLAGS) -I$(srcdir)/src
bench_minimal_la_LDFLAGS = $(TEST_LIBRARY_FLAGS)
bench_minimal_la_LIBADD = -ldl
test_scripts += bench/honesty.sh
EXTRA_DIST += bench/command_tables.py bench/darshan.conf bench/figures.py bench/programs.py \
	bench/run bench/tables.py bench/tools.py

## appio's wrappers work only from libpapi.a, and PAPI_read is compared like with like.
## $(call link_static_probe,PREFIX) compiles afresh, since another PAPI has another papi.h.
link_static_probe = $(CC) -I'$1/include' $(AM_CPPFLAGS) $(AM_CFLAGS) $(CFLAGS) $(LDFLAGS) -o $@ \
	$(addprefix $(srcdir)/,$(filter %.c,$(bench_probe_SOURCES))) '$1/lib/libpapi.a' \
	$$(ls '$1/lib/libpfm.a' 2>/dev/null || echo $(PFM_LIBS)) -ldl

bench/probe-static: bench/probe $(STAGED)
	$(AM_V_CCLD)$(call link_static_probe,$(STAGE))

bench/probe-wrapped: bench/probe $(STAGED)
	$(AM_V_CCLD)$(CC) -DWRAPPED_BY_LINKER $(AM_CPPFLAGS) $(AM_CFLAGS) $(CFLAGS) -static -o $@ \
		$(addprefix $(srcdir)/,$(filter %.c,$(bench_probe_SOURCES))) \
		$$(PKG_CONFIG_PATH=stage/lib/pkgconfig pkg-config --static --libs iosync-papi)

bench/appio.setting: always
	@$(call record,$(APPIO))

bench/probe-appio: bench/probe bench/appio.setting
	$(AM_V_CCLD)rm -f $@; test ! -f '$(APPIO)/lib/libpapi.a' || $(call link_static_probe,$(APPIO))

CLEANFILES += bench/probe-static bench/probe-wrapped bench/probe-appio bench/appio.setting

.PHONY: bench
bench: all
	@$(MAKE) $(AM_MAKEFLAGS) --no-print-directory bench/probe-static bench/probe-wrapped \
		bench/probe-appio bench/minimal.la >&2
	@PAPI_IOSYNC_ROOT='$(STAGE)' $(srcdir)/bench/run bench/probe --static=bench/probe-static \
		--wrapped=bench/probe-wrapped --iosync=stage/bin/iosync --minimal=bench/.libs/minimal.so \
		--appio=bench/probe-appio --darshan='$(DARSHAN)' --gprofng='$(GPROFNG)' \
		--rows='$(value ROWS)' $(BENCH_FLAGS)
