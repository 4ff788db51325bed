/* Reads a recording's stacks, files, locks and call paths, adding each to its like in a report. */
#include "cli/report/reading.h"

#include <inttypes.h>
#include <string.h>

/* Far more than the runtime keeps. It bounds the work that each call path can cause. */
enum { DEEPEST_STACK = 1000 };

static const char *base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static const char *frame_label(const struct frame *frame)
{
    if (frame->source && frame->line > 0)
        return phrase("%s (%s:%" PRId64 ")", frame->function, base_name(frame->source),
                      frame->line);
    if (frame->module && frame->has_symbol)
        return phrase("%s (%s)", frame->function, base_name(frame->module));
    return frame->function;
}

/* Frames merge by what they name, since addresses differ between builds and within a line. */
static void read_frames(struct reading *reading)
{
    struct database *database = reading->database;
    database_select(database, "SELECT id, function, module, source, line, inlined, system, address"
                              " FROM frames");
    while (database_next(database)) {
        const char *symbol = cell_text(database, 1), *module = cell_text(database, 2);
        const char *function = symbol ? symbol
                                      : phrase("%s+0x%" PRIx64, module ? base_name(module) : "?",
                                               cell_signed(database, 7));
        struct key key = { function, module, cell_text(database, 3), cell_optional(database, 4) };
        struct frame *frame = rows_get(&reading->report->frames, sizeof *frame, key);
        if (!frame->function) {
            frame->function = function;
            frame->module = module;
            frame->source = key.second;
            frame->line = key.number;
            frame->inlined = cell_count(database, 5);
            frame->system = cell_count(database, 6);
            frame->has_symbol = symbol;
            frame->label = frame_label(frame);
        }
        cell_define(database, 0, reading->frames, frame);
    }
}

static struct stack *get_stack(struct rows *stacks, const struct stack *caller,
                               const struct frame *frame)
{
    struct stack *stack =
        rows_get(stacks, sizeof *stack, (struct key){ .owner = caller, .first = frame });
    if (!stack->frame) {
        stack->caller = caller;
        stack->frame = frame;
        stack->depth = caller ? caller->depth + 1 : 1;
        stack->index = stacks->count - 1;
    }
    return stack;
}

static void read_stacks(struct reading *reading)
{
    struct database *database = reading->database;
    g_autoptr(GHashTable) innermost = g_hash_table_new(NULL, NULL);
    struct stack *stack = NULL;
    int64_t current = 0;
    database_select(database,
                    "SELECT stack, frame FROM stack_frames ORDER BY stack DESC, depth DESC");
    while (database_next(database)) {
        int64_t id = cell_signed(database, 0);
        if (id != current)
            stack = NULL;
        current = id;
        const struct frame *frame = cell_reference(database, 1, reading->frames);
        if (frame && (!stack || stack->depth < DEEPEST_STACK)) {
            stack = get_stack(&reading->report->stacks, stack, frame);
            cell_define(database, 0, innermost, stack);
        }
    }

    for (database_select(database, "SELECT id, site FROM stacks"); database_next(database);) {
        /* A stack that could not be unwound has no frames, which is no damage. */
        static const struct frame unknown = { .function = "(unknown)", .label = "(unknown)" };
        const struct frame *site = cell_reference(database, 1, reading->frames);
        stack = g_hash_table_lookup(innermost, (void *)(intptr_t)cell_signed(database, 0));
        if (!stack)
            stack = get_stack(&reading->report->stacks, NULL, site ? site : &unknown);
        if (stack->frame != &unknown)
            stack->site = site ? site : stack->frame;
        cell_define(database, 0, reading->stacks, stack);
    }
}

static const struct frame *cell_site(struct reading *reading, int column)
{
    return site_of(cell_reference(reading->database, column, reading->stacks));
}

static void read_file(struct reading *reading)
{
    struct database *database = reading->database;
    struct key key = { .first = cell_name(database, 1), .second = cell_name(database, 2) };
    struct file *file = rows_get(&reading->report->files, sizeof *file, key);
    if (!file->path) {
        file->path = key.first;
        file->kind = key.second;
        file->first_at = file->last_at = UNKNOWN;
    }
    cell_define(database, 0, reading->files, file);
    if (!file->peer)
        file->peer = cell_text(database, 3);
    if (cell_count(database, 4) > file->slowest_ns) {
        file->slowest_ns = cell_count(database, 4);
        file->slowest_operation = cell_text(database, 5);
        file->slowest_site = cell_site(reading, 6);
    }
    int64_t first_at = cell_optional(database, 7), last_at = cell_optional(database, 8);
    if (file->first_at == UNKNOWN || (first_at != UNKNOWN && first_at < file->first_at))
        file->first_at = first_at;
    file->last_at = MAX(file->last_at, last_at);

    int column = 9;
#define READ(name)                                 \
    int64_t name = cell_count(database, column++); \
    add(&file->name, name);
    FILE_COUNTERS(READ)
#undef READ
    int64_t ns = plus(plus(read_ns, write_ns), plus(sync_ns, meta_ns));
    add(&file->ns, ns);
    spread_add(&file->ns_spread, reading->run, ns);
    spread_add(&file->bytes_spread, reading->run, plus(read_bytes, write_bytes));
}

static void offer_busiest(struct busiest *busiest, const struct frame *site, int64_t calls)
{
    if (site && calls > busiest->calls)
        *busiest = (struct busiest){ site, calls };
}

