/* Turns addresses into locations in modules, which outlive the process and its libraries. */
#ifndef CORE_LOCATIONS_H
#define CORE_LOCATIONS_H

#include "format/records.h"

/* The module of the last address, which the next one is likely to share. Start it zeroed. */
struct locator {
    uintptr_t start;
    uintptr_t size;
    uintptr_t base;
    uint32_t module;
};

#pragma GCC visibility push(hidden)

/* Grows with each dlclose, after which an address may belong to other code. */
extern uint32_t unloadings;

location_t locate(struct locator *locator, uintptr_t address);

#pragma GCC visibility pop

#endif
