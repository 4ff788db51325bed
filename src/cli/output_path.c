/* Expands and checks the names of output files. */
#include "cli/output_path.h"

#include "cli/messages.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int mpi_rank(void)
{
    /* Slurm's comes last, since mpirun inside a job leaves it the same for all ranks. */
    static const char *const names[] = { "OMPI_COMM_WORLD_RANK", "PMI_RANK", "PMIX_RANK",
                                         "SLURM_PROCID" };
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        gint64 rank;
        const char *value = getenv(names[i]);
        if (value && g_ascii_string_to_signed(value, 10, 0, G_MAXINT, &rank, NULL))
            return (int)rank;
    }
    return -1;
}

bool is_stream_name(const char *path)
{
    return strcmp(path, "-") == 0 || g_str_has_prefix(path, "/dev/std") ||
           g_str_has_prefix(path, "/dev/fd/") || strcmp(path, "/dev/null") == 0;
}

char *expand_output_path(const char *pattern, int process_id)
{
    GString *path = g_string_new(NULL);
    bool differs_by_rank = false;
    for (const char *next = pattern; *next; next++) {
        differs_by_rank |= next[0] == '%' && (next[1] == 'r' || next[1] == 'p');
        if (*next != '%' || *++next == '%')
            g_string_append_c(path, *next);
        else if (*next == 'r')
            g_string_append_printf(path, "%d", MAX(mpi_rank(), 0));
        else if (*next == 'h')
            g_string_append(path, g_get_host_name());
        else if (*next == 'p')
            g_string_append_printf(path, "%d", process_id);
        else
            fail(EXIT_USAGE,
                 "in '%s', %% must be followed by r (rank), h (host), p (process) or %%", pattern);
    }
    /* Or the ranks would write over each other. */
    if (mpi_rank() > 0 && !differs_by_rank && !is_stream_name(pattern)) {
        g_string_append_printf(path, ".%d", mpi_rank());
        warn_user("'%s' has no %%r, so this rank writes to %s", pattern, path->str);
    }
    return g_string_free(path, FALSE);
}

/* Judging by content covers every name for an input, and the slip of `-o run.*.iosync`. */
static bool holds_database(const char *path)
{
    static const char magic[] = "SQLite format 3";
    char start[sizeof magic] = "";
    FILE *stream = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? fopen(path, "r") : NULL;
    if (!stream)
        return false;
    bool matches = fread(start, sizeof start, 1, stream) && !memcmp(start, magic, sizeof magic);
    fclose(stream);
    return matches;
}

void refuse_to_overwrite_recording(const char *path)
{
    if (holds_database(path))
        fail(EXIT_USAGE,
             "will not overwrite '%s', which is a recording or another database. Give -o another "
             "name",
             path);
}
