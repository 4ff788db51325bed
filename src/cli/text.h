/* Keeps users' text as text, whatever bytes it holds, and writes quantities for people. */
#ifndef CLI_TEXT_H
#define CLI_TEXT_H

#include <jansson.h>
#include <stdint.h>
#include <stdio.h>

/* Valid UTF-8, with each byte that was not as \xNN. Free it with g_free. */
char *text_valid(const char *text);

/* The same, with control and direction characters escaped too: one line that is safe to show. */
char *text_printable(const char *text);

/* A JSON string, or null for NULL. */
json_t *text_json(const char *text);

/* One CSV field, which a spreadsheet will not take for a formula. */
void text_write_csv(FILE *stream, const char *text);

/* What follows "iosync:::", in any letter case, or else the whole name. */
const char *without_event_prefix(const char *name);

/* Returned by value, so that several can be arguments of one printf. */
struct quantity {
    char text[32];
};

struct quantity text_count(int64_t count); /* 1,234,567 */
struct quantity text_bytes(double bytes);  /* 1.18 MiB */
struct quantity text_time(double nsec);    /* 12.3 ms */

/* One of those three, by the unit of the event with this code. NO_EVENT makes it a count. */
struct quantity text_event_value(int code, int64_t value);

#endif
