/* Holds the timeline between checkpoints, and keeps it within its size. */
#include "cli/recording/timeline.h"

#include "cli/recording/file_rows.h"
#include "cli/recording/shared_tables.h"
#include "cli/recording/wait_rows.h"
#include "format/clock.h"

/* No row takes more in the file, apart from a mark's label. */
enum { ROW_BYTES = 64 };

struct sample_row {
    int64_t moment;
    int process_id;
    int thread_id;
    const char *event;
    int64_t value;
};

struct timeline {
    struct writer *writer;
    int chosen_count;
    uint64_t bytes_left;
    uint64_t dropped;
    uint64_t position;
    uint64_t written_before; /* how far the ring had got at the previous drain */
    GArray *entries;
    GArray *samples;
};

static bool take_room(struct timeline *timeline, size_t bytes)
{
    bool has_room = timeline->bytes_left >= bytes;
    timeline->bytes_left -= has_room ? bytes : 0;
    timeline->dropped += !has_room;
    return has_room;
}

static void add_thread_sample(int process_id, int thread_id, const struct counts *change,
                              void *data)
{
    struct timeline *timeline = data;
    const struct selection *selection = &timeline->writer->run.options->selection;
    int64_t moment = writer_moment(timeline->writer, clock_ticks());
    for (int i = 0; i < selection->count; i++) {
        const struct chosen_event *chosen = &selection->events[i];
        bool is_sampled = timeline->chosen_count ? i < timeline->chosen_count && !chosen->kernel
                                                 : is_headline(chosen);
        struct sample_row row = { moment, process_id, thread_id, chosen->name,
                                  is_sampled ? value_in(change, &chosen->event) : 0 };
        if (row.value && take_room(timeline, ROW_BYTES))
            g_array_append_val(timeline->samples, row);
    }
}

struct timeline *timeline_new(struct writer *writer, int chosen_count)
{
    struct timeline *timeline = g_new(struct timeline, 1);
    *timeline = (struct timeline){
        .writer = writer,
        .chosen_count = chosen_count,
        .bytes_left = writer->options->timeline_bytes,
        .entries = g_array_new(FALSE, FALSE, sizeof(struct timeline_entry)),
        .samples = g_array_new(FALSE, FALSE, sizeof(struct sample_row)),
    };
    writer->run.collector.on_thread_sample = add_thread_sample;
    writer->run.collector.data = timeline;
    return timeline;
}

void timeline_drain(struct timeline *timeline, bool is_last)
{
    struct records *records = timeline->writer->run.records;
    uint64_t written = __atomic_load_n(&records->timeline_written, __ATOMIC_ACQUIRE);
    if (written - timeline->position > TIMELINE_CAPACITY)
        written = timeline->position;
    for (; timeline->position < written; timeline->position++) {
        const struct timeline_entry *place =
            &records->timeline[timeline->position % TIMELINE_CAPACITY];
        if (__atomic_load_n(&place->turn, __ATOMIC_ACQUIRE) == timeline->position + 1) {
            struct timeline_entry entry = *place;
            size_t label =
                entry.family < FAMILY_COUNT
                    ? 0
                    : strnlen(
                          timeline->writer->run.arena->marks[entry.mark % ARENA_MARKS].label.text,
                          LABEL_SIZE);
            if (take_room(timeline, ROW_BYTES + label))
                g_array_append_val(timeline->entries, entry);
        } else if (is_last || timeline->position < timeline->written_before) {
            /* Its writer has had a whole round, and was probably killed. */
            timeline->dropped++;
        } else {
            break;
        }
    }
    timeline->written_before = written;
    __atomic_store_n(&records->timeline_read, timeline->position, __ATOMIC_RELEASE);
}

static void write_entry(struct writer *writer, const struct timeline_entry *entry)
{
    bool is_mark = entry->family >= FAMILY_COUNT;
    g_autofree char *label = is_mark ? mark_label(writer->run.arena, entry->mark) : NULL;
    store_insert(writer->store, "timeline", "iiiitnnnnt", writer_moment(writer, entry->start),
                 nsec_of(entry->ticks), I(entry->process_id), I(entry->thread_id),
                 is_mark ? "mark" : operation_names[entry->family], I(entry->bytes),
                 entry->file ? file_rows_id(writer, entry->file) : 0,
                 entry->lock ? lock_id(entry->lock) : 0, writer_stack(writer, entry->stack), label);
}

void timeline_write(struct timeline *timeline, bool is_last)
{
    timeline_drain(timeline, is_last);
    for (guint i = 0; i < timeline->entries->len; i++)
        write_entry(timeline->writer, &g_array_index(timeline->entries, struct timeline_entry, i));
    for (guint i = 0; i < timeline->samples->len; i++) {
        const struct sample_row *row = &g_array_index(timeline->samples, struct sample_row, i);
        store_insert(timeline->writer->store, "samples", "iiiti", row->moment, I(row->process_id),
                     I(row->thread_id), row->event, row->value);
    }
    g_array_set_size(timeline->entries, 0);
    g_array_set_size(timeline->samples, 0);
}

uint64_t timeline_dropped(const struct timeline *timeline)
{
    return timeline->dropped + timeline->writer->run.records->timeline_dropped;
}
