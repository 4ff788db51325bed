/* The runtime's side of iosync.h. */
#include "core/program_interface.h"

#include "core/overflow.h"

static void visit(int *point, const char *name, int kind)
{
    (void)point;
    (void)name;
    struct thread thread = this_thread();
    /* A request is one unit of progress, when it ends. */
    add_to(&thread.block->counters[COUNTER_PROGRESS_VISITS], kind != IOSYNC_BEGIN_);
    if ((thread.needs & NEED(OVERFLOW)) && overflow_is_due(thread.block))
        overflow_deliver(thread.block, __builtin_return_address(0));
}

struct iosync_interface_ program_interface = { visit };
