## Builds the runtime, shared and static.

include_HEADERS += include/iosync.h

runtime_cppflags = -D_GNU_SOURCE -I$(srcdir)/include -I$(srcdir)/src -I$(srcdir)/components/iosync \
	-Isrc/bind
## Unwind tables let cancellation and exceptions pass through the wrappers.
runtime_cflags = -std=gnu11 $(STRICT_CFLAGS) -pthread -fvisibility=hidden \
	-fasynchronous-unwind-tables -fno-plt -fno-common

noinst_LTLIBRARIES += src/libformat.la src/libruntime.la

src_libformat_la_SOURCES = \
	src/format/advice.h src/format/arena.h src/format/clock.c src/format/clock.h \
	src/format/counters.h src/format/events.c src/format/events.def src/format/events.h \
	src/format/following.c src/format/following.h src/format/globs.h src/format/machine.h \
	src/format/records.h src/format/sampling.h src/format/thread_block.h
src_libformat_la_CPPFLAGS = $(runtime_cppflags)
src_libformat_la_CFLAGS = $(runtime_cflags)

## All that the shared and the static runtime have in common.
src_libruntime_la_SOURCES = \
	src/bind/bind.h src/bind/objects.c src/bind/objects.h src/bind/pages.c src/bind/pages.h \
	src/bind/redirect.c src/bind/redirect.h src/bind/runtime.c \
	src/core/arena.c src/core/arena.h src/core/call_paths.c src/core/call_paths.h \
	src/core/channels.c src/core/channels.h src/core/delays.h \
	src/core/descriptors.c src/core/descriptors.h src/core/event_set.c src/core/event_set.h \
	src/core/file_records.c src/core/file_records.h src/core/hash.h \
	src/core/holding.c src/core/holding.h src/core/line_samples.c src/core/line_samples.h \
	src/core/locations.c src/core/locations.h src/core/lock_records.c src/core/lock_records.h \
	src/core/memory_locking.c src/core/memory_locking.h src/core/openings.c src/core/openings.h \
	src/core/overflow.c src/core/overflow.h src/core/phases.c src/core/phases.h \
	src/core/process_needs.c src/core/process_needs.h \
	src/core/program_interface.c src/core/program_interface.h \
	src/core/recorder.c src/core/recorder.h src/core/reminders.c src/core/reminders.h \
	src/core/segments.c src/core/segments.h src/core/speedups.c src/core/speedups.h \
	src/core/tables.c src/core/tables.h src/core/threads.c src/core/threads.h \
	src/core/timeline.h src/core/whatif.c src/core/whatif.h \
	src/wrap/aio_internals.h src/wrap/call.h src/wrap/calls.def \
	src/wrap/custom.c src/wrap/each_call.h src/wrap/files.h src/wrap/launch.h src/wrap/locks.h \
	src/wrap/mutex_internals.h src/wrap/parameters.h src/wrap/real.h \
	src/wrap/stream_internals.h src/wrap/streams.h src/wrap/system_calls.def src/wrap/table.c \
	src/wrap/threads.h src/wrap/transfers.h src/wrap/wrappers.c
src_libruntime_la_CPPFLAGS = $(runtime_cppflags)
src_libruntime_la_CFLAGS = $(runtime_cflags)
src_libruntime_la_LIBADD = src/libformat.la

lib_LTLIBRARIES += libiosync.la
libiosync_la_SOURCES = \
	src/bind/interposers.c src/bind/interposers.h src/bind/late.c src/bind/late.h \
	src/bind/preload.c
libiosync_la_CPPFLAGS = $(runtime_cppflags)
libiosync_la_CFLAGS = $(runtime_cflags)
libiosync_la_LIBADD = src/libruntime.la -ldl -lrt -lutil
## Its own copy of the unwinder takes none of the program's locks, and is quicker to load.
libiosync_la_LDFLAGS = -version-info 0:0:0 -no-undefined -Wc,-static-libgcc \
	-Wl,-z,now,-z,relro,-z,nodelete,-z,initfirst \
	-Wl,--version-script=$(srcdir)/src/bind/exports.map
EXTRA_libiosync_la_DEPENDENCIES = src/bind/exports.map
EXTRA_DIST += src/bind/exports.map src/bind/list-static-calls src/bind/static.c

src/bind/static_calls.def: src/wrap/calls.def src/bind/list-static-calls
	@$(MKDIR_P) $(@D)
	$(AM_V_GEN)NM='$(firstword $(NM))' $(srcdir)/src/bind/list-static-calls $< \
		$(foreach name,c pthread rt util,$(shell $(CC) -print-file-name=lib$(name).a)) >$@

## One object, with every name but the wrappers' made local: they must not meet the program's.
lib_LIBRARIES += libiosync.a
libiosync_a_SOURCES =
libiosync_a_LIBADD = src/iosync.o
src/iosync.o: src/bind/static.c src/bind/static_calls.def src/libruntime.la
	$(AM_V_CCLD)$(CC) $(runtime_cppflags) $(CPPFLAGS) $(runtime_cflags) $(CFLAGS) -fPIC -r -nostdlib \
		-o $@ $< -Wl,--whole-archive src/.libs/libruntime.a
	$(AM_V_at)$(OBJCOPY) --wildcard -G '__wrap_*' -G iosync_runtime $@
CLEANFILES += src/iosync.o src/bind/static_calls.def
