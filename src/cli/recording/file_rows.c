/* Adds up what all threads did with each file.
 *
 * Programs can go through files faster than a checkpoint could afford to write them all again. So
 * a row is first written while the program runs, and after that only if it has changed. */
#include "cli/recording/file_rows.h"

#include "cli/recording/shared_tables.h"
#include "format/clock.h"

/* A version is a sum of counters that only grow, and 0 before the row is written. */
struct file_rows {
    struct file_row {
        uint64_t version;
        uint32_t record; /* one with this id, or 0 */
        uint32_t usages; /* the first of a list, plus one */
        bool is_wanted;
    } * by_id;
    uint32_t *next_usages;
    uint64_t *opening_versions;
    uint32_t usages_seen;
    uint32_t openings_seen;
};

struct file_rows *file_rows_new(const struct records *records)
{
    struct file_rows *rows = g_new0(struct file_rows, 1);
    rows->by_id = g_new0(struct file_row, G_N_ELEMENTS(records->files) + 1);
    rows->next_usages = g_new0(uint32_t, G_N_ELEMENTS(records->usages));
    rows->opening_versions = g_new0(uint64_t, G_N_ELEMENTS(records->openings));
    return rows;
}

int64_t file_rows_id(struct writer *writer, uint32_t file)
{
    file = CHECKED(writer->run.records, files, file);
    uint32_t id = file_names_id(writer->file_names, file);
    struct file_row *row = &writer->files->by_id[id];
    row->is_wanted = true;
    /* A record that was only ever named does not know its kind. */
    if (!row->record || writer->run.records->files[file].row != ROW_ALL)
        row->record = file;
    return id;
}

static void add_usage(struct usage_record *sum, const struct usage_record *usage)
{
    for (int family = FAMILY_READ; family <= FAMILY_WRITE; family++) {
        sum->transfers[family].bytes += usage->transfers[family].bytes;
        sum->transfers[family].ticks += usage->transfers[family].ticks;
        sum->transfers[family].out_of_sequence += usage->transfers[family].out_of_sequence;
        for (int size = 0; size < SIZE_CLASSES; size++)
            sum->transfers[family].sizes[size] += usage->transfers[family].sizes[size];
    }
    sum->syncs.calls += usage->syncs.calls;
    sum->syncs.ticks += usage->syncs.ticks;
    sum->metadata.calls += usage->metadata.calls;
    sum->metadata.ticks += usage->metadata.ticks;
    sum->opens += usage->opens;
    if (usage->slowest_ticks >= sum->slowest_ticks) {
        sum->slowest_ticks = usage->slowest_ticks;
        sum->slowest_family = usage->slowest_family % FAMILY_COUNT;
        sum->slowest_stack = usage->slowest_stack;
    }
    if (usage->first_at && (!sum->first_at || usage->first_at < sum->first_at))
        sum->first_at = usage->first_at;
    sum->last_at = MAX(sum->last_at, usage->last_at);
}

/* Returns the number of calls. */
static uint64_t write_sizes(struct writer *writer, int64_t id, enum family family,
                            const struct transfer_usage *usage)
{
    uint64_t calls = 0;
    for (int size = 0; size < SIZE_CLASSES; size++) {
        calls += usage->sizes[size];
        if (usage->sizes[size])
            store_insert(writer->store, "file_sizes", "ritii",
                         (id * 2 + family) * SIZE_CLASSES + size, id, operation_names[family],
                         size ? I(1) << 2 * (size - 1) : 0, I(usage->sizes[size]));
    }
    return calls;
}

static void write_file(struct writer *writer, int64_t id, const struct usage_record *sum)
{
    static const char *const kinds[] = { [ROW_ALL] = "file",
                                         [ROW_FILE] = "file",
                                         [ROW_SOCKET] = "socket",
                                         [ROW_PIPE] = "pipe",
                                         [ROW_OTHER] = "special" };
    const struct records *records = writer->run.records;
    uint32_t record = writer->files->by_id[id].record;
    struct file_record file = records->files[record];
    if (file.is_group && file.row == ROW_ALL)
        file.row = ROW_OTHER;
    g_autofree char *peer = file_peer(records, &file);
    const struct transfer_usage *reads = &sum->transfers[FAMILY_READ];
    const struct transfer_usage *writes = &sum->transfers[FAMILY_WRITE];
    uint64_t read_calls = write_sizes(writer, id, FAMILY_READ, reads);
    uint64_t write_calls = write_sizes(writer, id, FAMILY_WRITE, writes);
    store_insert(writer->store, "files",
                 "ittt"
                 "iiii"
                 "iiii"
                 "iiiii"
                 "itnii",
                 id, file_names_path(writer->file_names, record),
                 id == OTHER_FILES_ID ? "other" : kinds[file.row % G_N_ELEMENTS(kinds)], peer,
                 I(read_calls), I(reads->bytes), nsec_of(reads->ticks),
                 I(read_calls - reads->out_of_sequence), I(write_calls), I(writes->bytes),
                 nsec_of(writes->ticks), I(write_calls - writes->out_of_sequence),
                 I(sum->syncs.calls), nsec_of(sum->syncs.ticks), I(sum->metadata.calls),
                 nsec_of(sum->metadata.ticks), I(sum->opens), nsec_of(sum->slowest_ticks),
                 sum->first_at ? operation_names[sum->slowest_family] : NULL,
                 writer_stack(writer, sum->slowest_stack), writer_moment(writer, sum->first_at),
                 writer_moment(writer, sum->last_at));
}

