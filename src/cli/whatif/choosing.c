/* Chooses targets by the time that the run has spent on them. */
#include "cli/whatif/targets.h"

#include "cli/recording/file_names.h"
#include "cli/recording/shared_tables.h"

/* More would leave too few experiments for each. */
enum { MOST_CHOSEN = 6, LEAST_PERCENT = 3 };

static gsize time_of(GHashTable *times, const char *target)
{
    return GPOINTER_TO_SIZE(g_hash_table_lookup(times, target));
}

/* Takes the text. */
static void add_time(GHashTable *times, char *target, uint64_t nsec)
{
    g_hash_table_insert(times, target, GSIZE_TO_POINTER(time_of(times, target) + nsec));
}

static void weigh_locks(GHashTable *times, struct writer *writer)
{
    const struct records *records = writer->run.records;
    for (uint32_t i = 1; i < TABLE_END(records, waits); i++) {
        const struct lock_record *lock =
            &records->locks[CHECKED(records, locks, records->waits[i].lock)];
        if (lock->family != FAMILY_MUTEX)
            continue;
        g_autofree char *name = symbols_lock_name(writer->symbols, lock);
        add_time(times, g_strconcat("lock:", name, NULL),
                 (uint64_t)nsec_of(records->waits[i].ticks));
    }
}

/* Time on a pipe or a socket is mostly waiting for its other end, which faster I/O cannot cure. */
static void weigh_files(GHashTable *times, struct writer *writer)
{
    const struct records *records = writer->run.records;
    for (uint32_t i = 1; i < TABLE_END(records, usages); i++) {
        const struct usage_record *usage = &records->usages[i];
        uint32_t file = CHECKED(records, files, usage->file);
        if (!file || !g_path_is_absolute(file_names_path(writer->file_names, file)))
            continue;
        uint64_t ticks = usage->transfers[FAMILY_READ].ticks +
                         usage->transfers[FAMILY_WRITE].ticks + usage->syncs.ticks +
                         usage->metadata.ticks;
        add_time(times, g_strconcat("file:", file_names_path(writer->file_names, file), NULL),
                 (uint64_t)nsec_of(ticks));
    }
}

static bool matches_any(const GPtrArray *globs, const char *path)
{
    for (guint i = 0; globs && path && i < globs->len; i++)
        if (path_matches_glob(path, globs->pdata[i]))
            return true;
    return false;
}

static void weigh_lines(GHashTable *times, const struct targets *targets, struct writer *writer)
{
    const struct records *records = writer->run.records;
    for (uint32_t i = 1; i < TABLE_END(records, samples); i++) {
        struct sample_record sample = records->samples[i];
        const struct frame *frame =
            sample.key ? frame_to_blame(symbols_frames(writer->symbols, sample.location)) : NULL;
        if (frame && frame->source.source && frame->source.line > 0 &&
            (frame->is_in_program || matches_any(targets->modules, frame->module)) &&
            (!targets->sources || matches_any(targets->sources, frame->source.source)))
            add_time(times, g_strdup_printf("line:%s:%d", frame->source.source, frame->source.line),
                     sample.count * records->sample_period_nsec);
    }
}

static int by_falling_time(const void *left, const void *right, void *times)
{
    gsize first = time_of(times, left);
    gsize second = time_of(times, right);
    return (first < second) - (first > second);
}

static struct target *find_target(struct targets *targets, const char *text)
{
    for (int i = 0; i < targets->count; i++)
        if (strcmp(targets->items[i].text, text) == 0)
            return &targets->items[i];
    return NULL;
}

/* What a program did while it started must not keep out what it does later. Targets already under
 * study count double, so that two of a size do not take turns. */
static GHashTable *recent_times(struct targets *targets, GHashTable *times)
{
    GHashTable *recent = g_hash_table_new(g_str_hash, g_str_equal);
    GHashTableIter iterator;
    g_hash_table_iter_init(&iterator, times);
    for (void *text; g_hash_table_iter_next(&iterator, &text, NULL);) {
        const struct target *target = find_target(targets, text);
        gsize total = time_of(times, text);
        gsize earlier = targets->times ? time_of(targets->times, text) : 0;
        gsize nsec = total > earlier ? total - earlier : 0;
        g_hash_table_insert(recent, text,
                            GSIZE_TO_POINTER(target && !target->is_retired ? 2 * nsec : nsec));
    }
    return recent;
}

void targets_choose(struct targets *targets, struct writer *writer, uint64_t moment)
{
    GHashTable *times = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    weigh_locks(times, writer);
    weigh_files(times, writer);
    weigh_lines(times, targets, writer);
    g_autoptr(GHashTable) recent = recent_times(targets, times);
    g_autoptr(GList) ranked =
        g_list_sort_with_data(g_hash_table_get_keys(recent), by_falling_time, recent);
    for (int i = 0; i < targets->count; i++)
        targets->items[i].is_retired = true;
    int chosen = 0;
    for (GList *next = ranked; next && chosen < MOST_CHOSEN; next = next->next, chosen++) {
        if (time_of(recent, next->data) < (moment - targets->chosen_at) / 100 * LEAST_PERCENT)
            break;
        if (targets->count < TARGET_CAPACITY)
            targets_add(targets, next->data);
        struct target *target = find_target(targets, next->data);
        if (target)
            target->is_retired = false;
    }
    g_clear_pointer(&targets->times, g_hash_table_unref);
    targets->times = times;
    targets->chosen_at = moment;
}
