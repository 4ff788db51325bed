/* Hands over to a program that has more libraries. */
#include "cli/hand_over.h"

#include "cli/installed.h"
#include "cli/messages.h"

#include <errno.h>
#include <unistd.h>

static char **original_arguments;

/* A copy, since parsing changes them. */
__attribute__((constructor)) static void keep_arguments(int count, char **arguments)
{
    (void)count;
    original_arguments = g_strdupv(arguments);
}

void hand_over(const char *program)
{
    char *path = find_installed(g_build_filename("iosync", program, NULL));
    execv(path, original_arguments);
    fail(EXIT_TROUBLE, "cannot run %s: %s", path, g_strerror(errno));
}
