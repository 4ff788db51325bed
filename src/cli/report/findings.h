/* Known faults, put into words when the data supports them. docs/report.md states the limits. */
#ifndef CLI_REPORT_FINDINGS_H
#define CLI_REPORT_FINDINGS_H

#include "cli/report/model.h"

/* Ends the finding's sentence with its line. */
void add_finding(struct report *report, struct finding finding);
void add_file_findings(struct report *report);

#endif
