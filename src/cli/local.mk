## Builds the iosync command.

bin_PROGRAMS += iosync
iosync_SOURCES = \
	src/cli/commands.h src/cli/embed.h src/cli/list.c src/cli/main.c \
	src/cli/messages.c src/cli/messages.h src/cli/record.c \
	src/cli/recording/debug_info.c src/cli/recording/debug_info.h \
	src/cli/recording/file_rows.c src/cli/recording/file_rows.h \
	src/cli/recording/shared_tables.h src/cli/recording/store.c src/cli/recording/store.h \
	src/cli/recording/symbols.c src/cli/recording/symbols.h \
	src/cli/recording/timeline.c src/cli/recording/timeline.h \
	src/cli/recording/wait_rows.c src/cli/recording/wait_rows.h \
	src/cli/recording/writer.c src/cli/recording/writer.h \
	src/cli/run/child.c src/cli/run/child.h src/cli/run/collector.c src/cli/run/collector.h \
	src/cli/run/control.c src/cli/run/control.h src/cli/run/coverage.c src/cli/run/coverage.h \
	src/cli/run/kernel_events.c src/cli/run/kernel_events.h \
	src/cli/run/options.c src/cli/run/options.h src/cli/run/points.c src/cli/run/points.h \
	src/cli/run/program.c src/cli/run/program.h src/cli/run/run.c src/cli/run/run.h \
	src/cli/run/selection.c src/cli/run/selection.h src/cli/stat/csv.c src/cli/stat/formats.h \
	src/cli/stat/json.c src/cli/stat/stat.c src/cli/stat/text.c src/cli/text.c src/cli/text.h \
	src/cli/whatif/choosing.c src/cli/whatif/experiments.c src/cli/whatif/experiments.h \
	src/cli/whatif/progress.c src/cli/whatif/progress.h \
	src/cli/whatif/targets.c src/cli/whatif/targets.h src/cli/whatif/whatif.c
iosync_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/src -Isrc -DIOSYNC_LIBDIR='"$(libdir)"' \
	$(COMMAND_CFLAGS)
iosync_CFLAGS = -std=gnu11 $(STRICT_CFLAGS)
## libstdc++ is there for its demangler.
iosync_LDADD = src/libformat.la $(COMMAND_LIBS) $(PFM_LIBS) -lstdc++ -lm

EXTRA_DIST += src/cli/recording/schema.sql
src/cli/recording/iosync-store.$(OBJEXT): src/cli/recording/schema.sql
src/cli/run/iosync-program.$(OBJEXT): pkg-config.setting

include src/cli/report/local.mk
