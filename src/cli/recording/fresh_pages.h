/* Has the pages of the programs' tables made before the programs need them. */
#ifndef CLI_RECORDING_FRESH_PAGES_H
#define CLI_RECORDING_FRESH_PAGES_H

#include "format/records.h"

/* Where each table ended at the previous visit. */
struct fresh_pages {
#define TABLE(name, ...) uint32_t name;
    RECORD_TABLES(TABLE)
#undef TABLE
};

void fresh_pages_make(struct fresh_pages *ends, struct records *records);

#endif
