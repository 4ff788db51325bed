## Builds the iosync command: a small program, and two that it hands over to (hand_over.h).

command_cppflags = -D_GNU_SOURCE -I$(srcdir)/src -DIOSYNC_LIBDIR='"$(libdir)"' $(COMMAND_CFLAGS)
command_cflags = -std=gnu11 $(STRICT_CFLAGS)

noinst_LTLIBRARIES += src/libcommand.la
## The linker takes without_pfm.c from this archive only for a program that lacks kernel_names.c.
src_libcommand_la_SOURCES = \
	src/cli/hand_over.c src/cli/hand_over.h src/cli/operations.def src/cli/without_pfm.c \
	src/cli/commands.h src/cli/installed.c src/cli/installed.h src/cli/list.c src/cli/main.c \
	src/cli/messages.c src/cli/messages.h src/cli/output_path.c src/cli/output_path.h \
	src/cli/run/child.c src/cli/run/child.h src/cli/run/collector.c src/cli/run/collector.h \
	src/cli/run/control.c src/cli/run/control.h src/cli/run/coverage.c src/cli/run/coverage.h \
	src/cli/run/forwarding.c src/cli/run/forwarding.h src/cli/run/witness.c src/cli/run/witness.h \
	src/cli/run/inherited.c src/cli/run/inherited.h \
	src/cli/run/shared_memory.c src/cli/run/shared_memory.h \
	src/cli/run/kernel_events.c src/cli/run/kernel_events.h src/cli/run/kernel_names.h \
	src/cli/run/options.c src/cli/run/options.h src/cli/run/points.c src/cli/run/points.h \
	src/cli/run/program.c src/cli/run/program.h src/cli/run/run.c src/cli/run/run.h \
	src/cli/run/selection.c src/cli/run/selection.h src/cli/stat/csv.c src/cli/stat/formats.h \
	src/cli/stat/json.c src/cli/stat/stat.c src/cli/stat/text.c src/cli/text.c src/cli/text.h
src_libcommand_la_CPPFLAGS = $(command_cppflags)
src_libcommand_la_CFLAGS = $(command_cflags)
src_libcommand_la_LIBADD = src/libformat.la

bin_PROGRAMS += iosync
iosync_SOURCES = src/cli/without_recordings.c
iosync_CPPFLAGS = $(command_cppflags)
iosync_CFLAGS = $(command_cflags)
iosync_LDFLAGS = -Wl,--as-needed
iosync_LDADD = src/libcommand.la $(COMMAND_LIBS)

commanddir = $(pkglibdir)
command_PROGRAMS = iosync-full iosync-pfm
iosync_full_SOURCES = \
	src/cli/embed.h src/cli/record.c \
	src/cli/recording/debug_files.c src/cli/recording/debug_files.h \
	src/cli/recording/debug_info.c src/cli/recording/debug_info.h \
	src/cli/recording/file_names.c src/cli/recording/file_names.h \
	src/cli/recording/file_rows.c src/cli/recording/file_rows.h \
	src/cli/recording/fresh_pages.c src/cli/recording/fresh_pages.h \
	src/cli/recording/options.c src/cli/recording/options.h \
	src/cli/recording/run_rows.c src/cli/recording/run_rows.h src/cli/recording/shared_tables.h \
	src/cli/recording/store.c src/cli/recording/store.h \
	src/cli/recording/symbols.c src/cli/recording/symbols.h \
	src/cli/recording/timeline.c src/cli/recording/timeline.h \
	src/cli/recording/wait_rows.c src/cli/recording/wait_rows.h \
	src/cli/recording/writer.c src/cli/recording/writer.h \
	src/cli/whatif/choosing.c src/cli/whatif/crowding.c src/cli/whatif/crowding.h \
	src/cli/whatif/experiments.c src/cli/whatif/experiments.h \
	src/cli/whatif/progress.c src/cli/whatif/progress.h \
	src/cli/whatif/targets.c src/cli/whatif/targets.h src/cli/whatif/whatif.c
iosync_full_CPPFLAGS = $(command_cppflags)
iosync_full_CFLAGS = $(command_cflags)
iosync_full_LDADD = src/libcommand.la $(COMMAND_LIBS) -ldl -lm

iosync_pfm_SOURCES = src/cli/run/kernel_names.c
iosync_pfm_CPPFLAGS = $(command_cppflags)
iosync_pfm_CFLAGS = $(iosync_full_CFLAGS)
iosync_pfm_DEPENDENCIES = $(iosync_full_OBJECTS) src/libcommand.la
iosync_pfm_LDADD = $(iosync_full_OBJECTS) $(iosync_full_LDADD) $(PFM_LIBS)

command_PROGRAMS += signal-witness
signal_witness_SOURCES = src/cli/run/inherited.c src/cli/run/witness_main.c
signal_witness_CPPFLAGS = $(command_cppflags)
signal_witness_CFLAGS = $(command_cflags)
signal_witness_LDADD = src/libformat.la

dist_man_MANS += man/iosync-record.1
dist_doc_DATA = src/cli/recording/schema.sql
## Through variables, or automake would take these for the objects' own rules and write none.
store_object = src/cli/recording/iosync_full-store.$(OBJEXT)
installed_object = src/cli/libcommand_la-installed.lo
$(store_object): src/cli/recording/schema.sql
$(installed_object): pkg-config.setting

dist_man_MANS += man/iosync.1 man/iosync-list.1 man/iosync-stat.1 man/iosync.h.3
completiondir = $(datadir)/bash-completion/completions
dist_completion_DATA = completion/iosync

include src/cli/report/local.mk
