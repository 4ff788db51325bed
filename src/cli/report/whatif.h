/* The ranking that iosync whatif prints when it ends. */
#ifndef CLI_REPORT_WHATIF_H
#define CLI_REPORT_WHATIF_H

#include <stdio.h>

/* Prints the ranking, or why there is none. Ends the command if the recording cannot be read. */
void report_print_whatif(FILE *stream, const char *recording);

#endif
