/* The benchmark's measured process: takes one measurement and prints it as JSON. */
#include "probe.h"
#include "counting.h"
#include "workloads.h"

#include <getopt.h>
#include <limits.h>
#include <string.h>

static _Noreturn void usage(void)
{
    errx(
        2,
        "usage: probe [--threads N] [--idle-threads N] [--objects N] [--overflow N]\n"
        "             [--milliseconds N] [--contend] [--high-level] WORKLOAD|OPERATION [EVENT...]\n"
        "       probe list-workloads\n"
        "       probe list-events COMPONENT");
}

static int positive(const char *text)
{
    char *end;
    long value = strtol(text, &end, 10);
    if (*end || value < 1 || value > INT_MAX)
        errx(2, "'%s' is not a positive number", text);
    return (int)value;
}

static void parse_options(int argc, char **argv, struct request *request)
{
    static const struct option options[] = {
        { "threads", required_argument, NULL, 0 },
        { "idle-threads", required_argument, NULL, 0 },
        { "objects", required_argument, NULL, 0 },
        { "overflow", required_argument, NULL, 0 },
        { "milliseconds", required_argument, NULL, 0 },
        { "contend", no_argument, NULL, 'c' },
        { "high-level", no_argument, NULL, 'h' },
        { 0 },
    };
    int *const numbers[] = { &request->threads, &request->idle_threads, &request->objects,
                             &request->overflow, &request->milliseconds };
    int index;
    int option;
    while ((option = getopt_long(argc, argv, "", options, &index)) != -1) {
        if (option == 0)
            *numbers[index] = positive(optarg);
        else if (option == 'c')
            request->contend = true;
        else if (option == 'h')
            request->high_level = true;
        else
            usage();
    }
}

int main(int argc, char **argv)
{
    struct request request = { .threads = 1, .objects = 1, .milliseconds = 100 };
    parse_options(argc, argv, &request);
    if (optind == argc)
        usage();
    const char *name = argv[optind];
    request.events = argv + optind + 1;
    request.event_count = argc - optind - 1;

    if (strcmp(name, "list-workloads") == 0)
        list_workloads();
    else if (strcmp(name, "list-events") == 0 && request.event_count == 1)
        list_events(request.events[0]);
    else if (!measure_calls(name, &request) && !measure_operation(name, &request))
        usage();
    return 0;
}
