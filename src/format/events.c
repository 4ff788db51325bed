/* Looks events up by name and by code. */
#include "format/events.h"

#include <stdio.h>
#include <string.h>

#define OF(family, field) FAMILY_COUNTER(FAMILY_##family, FIELD_##field)
#define IN(row, family, field) \
    (FAMILY_COUNTER(FAMILY_##family, FIELD_##field) + ROW_OFFSET(ROW_##row))
#define PER_CALL(sum, count) (sum), .calls = (count)
#define EVENT(group_, name_, unit_, counter_, needs_, description_) \
    { .group = (group_),                                            \
      .name = #name_,                                               \
      .description = (description_),                                \
      .unit = UNIT_##unit_,                                         \
      .needs = (needs_),                                            \
      .counter = counter_ },

const struct event events[EVENT_COUNT] = {
#include "format/events.def"
};
_Static_assert((int)EVENT_COUNT <= (int)CODE_INDEX_MASK, "an index fits in a code");

static const struct qualifier {
    const char *name;
    int bits;
    int mask; /* qualifiers with the same mask exclude each other */
    const char *description;
} qualifiers[] = {
    { "file", ROW_FILE << CODE_ROW_SHIFT, CODE_ROW_MASK, "Only regular files and block devices" },
    { "socket", ROW_SOCKET << CODE_ROW_SHIFT, CODE_ROW_MASK, "Only sockets" },
    { "pipe", ROW_PIPE << CODE_ROW_SHIFT, CODE_ROW_MASK, "Only pipes and FIFOs" },
    { "other", ROW_OTHER << CODE_ROW_SHIFT, CODE_ROW_MASK,
      "Only terminals, other devices, eventfds and the like" },
    { "process", CODE_PROCESS, CODE_PROCESS, "Every thread of the process, exited ones included" },
};
enum { QUALIFIER_COUNT = sizeof qualifiers / sizeof *qualifiers };

static const struct event *base_event(int code)
{
    return &events[code & CODE_INDEX_MASK];
}

static enum row row_of(int code)
{
    return (enum row)((code & CODE_ROW_MASK) >> CODE_ROW_SHIFT);
}

static bool has_qualifier(int code, const struct qualifier *qualifier)
{
    return (code & qualifier->mask) == qualifier->bits;
}

bool event_exists(int code)
{
    if (code & ~(CODE_INDEX_MASK | CODE_ROW_MASK | CODE_PROCESS))
        return false;
    if ((code & CODE_INDEX_MASK) >= EVENT_COUNT || row_of(code) > ROW_OTHER)
        return false;
    int place = base_event(code)->counter - COUNTERS_OF_TRANSFERS;
    return row_of(code) == ROW_ALL || (place >= 0 && place < ROW_OFFSET(1));
}

/* strcasecmp follows the program's locale, in which I and i may not be a pair. */
static int ascii_upper(char letter)
{
    return letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter;
}

/* Whether the text, up to its next colon, is this word. */
static bool is_word(const char *text, const char *word)
{
    static const char spaces[] = " \t\r\n";
    text += strspn(text, spaces);
    for (; *word; text++, word++)
        if (ascii_upper(*text) != ascii_upper(*word))
            return false;
    text += strspn(text, spaces);
    return *text == ':' || *text == '\0';
}

static int add_qualifier(int code, const char *text)
{
    for (int i = 0; i < QUALIFIER_COUNT; i++) {
        const struct qualifier *qualifier = &qualifiers[i];
        if (!is_word(text, qualifier->name))
            continue;
        bool conflicts = (code & qualifier->mask) && !has_qualifier(code, qualifier);
        return conflicts ? NO_EVENT : code | qualifier->bits;
    }
    return NO_EVENT;
}

int event_find(const char *name)
{
    int code = 0;
    while (code < EVENT_COUNT && !is_word(name, events[code].name))
        code++;
    while (event_exists(code) && (name = strchr(name, ':')))
        code = add_qualifier(code, ++name);
    return event_exists(code) ? code : NO_EVENT;
}

void event_name(int code, char *name, size_t size)
{
    size_t length = (size_t)snprintf(name, size, "%s", base_event(code)->name);
    for (int i = 0; i < QUALIFIER_COUNT && length < size; i++)
        if (has_qualifier(code, &qualifiers[i]))
            length += (size_t)snprintf(name + length, size - length, ":%s", qualifiers[i].name);
}

const char *event_units(int code)
{
    static const char *const names[] = {
        [UNIT_BYTES] = "bytes",
        [UNIT_CALLS] = "calls",
        [UNIT_DESCRIPTORS] = "descriptors",
        [UNIT_THREADS] = "threads",
        [UNIT_VISITS] = "visits",
        [UNIT_NET_DESCRIPTORS] = "descriptors",
        [UNIT_MEAN_BYTES] = "bytes per call",
        [UNIT_NSEC] = "ns",
        [UNIT_USEC] = "us",
    };
    return names[base_event(code)->unit];
}

static int last_qualifier(int code)
{
    int i = QUALIFIER_COUNT - 1;
    while (i >= 0 && !has_qualifier(code, &qualifiers[i]))
        i--;
    return i;
}

int event_next_qualifier(int code)
{
    for (int i = last_qualifier(code) + 1; i < QUALIFIER_COUNT; i++) {
        int next = (code & CODE_INDEX_MASK) | qualifiers[i].bits;
        if (event_exists(next))
            return next;
    }
    return NO_EVENT;
}

const char *event_qualifier_description(int code)
{
    int last = last_qualifier(code);
    return last < 0 ? NULL : qualifiers[last].description;
}

struct event event_resolve(int code)
{
    struct event event = *base_event(code);
    if (row_of(code) != ROW_ALL) {
        event.needs |= NEED(KINDS);
        event.counter += ROW_OFFSET(row_of(code));
        event.calls += ROW_OFFSET(row_of(code));
    }
    return event;
}
