/* Keeps the modules of a run, and what has been looked up in them. */
#include "cli/recording/symbols.h"

#include "cli/recording/shared_tables.h"

#include <fcntl.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>

struct module {
    char *path;
    int descriptor;
    bool is_system;
    bool is_runtime;
    bool is_program;
    bool is_read;
    struct debug_info *info;
};

struct symbols {
    const struct records *records;
    struct module *modules[G_N_ELEMENTS(((struct records *)NULL)->modules)];
    GHashTable *frames_by_location;
    GHashTable *names_by_stack;
    GPtrArray *unreadable;
};

struct symbols *symbols_new(const struct records *records)
{
    /* libdw would otherwise fetch debug files from the network, unasked and for minutes. */
    g_unsetenv("DEBUGINFOD_URLS");
    struct symbols *symbols = g_new0(struct symbols, 1);
    symbols->records = records;
    symbols->frames_by_location = g_hash_table_new(NULL, NULL);
    symbols->names_by_stack = g_hash_table_new(NULL, NULL);
    symbols->unreadable = g_ptr_array_new();
    return symbols;
}

const GPtrArray *symbols_unreadable(const struct symbols *symbols)
{
    return symbols->unreadable;
}

static bool is_system_library(const char *name)
{
    static const char *const prefixes[] = { "libc.so",   "libc-2",      "ld-linux",  "libpthread",
                                            "libm.so",   "librt",       "libstdc++", "libc++",
                                            "libgcc_s",  "libgfortran", "libgomp",   "libomp",
                                            "linux-vdso" };
    for (size_t i = 0; i < G_N_ELEMENTS(prefixes); i++)
        if (g_str_has_prefix(name, prefixes[i]))
            return true;
    return false;
}

static bool is_system_source(const char *source)
{
    return source && (g_str_has_prefix(source, "/usr/include/") ||
                      g_str_has_prefix(source, "/usr/lib/gcc/") ||
                      g_str_has_prefix(source, "/rustc/") || strstr(source, "/include/c++/"));
}

static int open_regular_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) ? open(path, O_RDONLY | O_CLOEXEC)
                                                               : -1;
}

/* NULL for none, and for one that a program is still writing. */
static struct module *module_at(struct symbols *symbols, uint32_t index)
{
    const struct module_record *record = &symbols->records->modules[index];
    if (index == 0 || symbols->modules[index] || !__atomic_load_n(&record->key, __ATOMIC_ACQUIRE))
        return symbols->modules[index];
    struct module *module = symbols->modules[index] = g_new0(struct module, 1);
    g_autofree char *path = shared_text(symbols->records, record->path);
    g_autofree char *name = g_path_get_basename(path);
    module->descriptor = open_regular_file(path);
    module->path = g_canonicalize_filename(path, "/");
    module->is_system = is_system_library(name);
    module->is_runtime = g_str_has_prefix(name, "libiosync.so");
    module->is_program = record->is_program;
    return module;
}

void symbols_open_modules(struct symbols *symbols)
{
    for (uint32_t index = 1; index < TABLE_END(symbols->records, modules); index++)
        module_at(symbols, index);
}

static uint32_t module_index(const struct symbols *symbols, location_t location)
{
    return CHECKED(symbols->records, modules, location >> MODULE_SHIFT);
}

static struct debug_info *info_of(struct symbols *symbols, location_t location)
{
    uint32_t index = module_index(symbols, location);
    struct module *module = module_at(symbols, index);
    if (!module || module->is_read)
        return module ? module->info : NULL;
    module->is_read = true;
    const struct module_record *record = &symbols->records->modules[index];
    size_t size = record->build_id_size;
    g_autoptr(GBytes) build_id = g_bytes_new(record->build_id, MIN(size, BUILD_ID_SIZE));
    /* Unpacking libc's debug file takes longer than many a run, and nobody is blamed in there. */
    if (module->descriptor >= 0)
        module->info =
            debug_info_open(module->descriptor, module->path, build_id, !module->is_system);
    if (!module->info && !module->is_system)
        g_ptr_array_add(symbols->unreadable, module->path);
    return module->info;
}