static void read_files(struct reading *reading)
{
    struct database *database = reading->database;
#define COLUMN(name) ", " #name
    database_select(database,
                    "SELECT id, path, kind, peer, slowest_ns, slowest_operation,"
                    " slowest_stack, first_at, last_at" FILE_COUNTERS(COLUMN) " FROM files");
#undef COLUMN
    while (database_next(database))
        read_file(reading);

    database_select(database, "SELECT file, operation = 'write', min_bytes, calls FROM file_sizes");
    while (database_next(database)) {
        struct file *file = cell_reference(database, 0, reading->files);
        int64_t min_bytes = cell_count(database, 2);
        int size_class = SIZE_CLASSES - 1;
        while (size_class_start(size_class) > min_bytes)
            size_class--;
        if (file)
            add(&file->sizes[cell_count(database, 1)][size_class], cell_count(database, 3));
    }

    database_select(database, "SELECT file, stack, opened, left_open FROM openings");
    while (database_next(database)) {
        struct file *file = cell_reference(database, 0, reading->files);
        if (!file)
            continue;
        struct key key = { .owner = &file->openings, .first = cell_site(reading, 1) };
        struct opening *opening = rows_get(&reading->report->openings, sizeof *opening, key);
        int64_t left_open = cell_count(database, 3);
        opening->file = file;
        opening->site = key.first;
        add(&opening->opened, cell_count(database, 2));
        add(&opening->left_open, left_open);
        add(&file->left_open, left_open);
        offer_busiest(&file->busiest[OPERATION_OPEN], opening->site, opening->opened);
    }
}

/* The nth object of a name in one recording merges with the nth of that name in the others. */
static struct lock *get_lock(struct reading *reading, const char *kind, const char *name)
{
    struct rows *locks = &reading->report->locks;
    struct key key = { .first = kind, .second = name };
    struct lock *first = rows_get(locks, sizeof *first, key);
    if (first->wait_spread.pending_in != reading->run)
        first->namesakes = 0;
    key.number = first->namesakes++;
    return key.number ? rows_get(locks, sizeof *first, key) : first;
}

static void read_locks(struct reading *reading)
{
    struct database *database = reading->database;
    database_select(database, "SELECT id, kind, name, pid, address, first_stack, acquisitions,"
                              " contended, wait_ns, longest_ns FROM locks");
    while (database_next(database)) {
        const char *kind = cell_name(database, 1), *name = cell_name(database, 2);
        struct lock *lock = get_lock(reading, kind, name);
        if (!lock->name) {
            const struct operation *operation = operation_find(kind);
            lock->name = name;
            lock->kind = kind;
            lock->excludes = operation && operation->activity == ACTIVITY_LOCK;
            lock->first_site = cell_site(reading, 5);
        }
        lock->pid = cell_optional(database, 3);
        lock->address = cell_signed(database, 4);
        int64_t wait_ns = cell_count(database, 8), longest_ns = cell_count(database, 9);
        add(&lock->acquisitions, cell_count(database, 6));
        add(&lock->contended, cell_count(database, 7));
        add(&lock->wait_ns, wait_ns);
        lock->longest_ns = MAX(lock->longest_ns, longest_ns);
        spread_add(&lock->wait_spread, reading->run, wait_ns);
        cell_define(database, 0, reading->locks, lock);
    }
}

static void add_wait(struct reading *reading, struct lock_wait **list, struct lock_wait more)
{
    struct key key = { list, more.thread ? (const void *)more.thread : more.site, more.holder, 0 };
    struct lock_wait *wait = rows_get(&reading->report->lock_waits, sizeof *wait, key);
    more.row = wait->row;
    add(&more.waits, wait->waits);
    add(&more.wait_ns, wait->wait_ns);
    *wait = more;
}

static void read_lock_waits(struct reading *reading)
{
    struct database *database = reading->database;
    database_select(database,
                    "SELECT lock, tid, stack, holder_stack, waits, wait_ns FROM lock_waits");
    while (database_next(database)) {
        struct lock *lock = cell_reference(database, 0, reading->locks);
        if (!lock)
            continue;
        struct lock_wait by_site = { .waits = cell_count(database, 4),
                                     .wait_ns = cell_count(database, 5) };
        struct lock_wait by_thread = by_site;
        by_site.site = cell_site(reading, 2);
        by_site.holder = cell_site(reading, 3);
        add_wait(reading, &lock->sites, by_site);
        by_thread.thread = reading_thread(reading, lock->pid, cell_count(database, 1));
        add_wait(reading, &lock->threads, by_thread);
    }
}

static void read_call_paths(struct reading *reading)
{
    struct database *database = reading->database;
    database_select(database,
                    "SELECT stack, operation, file, calls, bytes, ns, estimated FROM call_paths");
    while (database_next(database)) {
        struct file *file = cell_reference(database, 2, reading->files);
        struct call_path calls = {
            .stack = cell_reference(database, 0, reading->stacks),
            .operation = cell_operation(database, 1),
            .file = file,
            .amounts = { cell_count(database, 3), cell_count(database, 4),
                         cell_count(database, 5) },
            .estimated = cell_count(database, 6),
        };
        if (!calls.operation)
            continue;
        struct key key = { .owner = calls.stack, .first = calls.operation };
        struct call_path *path = rows_get(&reading->report->call_paths, sizeof *path, key);
        call_path_add(path, &calls);
        spread_add(&path->ns_spread, reading->run, calls.amounts[MEASURE_NS]);
        if (file && calls.operation - operations < WATCHED_OPERATIONS)
            offer_busiest(&file->busiest[calls.operation - operations], site_of(calls.stack),
                          calls.amounts[MEASURE_CALLS]);
    }
}

void read_attribution(struct reading *reading)
{
    read_frames(reading);
    read_stacks(reading);
    read_files(reading);
    read_locks(reading);
    read_lock_waits(reading);
    read_call_paths(reading);
}
