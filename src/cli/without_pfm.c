/* Stands in for run/kernel_names.c in the programs that are linked without libpfm4. */
#include "cli/hand_over.h"
#include "cli/run/kernel_names.h"

struct kernel_event *kernel_event_find(const char *name)
{
    (void)name;
    hand_over("iosync-pfm");
}

GPtrArray *kernel_generic_names(void)
{
    hand_over("iosync-pfm");
}
