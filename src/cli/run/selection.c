/* Turns the names that users type into events. */
#include "cli/run/selection.h"

#include "cli/messages.h"
#include "cli/run/kernel_names.h"
#include "cli/text.h"

#include <string.h>

enum { LONGEST_NAME = 256 };

int find_own_event(const char *name)
{
    return event_find(without_event_prefix(name));
}

static struct chosen_event *find_chosen(struct selection *selection, const char *name)
{
    for (int i = 0; i < selection->count; i++)
        if (g_ascii_strcasecmp(selection->events[i].name, name) == 0)
            return &selection->events[i];
    return NULL;
}

static struct chosen_event *append(struct selection *selection, const char *name,
                                   struct chosen_event chosen)
{
    chosen.name = g_strdup(name);
    selection->needs |= chosen.event.needs;
    selection->events = g_renew(struct chosen_event, selection->events, selection->count + 1);
    selection->events[selection->count] = chosen;
    return &selection->events[selection->count++];
}

const struct chosen_event *selection_add_code(struct selection *selection, int code)
{
    char name[EVENT_NAME_SIZE];
    event_name(code, name, sizeof name);
    const struct chosen_event *known = find_chosen(selection, name);
    return known ? known
                 : append(selection, name,
                          (struct chosen_event){ .code = code, .event = event_resolve(code) });
}

bool is_default_event(int code)
{
    const needs_t costly = NEED(STDIO_READ) | NEED(STDIO_WRITE) | NEED(STDIO_FLUSH) | NEED(KINDS) |
                           NEED(READ_READY) | NEED(WRITE_READY) | NEED(HOLD);
    return code != NO_EVENT && code < EVENT_COUNT && !(events[code].needs & costly);
}

void selection_add_defaults(struct selection *selection)
{
    for (int code = 0; code < EVENT_COUNT; code++)
        if (is_default_event(code))
            selection_add_code(selection, code);
}

static size_t edit_distance(const char *typed, const char *name)
{
    size_t length = strlen(name);
    size_t row[LONGEST_NAME];
    for (size_t column = 0; column <= length; column++)
        row[column] = column;
    for (; *typed; typed++) {
        size_t diagonal = row[0]++;
        for (size_t column = 1; column <= length; column++) {
            size_t replacing =
                diagonal + (g_ascii_toupper(*typed) != g_ascii_toupper(name[column - 1]));
            diagonal = row[column];
            row[column] = MIN(replacing, 1 + MIN(row[column], row[column - 1]));
        }
    }
    return row[length];
}

static _Noreturn void refuse(const char *typed)
{
    g_autoptr(GPtrArray) names = kernel_generic_names();
    const char *name = without_event_prefix(typed);
    for (int base = 0; base < EVENT_COUNT; base++) {
        for (int code = base; code != NO_EVENT; code = event_next_qualifier(code)) {
            char *candidate = g_malloc(EVENT_NAME_SIZE);
            event_name(code, candidate, EVENT_NAME_SIZE);
            g_ptr_array_add(names, candidate);
        }
    }
    const char *nearest = NULL;
    size_t least = SIZE_MAX;
    for (guint i = 0; i < names->len; i++) {
        size_t distance = edit_distance(name, names->pdata[i]);
        if (distance <= least) {
            least = distance;
            nearest = names->pdata[i];
        }
    }
    /* A name in which over half would have to change was no slip of the finger. */
    if (2 * least > strlen(name))
        fail(EXIT_USAGE, "there is no event '%s'. 'iosync list' shows them", typed);
    fail(EXIT_USAGE, "there is no event '%s'. Did you mean %s? 'iosync list' shows them", typed,
         nearest);
}

static void add_one(struct selection *selection, const char *name)
{
    if (strlen(name) >= LONGEST_NAME)
        fail(EXIT_USAGE, "there is no event '%.40s...': names have under %d characters", name,
             LONGEST_NAME);
    int code = find_own_event(name);
    if (code != NO_EVENT) {
        selection_add_code(selection, code);
    } else if (!find_chosen(selection, name)) {
        struct kernel_event *kernel = kernel_event_find(name);
        if (!kernel)
            refuse(name);
        append(selection, name, (struct chosen_event){ .code = NO_EVENT, .kernel = kernel });
    }
}

void selection_add(struct selection *selection, const char *list)
{
    g_auto(GStrv) names = g_strsplit_set(list, ",\n", -1);
    for (char **name = names; *name; name++)
        if (*g_strstrip(*name))
            add_one(selection, *name);
    if (selection->count == 0)
        fail(EXIT_USAGE, "-e names no event");
}
