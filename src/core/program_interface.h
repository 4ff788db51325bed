/* The runtime's side of iosync.h, and of coz.h. */
#ifndef CORE_PROGRAM_INTERFACE_H
#define CORE_PROGRAM_INTERFACE_H

#include <iosync.h>

extern struct iosync_interface_ program_interface __attribute__((visibility("hidden")));

struct coz_counter *_coz_get_counter(int type, const char *name)
    __attribute__((visibility("default")));

#endif
