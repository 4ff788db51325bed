/* Escapes text and formats quantities. */
#include "cli/text.h"

#include "format/events.h"

#include <glib.h>
#include <inttypes.h>
#include <stdbool.h>
#include <string.h>

/* Nearly every name is, and a report can have millions. */
static bool is_printable_ascii(const char *text)
{
    while (*text >= ' ' && *text <= '~')
        text++;
    return !*text;
}

static char *escape(const char *text, bool controls_too)
{
    if (is_printable_ascii(text))
        return g_strdup(text);
    GString *result = g_string_new(NULL);
    while (*text) {
        gunichar character = g_utf8_get_char_validated(text, -1);
        bool is_valid = g_unichar_validate(character);
        const char *next = is_valid ? g_utf8_next_char(text) : text + 1;
        if (is_valid && (!controls_too || g_unichar_isprint(character)))
            g_string_append_len(result, text, next - text);
        else
            for (; text < next; text++)
                g_string_append_printf(result, "\\x%02x", (unsigned char)*text);
        text = next;
    }
    return g_string_free(result, FALSE);
}

char *text_valid(const char *text)
{
    return escape(text, false);
}

char *text_printable(const char *text)
{
    return escape(text, true);
}

json_t *text_json(const char *text)
{
    if (!text)
        return json_null();
    if (is_printable_ascii(text))
        return json_string_nocheck(text);
    g_autofree char *valid = text_valid(text);
    return json_string(valid);
}

void text_write_csv(FILE *stream, const char *text)
{
    g_autofree char *printable = text_printable(text);
    char first = printable[strspn(printable, " ")];
    const char *guard = first && strchr("=+-@", first) ? "'" : "";
    if (strpbrk(printable, "\",;")) {
        g_autoptr(GString) field = g_string_new(printable);
        g_string_replace(field, "\"", "\"\"", 0);
        fprintf(stream, "\"%s%s\"", guard, field->str);
    } else {
        fputs(guard, stream);
        fputs(printable, stream);
    }
}

const char *without_event_prefix(const char *name)
{
    static const char prefix[] = "iosync:::";
    return g_ascii_strncasecmp(name, prefix, strlen(prefix)) == 0 ? name + strlen(prefix) : name;
}

struct quantity text_count(int64_t count)
{
    char digits[24];
    int length = snprintf(digits, sizeof digits, "%" PRId64, count);
    struct quantity result = { "" };
    char *out = result.text;
    for (int i = 0; i < length; i++) {
        if (i > (count < 0) && (length - i) % 3 == 0)
            *out++ = ',';
        *out++ = digits[i];
    }
    return result;
}

/* Three significant digits, in the first unit that needs no more before the point. */
static struct quantity scaled(double value, double step, const char *const *unit)
{
    int decimals = 0;
    for (; ABS(value) >= 999.5 && unit[1]; unit++) {
        value /= step;
        decimals = ABS(value) < 9.995 ? 2 : ABS(value) < 99.95;
    }
    struct quantity result;
    snprintf(result.text, sizeof result.text, "%.*f %s", decimals, value, *unit);
    return result;
}

struct quantity text_bytes(double bytes)
{
    return scaled(bytes, 1024,
                  (const char *const[]){ "B", "KiB", "MiB", "GiB", "TiB", "PiB", NULL });
}

struct quantity text_time(double nsec)
{
    return scaled(nsec, 1000, (const char *const[]){ "ns", "us", "ms", "s", NULL });
}

struct quantity text_event_value(int code, int64_t value)
{
    enum unit unit = code == NO_EVENT ? UNIT_CALLS : event_resolve(code).unit;
    if (unit_is_time(unit))
        return text_time((double)value * (unit == UNIT_USEC ? NSEC_PER_USEC : 1));
    return unit == UNIT_BYTES || unit == UNIT_MEAN_BYTES ? text_bytes((double)value)
                                                         : text_count(value);
}
