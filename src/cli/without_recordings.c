/* Stands in for the subcommands that bin/iosync is linked without. */
#include "cli/commands.h"
#include "cli/hand_over.h"

#define HANDED_OVER(name)           \
    int name(int argc, char **argv) \
    {                               \
        (void)argc, (void)argv;     \
        hand_over("iosync-full");   \
    }

HANDED_OVER(record_main)
HANDED_OVER(report_main)
HANDED_OVER(diff_main)
HANDED_OVER(whatif_main)
