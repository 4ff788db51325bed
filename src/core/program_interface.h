/* The runtime's side of iosync.h. */
#ifndef CORE_PROGRAM_INTERFACE_H
#define CORE_PROGRAM_INTERFACE_H

#include <iosync.h>

extern struct iosync_interface_ program_interface __attribute__((visibility("hidden")));

#endif
