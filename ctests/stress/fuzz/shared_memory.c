/* Whatever a faulty program writes into the arena and the records, the command makes a recording.
 * The input is a list of writes, with the command's own steps between them. */
#include "cli/recording/writer.h"
#include "cli/run/coverage.h"
#include "format/clock.h"
#include "stress/fuzz/fuzz.h"

#include <errno.h>
#include <sys/mman.h>

enum { PLACES = 4, STEPS = 32 };

/* These replace the real ones, so that no process is made, and none is asked about. */
void prepare_without_child(struct run *run, const struct run_options *options,
                           needs_t needs) __asm__("__wrap_run_prepare");
int even_ids_have_ended(pid_t id, int signal) __asm__("__wrap_kill");

static void *map_zeros(size_t size)
{
    return mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1,
                0);
}

void prepare_without_child(struct run *run, const struct run_options *options, needs_t needs)
{
    clock_prepare();
    *run = (struct run){ .options = options,
                         .needs = options->selection.needs | needs,
                         .arena = map_zeros(sizeof *run->arena),
                         .records = map_zeros(sizeof *run->records),
                         .notes = g_ptr_array_new() };
    collector_init(&run->collector, run->arena);
    run->points.arena = run->arena;
}

int even_ids_have_ended(pid_t id, int signal)
{
    g_assert(signal == 0);
    errno = ESRCH;
    return id % 2 ? 0 : -1;
}

/* Without this much, most writes would land where the command does not look. */
static void use_first_places(struct arena *arena, struct records *records)
{
    arena->process_end = arena->thread_end = arena->uses_marks = arena->uses_points = PLACES;
    records->timeline_written = PLACES;
    for (int place = 1; place < PLACES; place++) {
        arena->process_ids[place] = arena->thread_processes[place] = place;
        arena->processes[place].is_ready = true;
        arena->points[place].label.hash = arena->marks[place].visits = place;
        records->timeline[place - 1].turn = place;
#define TABLE(name, ...) records->name[place].key = records->name##_used = place;
        RECORD_TABLES(TABLE)
#undef TABLE
    }
}

static void scribble(struct arena *arena, struct records *records, struct input *input)
{
    size_t place = take_bytes(input, 1) % PLACES;
#define WHOLE(object)                     \
    {                                     \
        (char *)&(object), sizeof(object) \
    }
#define BETWEEN(first, end)                                           \
    {                                                                 \
        (char *)&(first), (size_t)((char *)&(end) - (char *)&(first)) \
    }
#define TABLE(name, ...) WHOLE(records->name[place]),
    const struct {
        char *start;
        size_t size;
    } regions[] = { BETWEEN(arena->cookie, arena->runtime_path),
                    BETWEEN(arena->was_paused_by_program, arena->process_ids[PLACES]),
                    WHOLE(arena->thread_processes[place]),
                    BETWEEN(arena->processes[place], arena->processes[place].command),
                    WHOLE(arena->processes[place]),
                    WHOLE(arena->points[place]),
                    WHOLE(arena->marks[place]),
                    WHOLE(arena->threads[place]),
                    BETWEEN(records->slow_ticks, records->modules_index),
                    BETWEEN(records->text, records->text[64]),
                    WHOLE(records->locations[place]),
                    WHOLE(records->timeline[place]),
                    RECORD_TABLES(TABLE) };
    size_t choice = take_bytes(input, 1);
    size_t region = choice / 2 % G_N_ELEMENTS(regions);
    size_t width = choice % 2 ? sizeof(uint64_t) : sizeof(uint32_t);
    size_t offset = take_bytes(input, 2) * sizeof(uint32_t) % regions[region].size;
    uint64_t value = take_number(input);
    memcpy(regions[region].start + offset, &value, MIN(width, regions[region].size - offset));
}

static void take_step(struct writer *writer, struct input *input)
{
    enum { REAP, SAMPLE, TICK, CHECKPOINT };
    struct run *run = &writer->run;
    switch (take_bytes(input, 1) % STEPS) {
    case REAP:
        collector_reap(&run->collector, clock_ticks());
        break;
    case SAMPLE:
        points_look(&run->points, clock_ticks());
        run->on_sample(run, 1, run->data);
        break;
    case TICK:
        writer_tick(writer, 0);
        break;
    case CHECKPOINT:
        writer_checkpoint(writer, 1);
        break;
    default:
        scribble(run->arena, run->records, input);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct input input = { data, size };
    struct record_options options = { .run = { .command = (char *[]){ "program", NULL },
                                               .output = "fuzzed.data" },
                                      .timeline_bytes = 1 << 16 };
    struct writer writer = { .next_checkpoint = 1 };
    struct run *run = &writer.run;
    int first_free = dup(STDIN_FILENO);
    writer_prepare(&writer, &options, 0);
    use_first_places(run->arena, run->records);
    while (input.size > 0)
        take_step(&writer, &input);

    collector_finish(&run->collector, clock_ticks());
    run->point_rows = points_read(&run->points, clock_ticks());
    run->was_measured = true;
    coverage_add_notes(run, (struct kernel_io){ 0 });
    g_assert(writer_finish(&writer));

    /* The command leaves all this to its exit. */
    unlink(options.run.output);
    closefrom(first_free);
    munmap(run->arena, sizeof *run->arena);
    munmap(run->records, sizeof *run->records);
    return 0;
}
