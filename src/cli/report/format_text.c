/* The text report: what ran, the findings, and then the ranked tables. */
#include "cli/report/formats.h"

#include "cli/report/layout.h"
#include "cli/report/predictions.h"
#include "cli/text.h"

static void print_summary(FILE *stream, const struct report *report)
{
    const struct run *run = report->runs.at[0];
    const struct total *totals = report->merged_totals;
    print_paragraph(stream, "", run->command);
    if (report->runs.count == 1)
        print_paragraph(stream, "  ",
                        phrase("Ran for %s on %s, from %s.", text_time(run->wall_ns).text,
                               run->host, run->started));
    else
        fprintf(stream, "  %s recordings ran for %s on average. Figures are their sums.\n",
                text_count(report->runs.count).text,
                text_time(share(report->wall_ns, report->runs.count)).text);
    if (report_counted(report, "IO_NS"))
        print_paragraph(
            stream, "  ",
            phrase("Read %s and wrote %s. Threads were in I/O for %s, and waited for %s.",
                   text_bytes(total_of(totals, "READ_BYTES")).text,
                   text_bytes(total_of(totals, "WRITE_BYTES")).text,
                   text_time(total_of(totals, "IO_NS")).text,
                   text_time(total_of(totals, "SYNC_WAIT_NS")).text));
}

static void print_findings(FILE *stream, const struct report *report)
{
    fputs("\nFindings\n", stream);
    if (!report->findings.count)
        fputs("  Nothing stands out.\n", stream);
    for (size_t i = 0; i < report->findings.count; i++) {
        const struct finding *finding = report->findings.at[i];
        print_paragraph(stream, phrase("%3zu. ", i + 1), finding->text);
        print_paragraph(stream, "     ", finding->advice);
    }
}

static void print_notes(FILE *stream, const struct report *report)
{
    if (report->notes.count)
        fputs("\nNotes\n", stream);
    for (size_t i = 0; i < report->notes.count; i++)
        print_paragraph(stream, "  - ", ((const struct note *)report->notes.at[i])->text);
}

void format_text(FILE *stream, const struct report *report, const struct view *view)
{
    print_summary(stream, report);
    if (report_has_whatif(report))
        print_whatif(stream, report);
    if (report->findings.count || !report_has_whatif(report))
        print_findings(stream, report);
    print_notes(stream, report);
    print_tables(stream, report, view);
}
