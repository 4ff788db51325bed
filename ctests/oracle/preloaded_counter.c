/* Counts a whole unmodified program through PAPI when preloaded into it.
 *
 * ORACLE_EVENTS lists the events, and each process writes its totals to ORACLE_REPORTS/PID.json.
 * Two system calls that no event counts show strace where counting begins and ends. */
#include "support/case.h"

#include <limits.h>

enum { MOST_EVENTS = 64 };
static char events[MOST_EVENTS * 64], report_path[PATH_MAX];
static pid_t counted_process;
static int set;

/* Nothing lies below /dev/null, so the call always fails and changes nothing. */
static void mark(const char *path)
{
    int saved = errno;
    REQUIRE(chdir(path) == -1);
    errno = saved;
}

__attribute__((constructor)) static void begin_counting(void)
{
    const char *wanted = getenv("ORACLE_EVENTS"), *reports = getenv("ORACLE_REPORTS");
    REQUIRE(wanted && reports);
    counted_process = getpid();
    REQUIRE(snprintf(events, sizeof events, "%s", wanted) < (int)sizeof events);
    snprintf(report_path, sizeof report_path, "%s/%d.json", reports, counted_process);
    init();
    set = start(events);
    mark("/dev/null/begin");
}

__attribute__((destructor)) static void report(void)
{
    long long values[MOST_EVENTS];
    const long long *value = values;
    char *rest = events;
    if (getpid() != counted_process) /* a forked child has no running set */
        return;
    mark("/dev/null/end");
    REQUIRE(PAPI_num_events(set) <= MOST_EVENTS);
    stop(set, values);

    FILE *file = fopen(report_path, "w");
    REQUIRE(file);
    fputs("{\"totals\": {", file);
    for (char *event; (event = strsep(&rest, " ")); value++)
        fprintf(file, "\"%s\": %lld%s", event, *value, rest ? ", " : "}}\n");
    REQUIRE(fclose(file) == 0);
}
