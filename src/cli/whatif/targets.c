/* Parses targets, and finds the records that belong to them. */
#include "cli/whatif/targets.h"

#include "cli/messages.h"
#include "cli/recording/file_names.h"
#include "cli/recording/shared_tables.h"
#include "format/globs.h"

#include <fnmatch.h>

static void parse_line(struct target *target)
{
    char *colon = strrchr(target->pattern, ':');
    gint64 line = 0;
    if (!colon || colon == target->pattern ||
        !g_ascii_string_to_signed(g_strstrip(colon + 1), 10, 1, G_MAXINT, &line, NULL))
        fail(EXIT_USAGE, "the target '%s' needs a file and a line number, as in line:solver.c:120",
             target->text);
    *colon = '\0';
    g_strstrip(target->pattern);
    target->line = (int)line;
}

void targets_add(struct targets *targets, const char *text)
{
    static const char *const kinds[] = {
        [TARGET_LOCK] = "lock", [TARGET_FILE] = "file", [TARGET_LINE] = "line"
    };
    for (int i = 0; i < targets->count; i++)
        if (strcmp(targets->items[i].text, text) == 0)
            return;
    if (targets->count == TARGET_CAPACITY)
        fail(EXIT_USAGE, "there can be at most %d targets", TARGET_CAPACITY);

    g_auto(GStrv) parts = g_strsplit(text, ":", 2);
    size_t kind = 0;
    while (kind < G_N_ELEMENTS(kinds) &&
           !(parts[0] && g_ascii_strcasecmp(g_strstrip(parts[0]), kinds[kind]) == 0))
        kind++;
    if (kind == G_N_ELEMENTS(kinds) || !parts[1] || !*g_strstrip(parts[1]))
        fail(EXIT_USAGE, "'%s' is no target: give lock:NAME, file:GLOB or line:FILE:LINE", text);

    struct target *target = &targets->items[targets->count++];
    *target = (struct target){ .text = g_strdup(text),
                               .kind = (enum target_kind)kind,
                               .pattern = g_strdup(parts[1]),
                               .compared = 1 };
    if (kind == TARGET_LINE)
        parse_line(target);
}

static bool matches(const char *text, const char *glob)
{
    return strcmp(text, glob) == 0 || fnmatch(glob, text, 0) == 0;
}

/* Records hold absolute paths with no symbolic links. Returns NULL if the glob leads to none. */
static char *resolve_glob(const char *glob)
{
    g_autofree char *folder = g_path_get_dirname(glob);
    g_autofree char *name = g_path_get_basename(glob);
    char *real = realpath(glob, NULL);
    g_autofree char *real_folder = !real && strchr(glob, '/') ? realpath(folder, NULL) : NULL;
    return real_folder ? g_build_filename(real_folder, name, NULL) : real;
}

bool path_matches_glob(const char *path, const char *glob)
{
    if (any_tail_matches(path, glob, matches))
        return true;
    g_autofree char *real = resolve_glob(glob);
    return real && matches(path, real);
}

void targets_publish(const struct targets *targets, struct records *records)
{
    for (int i = 0; i < targets->count; i++) {
        const struct target *target = &targets->items[i];
        if (target->kind != TARGET_FILE)
            continue;
        g_autofree char *real = resolve_glob(target->pattern);
        const char *glob = real ? real : target->pattern;
        if (strlen(glob) < GLOB_SIZE && !strpbrk(glob, "?[\\"))
            g_strlcpy(records->file_globs[i], glob, GLOB_SIZE);
    }
}

/* NAME may also be the variable that holds the lock, or either part of "FUNCTION (FILE:LINE)". */
static bool lock_matches(struct writer *writer, const struct lock_record *lock, const char *pattern)
{
    if (lock->family != FAMILY_MUTEX)
        return false;
    g_autofree char *name = symbols_lock_name(writer->symbols, lock);
    if (matches(name, pattern))
        return true;
    char *place = g_str_has_suffix(name, ")") ? g_strrstr(name, " (") : NULL;
    if (place) {
        name[strlen(name) - 1] = '\0';
        *place = '\0';
        return matches(name, pattern) || matches(place + 2, pattern);
    }
    name[strcspn(name, "+")] = '\0';
    const char *unqualified = strrchr(name, ':');
    return matches(name, pattern) || (unqualified && matches(unqualified + 1, pattern));
}

/* A line takes in what was inlined into it. */
static bool line_matches(struct writer *writer, location_t location, const struct target *target)
{
    const GPtrArray *frames = symbols_frames(writer->symbols, location);
    for (guint i = 0; i < frames->len; i++) {
        const struct source_frame *frame = &((const struct frame *)frames->pdata[i])->source;
        if (frame->line == target->line && frame->source &&
            path_matches_glob(frame->source, target->pattern))
            return true;
    }
    return false;
}

static void mark_records(struct target *target, targets_t bit, struct writer *writer)
{
    struct records *records = writer->run.records;
    const uint32_t ends[] = { [TARGET_LOCK] = TABLE_END(records, locks),
                              [TARGET_FILE] = TABLE_END(records, files),
                              [TARGET_LINE] = TABLE_END(records, samples) };
    for (; target->compared < ends[target->kind]; target->compared++) {
        uint32_t i = target->compared;
        const uint64_t *key = target->kind == TARGET_LOCK   ? &records->locks[i].key
                              : target->kind == TARGET_FILE ? &records->files[i].key
                                                            : &records->samples[i].key;
        /* It is being written, or its writer was killed. Only time tells which. */
        if (!__atomic_load_n(key, __ATOMIC_ACQUIRE)) {
            if (target->awaited == i && i + 1 < ends[target->kind])
                continue;
            target->awaited = i;
            return;
        }
        targets_t *marks = NULL;
        if (target->kind == TARGET_LOCK &&
            lock_matches(writer, &records->locks[i], target->pattern))
            marks = &records->locks[i].targets;
        else if (target->kind == TARGET_FILE &&
                 path_matches_glob(file_names_path(writer->file_names, i), target->pattern))
            marks = &records->files[i].targets;
        else if (target->kind == TARGET_LINE &&
                 line_matches(writer, records->samples[i].location, target))
            marks = &records->samples[i].targets;
        if (marks) {
            __atomic_or_fetch(marks, bit, __ATOMIC_RELAXED);
            target->was_seen = true;
        }
    }
}

void targets_mark_records(struct targets *targets, struct writer *writer)
{
    for (int i = 0; i < targets->count; i++) {
        mark_records(&targets->items[i], (targets_t)1 << i, writer);
        if (targets->items[i].kind == TARGET_LINE)
            writer->run.records->line_targets |= (targets_t)1 << i;
    }
}
