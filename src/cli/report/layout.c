/* Wraps paragraphs and aligns tables. */
#include "cli/report/layout.h"

#include "cli/text.h"

#include <string.h>

enum { PAGE_WIDTH = 100, REMARK_INDENT = 6, GAP = 2, LEAST_NAME_WIDTH = 16, MOST_COLUMNS = 16 };

/* No printable text starts with this, so it can tell a remark from a name. */
static const char remark_sign = '\t';

static int character_width(const char *text)
{
    gunichar character = g_utf8_get_char(text);
    return g_unichar_iszerowidth(character) ? 0 : 1 + g_unichar_iswide(character);
}

static int width_of(const char *text)
{
    int width = 0;
    for (; *text; text = g_utf8_next_char(text))
        width += character_width(text);
    return width;
}

/* Keeps more of the end, where a file's name and a line's number are. Returns the width used. */
static int print_shortened(FILE *stream, const char *text, int room)
{
    int rest = width_of(text), used = 0;
    if (rest > room) {
        const char *start = text;
        for (; used + character_width(text) <= room / 3; text = g_utf8_next_char(text))
            used += character_width(text);
        rest -= used;
        fprintf(stream, "%.*s...", (int)(text - start), start);
        for (used += 3; used + rest > room; text = g_utf8_next_char(text))
            rest -= character_width(text);
    }
    fputs(text, stream);
    return used + rest;
}

void print_paragraph(FILE *stream, const char *lead, const char *text)
{
    g_autofree char *printable = text_printable(text);
    g_auto(GStrv) words = g_strsplit(printable, " ", -1);
    int indent = width_of(lead), column = indent;
    fputs(lead, stream);
    for (char **word = words; *word; word++) {
        if (word != words && column + 1 + width_of(*word) > PAGE_WIDTH)
            column = fprintf(stream, "\n%*s", indent, "") - 1;
        else if (word != words)
            column += fprintf(stream, " ");
        column += print_shortened(stream, *word, PAGE_WIDTH - indent);
    }
    fputc('\n', stream);
}

struct table table_start(const char *const *headings)
{
    struct table table = { 0, g_ptr_array_new_with_free_func(g_free) };
    for (; headings[table.columns]; table.columns++)
        g_ptr_array_add(table.cells, text_printable(headings[table.columns]));
    g_assert(table.columns > 0 && table.columns <= MOST_COLUMNS);
    return table;
}

static void end_row(struct table *table)
{
    while (table->cells->len % table->columns)
        g_ptr_array_add(table->cells, g_strdup(""));
}

G_GNUC_PRINTF(3, 0)
static void add_cell(struct table *table, const char *lead, const char *format, va_list arguments)
{
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    g_autofree char *printable = text_printable(text);
    g_ptr_array_add(table->cells, g_strconcat(lead, printable, NULL));
}

void table_row(struct table *table, const char *format, ...)
{
    end_row(table);
    va_list arguments;
    va_start(arguments, format);
    add_cell(table, "  ", format, arguments);
    va_end(arguments);
}

void table_remark(struct table *table, const char *format, ...)
{
    end_row(table);
    va_list arguments;
    va_start(arguments, format);
    add_cell(table, (char[]){ remark_sign, 0 }, format, arguments);
    va_end(arguments);
}

bool remark_fits(const char *text)
{
    g_autofree char *printable = text_printable(text);
    return width_of(printable) <= PAGE_WIDTH - REMARK_INDENT;
}

void table_cell(struct table *table, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_cell(table, "", format, arguments);
    va_end(arguments);
}

void table_count(struct table *table, int64_t count)
{
    table_cell(table, "%s", count ? text_count(count).text : "");
}

void table_bytes(struct table *table, double bytes)
{
    table_cell(table, "%s", bytes != 0 ? text_bytes(bytes).text : "");
}

void table_time(struct table *table, double nsec)
{
    table_cell(table, "%s", nsec != 0 ? text_time(nsec).text : "");
}

/* A column that is left out gets no width. The others' include the gap before them. */
static void measure(const struct table *table, int *widths)
{
    char **cells = (char **)table->cells->pdata;
    for (size_t i = table->columns; i < table->cells->len; i++) {
        size_t column = i % table->columns;
        int width = cells[i][0] == remark_sign ? 0 : width_of(cells[i]);
        widths[column] = MAX(widths[column], width);
    }
    int room = PAGE_WIDTH;
    for (size_t column = 1; column < table->columns; column++) {
        if (widths[column])
            widths[column] = GAP + MAX(widths[column], width_of(cells[column]));
        room -= widths[column];
    }
    widths[0] = MIN(MAX(widths[0], width_of(cells[0])), MAX(room, LEAST_NAME_WIDTH));
}

static void print_row(FILE *stream, char **cells, const int *widths, size_t columns)
{
    if (cells[0][0] == remark_sign) {
        print_shortened(stream, cells[0] + 1,
                        PAGE_WIDTH - fprintf(stream, "%*s", REMARK_INDENT, ""));
    } else {
        int padding = widths[0] - print_shortened(stream, cells[0], widths[0]);
        for (size_t column = 1; column < columns; column++) {
            padding += widths[column];
            if (widths[column] && *cells[column]) {
                fprintf(stream, "%*s%s", padding - width_of(cells[column]), "", cells[column]);
                padding = 0;
            }
        }
    }
    fputc('\n', stream);
}

void table_finish(FILE *stream, struct table *table, size_t total)
{
    end_row(table);
    int widths[MOST_COLUMNS] = { 0 };
    measure(table, widths);
    size_t shown = 0;
    if (table->cells->len > table->columns) {
        fputc('\n', stream);
        for (size_t i = 0; i < table->cells->len; i += table->columns) {
            char **cells = (char **)table->cells->pdata + i;
            print_row(stream, cells, widths, table->columns);
            shown += i > 0 && cells[0][0] != remark_sign;
        }
        if (total > shown)
            fprintf(stream, "  and %s more (--top 0 shows all)\n", text_count(total - shown).text);
    }
    g_ptr_array_unref(table->cells);
}
