/* Watches over the running program: pauses, samples and signals. */
#ifndef CLI_RUN_CONTROL_H
#define CLI_RUN_CONTROL_H

#include "cli/run/run.h"

sigset_t control_signals(const struct run_options *options);

/* Sets whether the run starts paused. */
void control_prepare(struct run *run);

/* Returns when the program has ended, and leaves it to be waited for. */
void control_until_exit(struct run *run);

#endif
