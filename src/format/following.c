/* Builds environments and shell commands that keep the runtime loaded. */
#include "format/following.h"

#include "format/arena.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char runtime[RUNTIME_PATH_SIZE];
static char setting[64];

static const struct variable {
    const char *name;
    const char *value;
    bool is_list; /* ours joins what is there. Otherwise what is there stays: an inner iosync's */
} variables[] = {
    { "LD_PRELOAD", runtime, true },
    { ARENA_VARIABLE, setting, false },
    { SANITIZER_VARIABLE, SANITIZER_SETTING, true },
};
enum { VARIABLE_COUNT = sizeof variables / sizeof *variables };

void following_prepare(const char *runtime_path, const char *arena_setting)
{
    memcpy(runtime, runtime_path, strnlen(runtime_path, sizeof runtime - 1));
    memcpy(setting, arena_setting, strnlen(arena_setting, sizeof setting - 1));
}

static const char *value_if_named(const char *entry, const char *name)
{
    for (; *name; entry++, name++)
        if (*entry != *name)
            return NULL;
    return *entry == '=' ? entry + 1 : NULL;
}

/* The loader takes the last of several entries. */
const char *environment_value(char *const *environment, const char *name)
{
    const char *value = NULL;
    for (; environment && *environment; environment++)
        if (value_if_named(*environment, name))
            value = value_if_named(*environment, name);
    return value;
}

/* Returns what to keep in front of our value, or NULL if the variable will do. */
static const char *lacking(char *const *environment, const struct variable *variable)
{
    const char *value = environment_value(environment, variable->name);
    if (!value || !*value)
        return "";
    return variable->is_list && !strstr(value, variable->value) ? value : NULL;
}

static size_t entry_count(char *const *environment)
{
    size_t count = 0;
    while (environment && environment[count])
        count++;
    return count;
}

size_t following_space(char *const *environment)
{
    size_t text = 0;
    for (int i = 0; i < VARIABLE_COUNT; i++) {
        const char *kept = lacking(environment, &variables[i]);
        if (kept)
            text +=
                strlen(variables[i].name) + strlen(kept) + strlen(variables[i].value) + sizeof "=:";
    }
    return text ? text + (entry_count(environment) + VARIABLE_COUNT + 1) * sizeof(char *) : 0;
}

char *const *following_environment(char *const *environment, void *space)
{
    size_t old_count = entry_count(environment);
    char **entries = space;
    char *text = (char *)(entries + old_count + VARIABLE_COUNT + 1);
    size_t count = 0;
    for (int i = 0; i < VARIABLE_COUNT; i++) {
        const char *kept = lacking(environment, &variables[i]);
        if (!kept)
            continue;
        entries[count++] = text;
        text = stpcpy(stpcpy(stpcpy(text, variables[i].name), "="), kept);
        text = stpcpy(stpcpy(text, *kept ? ":" : ""), variables[i].value) + 1;
    }
    for (size_t old = 0; old < old_count; old++) {
        bool is_replaced = false;
        for (int i = 0; i < VARIABLE_COUNT; i++)
            is_replaced |= value_if_named(environment[old], variables[i].name) &&
                           lacking(environment, &variables[i]);
        if (!is_replaced)
            entries[count++] = environment[old];
    }
    entries[count] = NULL;
    return entries;
}

enum { QUOTING_GROWTH = sizeof "'\\''" - 1 };

static char *put_quoted(char *out, const char *text)
{
    *out++ = '\'';
    for (; *text; text++) {
        if (*text == '\'')
            out = stpcpy(out, "'\\'");
        *out++ = *text;
    }
    return stpcpy(out, "'");
}

char *following_command(const char *command)
{
    static const char shell[] = "exec /bin/sh -c -- ";
    size_t space = following_space(environ);
    char *result =
        space ? malloc(QUOTING_GROWTH * (space + strlen(command)) + 2 * sizeof shell) : NULL;
    if (!result)
        return NULL;
    char *out = result;
    for (int i = 0; i < VARIABLE_COUNT; i++) {
        const char *kept = lacking(environ, &variables[i]);
        if (!kept)
            continue;
        out = put_quoted(stpcpy(stpcpy(stpcpy(out, "export "), variables[i].name), "="), kept);
        out = stpcpy(put_quoted(stpcpy(out, *kept ? ":" : ""), variables[i].value), ";");
    }
    stpcpy(put_quoted(stpcpy(out, shell), command), " sh");
    return result;
}
