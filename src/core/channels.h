/* Tells whom a call on a pipe, a socket or a file lock waits for. A thread of the program has paid
 * its what-if delay by the time that it answers; a remote server, a terminal or a timer has not. */
#ifndef CORE_CHANNELS_H
#define CORE_CHANNELS_H

#include "core/recorder.h"
#include "format/records.h"

enum far_end { FAR_END_NONE, FAR_END_INSIDE, FAR_END_OUTSIDE };

#pragma GCC visibility push(hidden)

/* FAR_END_NONE for a call that waits for nobody, as on a disk, or that failed or timed out. */
enum far_end channel_far_end(const struct observation *call, struct file_record *file);

#pragma GCC visibility pop

#endif
