/* Interrupts a thread for every few milliseconds that it runs, since it may make no call at all. */
#ifndef CORE_REMINDERS_H
#define CORE_REMINDERS_H

#include <stdbool.h>

#pragma GCC visibility push(hidden)

/* `remind` runs in a signal handler in that thread, and returns whether to go on. Nothing happens
 * in a program that has its own use for the signal. */
void reminders_start(int thread_id, bool (*remind)(void));

/* For the calling thread. */
void reminders_stop(void);

#pragma GCC visibility pop

#endif
