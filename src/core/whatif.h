/* Runs the command's what-if experiments: makes a target virtually faster by delaying the rest. */
#ifndef CORE_WHATIF_H
#define CORE_WHATIF_H

#include "core/recorder.h"
#include "core/speedups.h"

#pragma GCC visibility push(hidden)

/* Pays what the thread owes. Every wrapper calls it first, so nothing wakes or blocks in debt. */
void whatif_catch_up(struct thread_block *block);
bool whatif_is_in_debt(const struct thread_block *block);

/* The thread was blocked for `ticks`, and another thread let it go. */
void whatif_after_waking(struct thread_block *block, uint64_t ticks);

/* Likewise, where what let it go may lie outside the program. */
void whatif_after_polling(struct thread_block *block, uint64_t ticks);
void whatif_after_child(struct thread_block *block, uint64_t ticks);

void whatif_before_timing(const struct thread_block *block, enum family family, int descriptor);
void whatif_after_io(const struct observation *call, uint32_t file);

/* A new thread starts with its creator's delay, and catches up before it can be joined. Give
 * whatif_run_thread what this returns, which it frees. */
void *whatif_prepare_thread(const struct thread_block *creator, void *(*function)(void *),
                            void *argument);
void *whatif_run_thread(void *prepared);

/* coz.h makes progress without calling us, so a timer must remind its threads to catch up. */
void whatif_start_reminders(void);

#pragma GCC visibility pop

#pragma GCC visibility push(default)

/* What coz.h calls around synchronisation that we cannot see. */
void _coz_add_delays(void);
void _coz_pre_block(void);
void _coz_post_block(int was_woken);

#pragma GCC visibility pop

#endif
