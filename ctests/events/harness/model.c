/* Derives each event's expected range from the terms that a test states. */
#include "support/case.h"

#include "model.h"

#include <stdarg.h>

/* Two clocks that are read a few instructions apart may disagree by this many nanoseconds. */
enum { CLOCK_SLACK = 200, NS_PER_USEC = 1000, PERCENT = 100 };

_Thread_local struct model *current_model;

static void add(struct model *model, const char *name, struct range amount)
{
    struct model_entry *entry = model->entries;
    while (entry < model->entries + model->size && strcmp(entry->name, name) != 0)
        entry++;
    if (entry == model->entries + model->size) {
        REQUIRE(model->size++ < MODEL_CAPACITY);
        *entry = (struct model_entry){ 0 };
        snprintf(entry->name, sizeof entry->name, "%s", name);
    }
    entry->amount.least += amount.least;
    entry->amount.most += amount.most;
}

void want(const char *format, ...)
{
    char terms[512];
    char *rest = terms;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(terms, sizeof terms, format, arguments);
    va_end(arguments);
    for (char *term; (term = strsep(&rest, " ")) && *term;) {
        const char *equals = strchr(term, '=');
        long long amount = equals ? strtoll(equals + 1, NULL, 10) : 1;
        bool optional = strchr(term, '?');
        term[strcspn(term, "?=")] = '\0';
        add(current_model, term, (struct range){ optional ? 0 : amount, amount });
    }
}

void want_transfer(const char *direction, const char *kind, long asked, long moved)
{
    const struct {
        const char *name;
        long amount;
    } terms[] = {
        { "CALLS", 1 },
        { "BLOCK_SIZE", asked },
        { "BYTES", moved > 0 ? moved : 0 },
        { "ERR", moved < 0 },
        { "INTERRUPTED", moved == -EINTR },
        { "WOULD_BLOCK", moved == -EAGAIN },
        { "SHORT", moved > 0 && moved < asked },
        { "EOF", moved == 0 && asked > 0 && strcmp(direction, "WRITE") != 0 },
    };
    for (size_t i = 0; i < sizeof terms / sizeof *terms; i++)
        if (terms[i].amount)
            want("%s_%s:%s=%ld", direction, terms[i].name, kind, terms[i].amount);
}

void want_read(const char *kind, long asked, long moved)
{
    want_transfer("READ", kind, asked, moved);
    want("READ_NS:%s", kind);
}

void want_write(const char *kind, long asked, long moved)
{
    want_transfer("WRITE", kind, asked, moved);
    want("WRITE_NS:%s", kind);
}

void want_receive(long asked, long moved)
{
    want_read("socket", asked, moved);
    want_transfer("RECV", "socket", asked, moved);
    want("RECV_NS");
}

void want_copy(const char *from_kind, const char *to_kind, long bytes)
{
    want_transfer("READ", from_kind, bytes, bytes);
    want_write(to_kind, bytes, bytes);
}

void want_seek(long offset)
{
    want("SEEK_CALLS SEEK_NS SEEK_ABS_STRIDE_SIZE=%ld", labs(offset));
}

void want_descriptors(int opened, int closed)
{
    want("FDS_OPENED=%d FDS_CLOSED=%d OPEN_FDS=%d", opened, closed, opened - closed);
}

void want_open(bool succeeded)
{
    want("OPEN_CALLS OPEN_NS OPEN_ERR=%d", !succeeded);
    want_descriptors(succeeded, 0);
}

void want_close(int closed)
{
    want("CLOSE_CALLS CLOSE_NS");
    want_descriptors(0, closed);
}

void model_merge(struct model *total, const struct model *part)
{
    total->elapsed += part->elapsed;
    total->known_wait += part->known_wait;
    for (int i = 0; i < part->size; i++)
        add(total, part->entries[i].name, part->entries[i].amount);
}

