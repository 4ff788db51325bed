## Builds the report and diff subcommands.

## For EMBED_TEXT. Under link-time optimisation, the preprocessor's -I does not reach the assembler.
iosync_full_CFLAGS += -Wa,-I$(srcdir)/src
iosync_full_SOURCES += src/cli/report/file_findings.c src/cli/report/findings.h \
	src/cli/report/changes.c src/cli/report/changes.h src/cli/report/database.c \
	src/cli/report/database.h src/cli/report/diff.c src/cli/report/findings.c \
	src/cli/report/format_coz.c src/cli/report/format_csv.c src/cli/report/format_folded.c \
	src/cli/report/format_html.c src/cli/report/format_json.c src/cli/report/format_text.c \
	src/cli/report/format_trace.c src/cli/report/formats.h src/cli/report/layout.c \
	src/cli/report/layout.h src/cli/report/model.c src/cli/report/model.h \
	src/cli/report/notes.c src/cli/report/operations.c src/cli/report/operations.h \
	src/cli/report/output.c src/cli/report/output.h src/cli/report/predictions.c \
	src/cli/report/predictions.h src/cli/report/read_attribution.c \
	src/cli/report/read_recording.c src/cli/report/reading.h src/cli/report/report.c \
	src/cli/report/rows.c src/cli/report/rows.h src/cli/report/sections.c \
	src/cli/report/sections.h src/cli/report/text_tables.c src/cli/report/text_whatif.c \
	src/cli/report/totals.c src/cli/report/whatif.h

report_page = \
	src/cli/report/page/common.js src/cli/report/page/flame.js src/cli/report/page/main.js \
	src/cli/report/page/page.css src/cli/report/page/page.html src/cli/report/page/tables.js \
	src/cli/report/page/timeline.js src/cli/report/page/whatif.js
dist_man_MANS += man/iosync-diff.1 man/iosync-report.1
EXTRA_DIST += $(report_page)
## Through a variable, or automake would take this for the object's own rule and write none.
report_page_object = src/cli/report/iosync_full-format_html.$(OBJEXT)
$(report_page_object): $(report_page)
