/* 64-bit keys. Things with equal keys are taken to be equal: among a million, the chance of a
 * collision is under one in ten million. */
#ifndef CORE_HASH_H
#define CORE_HASH_H

#include "format/events.h"

#include <string.h>

static inline uint64_t hash_word(uint64_t hash, uint64_t word)
{
    wide_t product =
        (wide_t)(hash * 0xd6e8feb86659fd93 + word + 0x2545f4914f6cdd1d) * 0x9e3779b97f4a7c15;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

/* For text, which has no zero bytes. */
static inline uint64_t hash_bytes(uint64_t hash, const char *bytes, size_t size)
{
    uint64_t word;
    for (; size >= sizeof word; bytes += sizeof word, size -= sizeof word) {
        memcpy(&word, bytes, sizeof word);
        hash = hash_word(hash, word);
    }
    word = 0;
    memcpy(&word, bytes, size);
    return hash_word(hash, word);
}

static inline uint64_t hash_text(uint64_t hash, const char *text)
{
    return hash_bytes(hash, text, strlen(text));
}

#endif
