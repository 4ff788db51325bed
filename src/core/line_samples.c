/* Opens and reads a thread's ring of samples. */
#include "core/line_samples.h"

#include "core/hash.h"
#include "core/locations.h"
#include "core/tables.h"
#include "format/sampling.h"

#include <sys/auxv.h>
#include <sys/mman.h>

/* Room for 2,048 samples, within what any user may lock in memory. */
enum { RING_BYTES = 32768 };

static __thread struct {
    struct perf_event_mmap_page *ring;
    uint64_t address_space; /* in which it was opened: a child of fork does not inherit the ring */
} own __attribute__((tls_model("initial-exec")));

static size_t data_size(void)
{
    return RING_BYTES > getauxval(AT_PAGESZ) ? RING_BYTES : getauxval(AT_PAGESZ);
}

bool line_samples_are_on(void)
{
    return own.address_space == address_space;
}

void line_samples_start(void)
{
    own.address_space = address_space;
    long result = sampling_open(records->sample_period_nsec);
    if (result >= 0) {
        long descriptor = result;
        result = KERNEL(mmap, NULL, getauxval(AT_PAGESZ) + data_size(), PROT_READ | PROT_WRITE,
                        MAP_SHARED, descriptor, 0);
        /* The mapping keeps the event alive. */
        KERNEL(close, descriptor);
    }
    own.ring = result < 0 ? NULL : (void *)result;
    if (result < 0)
        records->sampling_error = (int32_t)-result;
}

void line_samples_stop(void)
{
    if (own.ring && line_samples_are_on())
        KERNEL(munmap, own.ring, getauxval(AT_PAGESZ) + data_size());
    own.ring = NULL;
    own.address_space = 0;
}

void line_samples_end(void)
{
    line_samples_stop();
    own.address_space = address_space;
}

static const struct sample_record *count_sample(uintptr_t address)
{
    location_t location = locate(&(struct locator){ 0 }, address);
    uint64_t key = hash_word(0, location);
    uint32_t sample = table_find(TABLE_OF(samples), key);
    if (!sample && (sample = table_reserve(TABLE_OF(samples), true))) {
        records->samples[sample].location = location;
        sample = table_publish(TABLE_OF(samples), sample, key, 0);
    }
    __atomic_add_fetch(&records->samples[sample].count, 1, __ATOMIC_RELAXED);
    return &records->samples[sample];
}

const struct sample_record *line_samples_next(void)
{
    struct perf_event_mmap_page *ring = line_samples_are_on() ? own.ring : NULL;
    while (ring && ring->data_tail != __atomic_load_n(&ring->data_head, __ATOMIC_ACQUIRE)) {
        const char *data = (const char *)ring + getauxval(AT_PAGESZ);
        uint64_t tail = ring->data_tail;
        struct perf_event_header header =
            *(const struct perf_event_header *)(data + tail % data_size());
        uintptr_t address = *(const uintptr_t *)(data + (tail + sizeof header) % data_size());
        __atomic_store_n(&ring->data_tail, tail + header.size, __ATOMIC_RELEASE);
        if (header.type == PERF_RECORD_SAMPLE)
            return count_sample(address);
    }
    return NULL;
}
