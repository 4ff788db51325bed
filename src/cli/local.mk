## Builds the iosync command.

bin_PROGRAMS += iosync
iosync_SOURCES = \
	src/cli/commands.h src/cli/list.c src/cli/main.c \
	src/cli/messages.c src/cli/messages.h \
	src/cli/text.c src/cli/text.h
iosync_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/src -Isrc $(COMMAND_CFLAGS)
iosync_CFLAGS = -std=gnu11 $(STRICT_CFLAGS)
iosync_LDADD = src/libformat.la $(COMMAND_LIBS) $(PFM_LIBS) -lm

include src/cli/report/local.mk