const GPtrArray *symbols_frames(struct symbols *symbols, location_t instruction)
{
    GPtrArray *frames =
        g_hash_table_lookup(symbols->frames_by_location, GSIZE_TO_POINTER(instruction));
    if (frames)
        return frames;
    g_hash_table_insert(symbols->frames_by_location, GSIZE_TO_POINTER(instruction),
                        frames = g_ptr_array_new());
    const struct module *module = module_at(symbols, module_index(symbols, instruction));
    if (module && module->is_runtime)
        return frames;

    g_autoptr(GArray) sources = g_array_new(FALSE, TRUE, sizeof(struct source_frame));
    struct debug_info *info = info_of(symbols, instruction);
    if (info)
        debug_info_frames(info, location_address(instruction), sources);
    else
        g_array_set_size(sources, 1);
    for (guint i = 0; i < sources->len; i++) {
        struct frame frame = { .source = g_array_index(sources, struct source_frame, i),
                               .module = module ? module->path : NULL,
                               .address = location_address(instruction) };
        frame.is_system = (module && module->is_system) || is_system_source(frame.source.source);
        frame.is_in_program = module && module->is_program;
        g_ptr_array_add(frames, g_memdup2(&frame, sizeof frame));
    }
    return frames;
}

GPtrArray *symbols_stack(struct symbols *symbols, uint32_t stack)
{
    const struct records *records = symbols->records;
    struct stack_record record = records->stacks[CHECKED(records, stacks, stack)];
    GPtrArray *frames = g_ptr_array_new();
    for (uint32_t i = 0; i < record.depth && i < MAX_DEPTH; i++) {
        /* A return address is that of the instruction after the call. */
        location_t call =
            records->locations[CHECKED(records, locations, record.first_location + i)] - 1;
        g_ptr_array_extend(frames, (GPtrArray *)symbols_frames(symbols, call), NULL, NULL);
    }
    return frames;
}

struct frame *frame_to_blame(const GPtrArray *frames)
{
    for (guint i = 0; i < frames->len; i++)
        if (!((const struct frame *)frames->pdata[i])->is_system)
            return frames->pdata[i];
    return frames->len ? frames->pdata[0] : NULL;
}

static char *describe_stack(struct symbols *symbols, uint32_t stack)
{
    g_autoptr(GPtrArray) frames = symbols_stack(symbols, stack);
    const struct frame *frame = frame_to_blame(frames);
    if (!frame)
        return g_strdup("(unknown)");
    const char *function = frame->source.function;
    g_autofree char *file = g_path_get_basename(frame->source.source ? frame->source.source
                                                : frame->module      ? frame->module
                                                                     : "?");
    g_autofree char *place = frame->source.source
                                 ? g_strdup_printf("%s:%d", file, frame->source.line)
                                 : g_strdup_printf("%s+0x%" PRIx64, file, frame->address);
    return function ? g_strdup_printf("%s (%s)", function, place) : g_strdup(place);
}

const char *symbols_stack_name(struct symbols *symbols, uint32_t stack)
{
    char *name = g_hash_table_lookup(symbols->names_by_stack, GUINT_TO_POINTER(stack));
    if (!name)
        g_hash_table_insert(symbols->names_by_stack, GUINT_TO_POINTER(stack),
                            name = describe_stack(symbols, stack));
    return name;
}

char *symbols_lock_name(struct symbols *symbols, const struct lock_record *lock)
{
    location_t location = lock->location;
    struct debug_info *info = info_of(symbols, location);
    char *name = info ? debug_info_variable(info, location_address(location)) : NULL;
    return name ? name
                : g_strconcat(lock->process_id ? "" : "others from ",
                              symbols_stack_name(symbols, lock->first_stack), NULL);
}
