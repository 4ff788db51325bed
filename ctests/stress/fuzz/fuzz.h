/* What the fuzzers share: reading their input, and surviving the command's refusals. */
#ifndef STRESS_FUZZ_FUZZ_H
#define STRESS_FUZZ_FUZZ_H

#include <glib.h>
#include <setjmp.h>
#include <stdint.h>
#include <stdlib.h>

// NOLINTNEXTLINE(readability-identifier-naming)
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

struct input {
    const uint8_t *data;
    size_t size;
};

/* Past its end, the input is zeros. */
uint64_t take_bytes(struct input *input, size_t count);

/* Mostly small, as indexes are, and otherwise at the edge of a type's range or anything at all. */
uint64_t take_number(struct input *input);

/* The command's fail() jumps here. Until that is set up, a refusal is a finding. */
extern jmp_buf *on_refusal;

#endif