const char *const *parts_of_total(const char *event)
{
    static const char *const io[] = { "READ_NS", "WRITE_NS", "CONNECT_NS",   "ACCEPT_NS",
                                      "OPEN_NS", "CLOSE_NS", "SEEK_NS",      "FSYNC_NS",
                                      "STAT_NS", "META_NS",  "FILE_LOCK_NS", NULL };
    static const char *const waits[] = { "MUTEX_WAIT_NS", "RWLOCK_WAIT_NS",  "SPIN_WAIT_NS",
                                         "COND_WAIT_NS",  "BARRIER_WAIT_NS", "SEM_WAIT_NS",
                                         "JOIN_WAIT_NS",  "FUTEX_WAIT_NS",   NULL };
    if (strcmp(event, "IO_NS") == 0)
        return io;
    return strcmp(event, "SYNC_WAIT_NS") == 0 ? waits : NULL;
}

/* Sums the entries called `name`: those of one kind of descriptor, or all if `kind` is NULL. */
static struct range sum(struct model *model, const char *name, const char *kind)
{
    struct range total = { 0, 0 };
    size_t length = strlen(name);
    for (struct model_entry *entry = model->entries; entry < model->entries + model->size;
         entry++) {
        if (strcspn(entry->name, ":") != length || strncmp(entry->name, name, length) != 0)
            continue;
        if (kind && strcmp(entry->name + length + 1, kind) != 0)
            continue;
        entry->consulted = true;
        total.least += entry->amount.least;
        total.most += entry->amount.most;
    }
    return total;
}

static struct range nanoseconds(struct model *model, const char *name, const char *kind)
{
    struct range calls = sum(model, name, kind);
    for (const char *const *part = parts_of_total(name); part && *part; part++) {
        struct range part_calls = sum(model, *part, NULL);
        calls.least += part_calls.least;
        calls.most += part_calls.most;
    }
    if (calls.most == 0)
        return calls;
    long long least = model->known_wait ? model->known_wait - model->known_wait / PERCENT : 1;
    long long most = model->elapsed - (calls.least ? 0 : model->known_wait);
    most += most / PERCENT + CLOCK_SLACK;
    /* Only holds can overlap on one thread. */
    long long at_once = strcmp(name, "MUTEX_HOLD_NS") == 0 && calls.least ? calls.least : 1;
    return (struct range){ calls.least ? least * at_once : 0, most * at_once };
}

/* Swaps the ending of `name` for one that is no longer, if it has that ending. */
static bool replace_ending(char *name, const char *ending, const char *replacement)
{
    char *found = strstr(name, ending);
    if (!found || strcmp(found, ending) != 0)
        return false;
    memcpy(found, replacement, strlen(replacement) + 1);
    return true;
}

struct range model_range(struct model *model, const char *event)
{
    char copy[EVENT_NAME_SIZE];
    snprintf(copy, sizeof copy, "%s", event);
    replace_ending(copy, ":process", "");
    char *after_name = copy;
    char *name = strsep(&after_name, ":");
    const char *kind = after_name;
    if (strncmp(name, "SOCK_", strlen("SOCK_")) == 0) {
        name += strlen("SOCK_");
        kind = "socket";
    }
    if (replace_ending(name, "_USEC", "_NS")) {
        /* A part of a microsecond may be carried in from earlier calls. */
        struct range time = nanoseconds(model, name, kind);
        return (struct range){ time.least / NS_PER_USEC,
                               (time.most + NS_PER_USEC - 1) / NS_PER_USEC };
    }
    if (strstr(name, "_NS"))
        return nanoseconds(model, name, kind);
    struct range total = sum(model, name, kind);
    if (replace_ending(name, "_BLOCK_SIZE", "_CALLS") ||
        replace_ending(name, "_ABS_STRIDE_SIZE", "_CALLS")) {
        struct range calls = sum(model, name, kind);
        total.least = calls.most ? total.least / calls.most : 0;
        total.most = calls.least ? total.most / calls.least : total.most;
    }
    return total;
}
