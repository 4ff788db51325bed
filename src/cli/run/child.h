/* The measured program's process: made, held until all is ready, let go, and mourned. */
#ifndef CLI_RUN_CHILD_H
#define CLI_RUN_CHILD_H

#include "cli/run/witness.h"

#include <signal.h>
#include <sys/resource.h>

struct child {
    pid_t id;
    int channel;
    struct witness witness;
};

/* Blocks `awaited` in this process, and leaves the child's signals as they were. If this process
 * exits before child_release, the child does too. */
struct child child_make(char **command, char *const *environment, const sigset_t *awaited,
                        const struct rlimit *address_limit);

/* Returns 0 once the program is running, or the errno value of its exec. */
int child_release(const struct child *child);

/* Ends this process as the child ended. */
_Noreturn void exit_like(int wait_status);

#endif
