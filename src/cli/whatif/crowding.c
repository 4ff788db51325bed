/* Reads the scheduler's statistics for some of the program's threads. */
#include "cli/whatif/crowding.h"

enum { MOST_THREADS = 64, WORTH_A_NOTE_PERCENT = 20 };

void crowding_look(struct crowding *crowding, const struct run *run)
{
    struct crowding sum = { 0 };
    for (uint32_t place = 0; place < MIN(run->arena->thread_end, MOST_THREADS); place++) {
        g_autofree char *path =
            g_strdup_printf("/proc/%d/schedstat", run->arena->threads[place].thread_id);
        g_autofree char *text = NULL;
        if (!run->arena->thread_processes[place] || !g_file_get_contents(path, &text, NULL, NULL))
            continue;
        char *rest;
        sum.running_nsec += g_ascii_strtoull(text, &rest, 10);
        sum.queueing_nsec += g_ascii_strtoull(rest, NULL, 10);
    }
    if (sum.running_nsec > crowding->running_nsec)
        *crowding = sum;
}

void crowding_add_note(const struct crowding *crowding, struct run *run)
{
    int percent = (int)(100 * crowding->queueing_nsec /
                        MAX(crowding->running_nsec + crowding->queueing_nsec, 1));
    if (percent >= WORTH_A_NOTE_PERCENT)
        run_note(run,
                 "Threads that were ready to run spent %d%% of that time waiting for a CPU, so the "
                 "gains may be wrong. Use an idle machine, and no more busy threads than CPUs.",
                 percent);
}
