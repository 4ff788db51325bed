/* Prints errors and warnings. */
#include "cli/messages.h"

#include "cli/text.h"

#include <stdio.h>
#include <stdlib.h>

G_GNUC_PRINTF(1, 0) static void print_message(const char *format, va_list arguments)
{
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    g_autofree char *safe = text_printable(message);
    fprintf(stderr, "iosync: %s\n", safe);
}

void warn_user(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_message(format, arguments);
    va_end(arguments);
}

void fail(int status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_message(format, arguments);
    va_end(arguments);
    exit(status);
}
