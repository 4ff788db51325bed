/* Hands over from bin/iosync to iosync-full.
 *
 * Loading libpfm4, libdw, SQLite and libstdc++ takes longer than all else that a short iosync stat
 * does. So bin/iosync is linked without them, and starts again as iosync-full when it needs one. */
#include "cli/commands.h"
#include "cli/installed.h"
#include "cli/messages.h"
#include "cli/run/kernel_names.h"

#include <errno.h>
#include <unistd.h>

static char **original_arguments;

/* A copy, since parsing changes them. */
__attribute__((constructor)) static void keep_arguments(int count, char **arguments)
{
    (void)count;
    original_arguments = g_strdupv(arguments);
}

static _Noreturn void hand_over(void)
{
    char *path = find_installed("iosync/iosync-full");
    execv(path, original_arguments);
    fail(EXIT_TROUBLE, "cannot run %s: %s", path, g_strerror(errno));
}

#pragma GCC diagnostic ignored "-Wunused-parameter"
#define HANDED_OVER(declaration) \
    declaration                  \
    {                            \
        hand_over();             \
    }

// NOLINTBEGIN(misc-unused-parameters)
HANDED_OVER(int record_main(int argc, char **argv))
HANDED_OVER(int report_main(int argc, char **argv))
HANDED_OVER(int diff_main(int argc, char **argv))
HANDED_OVER(int whatif_main(int argc, char **argv))
HANDED_OVER(struct kernel_event *kernel_event_find(const char *name))
HANDED_OVER(GPtrArray *kernel_generic_names(void))
// NOLINTEND(misc-unused-parameters)