static uint64_t version_of(const struct usage_record *usage)
{
    typedef uint64_t word __attribute__((may_alias));
    uint64_t version = 0;
    for (size_t i = 0; i < sizeof *usage / sizeof(word); i++)
        version += ((const word *)usage)[i];
    return version;
}

static void update_file(struct writer *writer, uint32_t id)
{
    const struct records *records = writer->run.records;
    const uint32_t *next = writer->files->next_usages;
    struct file_row *row = &writer->files->by_id[id];
    const struct file_record *file = &records->files[row->record];
    uint64_t version = 1 + (uint64_t)file->row + file->peers[0] + file->peers[1];
    for (uint32_t usage = row->usages; usage; usage = next[usage - 1])
        version += version_of(&records->usages[usage - 1]);
    if (version == row->version)
        return;
    row->version = version;
    /* Read after the version, so that a change in between shows next time. */
    __atomic_thread_fence(__ATOMIC_ACQUIRE);
    struct usage_record sum = { 0 };
    for (uint32_t usage = row->usages; usage; usage = next[usage - 1])
        add_usage(&sum, &records->usages[usage - 1]);
    write_file(writer, id, &sum);
}

static uint32_t id_of_usage(struct writer *writer, uint32_t usage)
{
    return (uint32_t)file_rows_id(writer, writer->run.records->usages[usage].file);
}

static void list_usage(struct file_rows *rows, uint32_t id, uint32_t usage)
{
    rows->next_usages[usage] = rows->by_id[id].usages;
    rows->by_id[id].usages = usage + 1;
}

static void update_opening(struct writer *writer, uint32_t index)
{
    struct opening_record opening = writer->run.records->openings[index];
    uint64_t *version = &writer->files->opening_versions[index];
    if (!opening.opened || *version == opening.opened + opening.closed)
        return;
    int64_t left_open = MAX(I(opening.opened - opening.closed), 0);
    int64_t id = left_open ? file_rows_id(writer, opening.file)
                           : file_names_id(writer->file_names, opening.file);
    if (!writer->files->by_id[id].is_wanted)
        return;
    *version = opening.opened + opening.closed;
    store_insert(writer->store, "openings", "rinii", I(index), id,
                 writer_stack(writer, opening.stack), I(opening.opened), left_open);
}

uint32_t file_rows_write_ahead(struct writer *writer)
{
    const struct records *records = writer->run.records;
    struct file_rows *rows = writer->files;
    uint64_t lately = clock_ticks() - nsec_to_ticks(NSEC_PER_MSEC / 10, clock_scale);
    uint32_t first = rows->usages_seen;
    uint32_t opening_end = TABLE_END(records, openings);
    for (uint32_t end = TABLE_END(records, usages); rows->usages_seen < end; rows->usages_seen++) {
        uint64_t last_at =
            __atomic_load_n(&records->usages[rows->usages_seen].last_at, __ATOMIC_ACQUIRE);
        uint32_t id = last_at && last_at < lately ? id_of_usage(writer, rows->usages_seen) : 0;
        if (id && !rows->by_id[id].usages) {
            list_usage(rows, id, rows->usages_seen);
            update_file(writer, id);
        }
    }
    for (; rows->openings_seen < opening_end; rows->openings_seen++)
        if (records->openings[rows->openings_seen].closed)
            update_opening(writer, rows->openings_seen);
    return rows->usages_seen - first;
}

void file_rows_write(struct writer *writer)
{
    const struct records *records = writer->run.records;
    struct file_rows *rows = writer->files;
    for (uint32_t id = OTHER_FILES_ID; id <= file_names_highest_id(writer->file_names); id++)
        rows->by_id[id].usages = 0;
    rows->usages_seen = TABLE_END(records, usages);
    for (uint32_t i = 0; i < rows->usages_seen; i++)
        if (records->usages[i].first_at)
            list_usage(rows, id_of_usage(writer, i), i);
    for (uint32_t i = 0; i < TABLE_END(records, openings); i++)
        update_opening(writer, i);
    for (uint32_t id = OTHER_FILES_ID; id <= file_names_highest_id(writer->file_names); id++)
        if (rows->by_id[id].is_wanted)
            update_file(writer, id);
}
