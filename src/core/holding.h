/* Times how long a thread holds its mutexes. */
#ifndef CORE_HOLDING_H
#define CORE_HOLDING_H

#include "core/threads.h"

#pragma GCC visibility push(hidden)

void holding_begin(struct thread_block *block, const void *mutex);
/* Does nothing for a mutex whose locking was not seen. */
void holding_end(struct thread_block *block, const void *mutex);

#pragma GCC visibility pop

#endif
