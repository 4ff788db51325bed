## Builds the report and diff subcommands.

## For EMBED_TEXT. Under link-time optimisation, the preprocessor's -I does not reach the assembler.
iosync_CFLAGS += -Wa,-I$(srcdir)/src
iosync_SOURCES += src/cli/embed.h
