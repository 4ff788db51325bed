/* Errors and warnings for the person at the terminal. */
#ifndef CLI_MESSAGES_H
#define CLI_MESSAGES_H

#include <glib.h>

/* Exit statuses of iosync's own. The last two mean what they do in a shell. */
enum { EXIT_USAGE = 2, EXIT_TROUBLE = 125, EXIT_CANNOT_RUN = 126, EXIT_NOT_FOUND = 127 };

/* Both make the message safe for a terminal, so it can quote anything. */
void warn_user(const char *format, ...) G_GNUC_PRINTF(1, 2);
_Noreturn void fail(int status, const char *format, ...) G_GNUC_PRINTF(2, 3);

#endif
