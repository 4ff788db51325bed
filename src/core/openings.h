/* Where descriptors were opened, so that those left open can be shown. */
#ifndef CORE_OPENINGS_H
#define CORE_OPENINGS_H

#include <stdint.h>

#pragma GCC visibility push(hidden)

void opening_begin(int descriptor, uint32_t file, uint32_t stack);
/* Call these while the numbers cannot yet have been given out again. */
void openings_end(unsigned int first, unsigned int last);
/* In the child of a fork, whose descriptors its parent opened. */
void openings_disown(void);

#pragma GCC visibility pop

#endif
