/* Keeps the runtime's large and mostly untouched mappings out of the program's mlockall. */
#ifndef CORE_MEMORY_LOCKING_H
#define CORE_MEMORY_LOCKING_H

#pragma GCC visibility push(hidden)

/* Does the part of mlockall that concerns current mappings. Returns the flags that are left for the
 * real call: all of them where this cannot be done, or where that call must fail. */
int lock_program_memory(int flags);

#pragma GCC visibility pop

#endif
