/* Lets a program under iosync whatif read and work the command's controls in shared memory.
 * While there is no progress the command leaves them alone. Times are in ticks. */
#ifndef WHATIF_CONTROLS_H
#define WHATIF_CONTROLS_H

#include "format/clock.h"
#include "format/records.h"
#include "support/case.h"

extern struct records *shared;

void attach_to_controls(void);

/* Runs this program again under the command, unless it already is, and then attaches. */
void play_the_command(char **arguments);

uint64_t milliseconds(uint64_t count);

/* A debt that no test could live to pay. */
uint64_t an_hour(void);

/* None of these makes a wrapped call, so none pays a debt. */
uint64_t *delay_of(pid_t thread_id);
uint64_t *own_delay(void);
struct thread_block *own_block(void);

/* As if the calling thread had gained `ticks`: all others owe them. */
void gain(uint64_t ticks);

/* As if another thread had: this one owes them too. */
void owe(uint64_t ticks);

/* Clears the calling thread's debt or credit. */
void settle(void);

/* Like await_blocked, for a thread of any process. */
void await_asleep(volatile pid_t *thread_id);

/* The time on a clock in `count` milliseconds. */
struct timespec *deadline_in(clockid_t clock, long count);

#endif
