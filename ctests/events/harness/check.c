/* Runs a value test's checks with all events together, and then with each event alone. */
#include "check.h"

#include "catalogue.h"

#include <limits.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>

/* The long wait dwarfs the time that it takes to notice a sleeper and to wake it, so its bracket is
 * narrow. The short one only has to show that the time is counted. */
enum { LONG_WAIT = 100 * MS, SHORT_WAIT = MS / 4, WATCHDOG_SECONDS = 120, ALL_EVENTS = -1 };

struct pass {
    int event; /* an index into the catalogue, or ALL_EVENTS */
    bool look_up_calls;
    long long wait_length;
};

/* Passes with all events fill this in for the parent, which never initialises PAPI. */
static struct survey {
    struct catalogue catalogue;
    bool expected[CATALOGUE_CAPACITY];
} * survey;

static struct pass pass;
static struct catalogue counted;
static long long values[CATALOGUE_CAPACITY];
static struct model model;
static char context[128];
static int set;
static long long began;
static bool had_partner;

void begin_check(const char *file, int line)
{
    snprintf(context, sizeof context, "%s:%d (%s, %s)", basename(file), line,
             pass.event == ALL_EVENTS ? "together" : "alone", look_up_calls ? "dlsym" : "linked");
    model.size = 0;
    model.known_wait = 0;
    REQUIRE(PAPI_start(set) == PAPI_OK);
    partner_begin();
    began = now_ns();
}

void end_check(bool condition)
{
    int error = errno;
    model.elapsed = now_ns() - began;
    REQUIRE(PAPI_stop(set, values) == PAPI_OK);
    if (!condition) {
        fprintf(stderr, "%s: got false, want true (errno %d) FAIL\n", context, error);
        _exit(1);
    }
    had_partner = partner_end(&model.known_wait);
}

void label_check(long label)
{
    size_t used = strlen(context);
    snprintf(context + used, sizeof context - used, " [%ld]", label);
}

void judge_check(void)
{
    for (int i = 0; i < counted.size; i++) {
        const char *event = counted.names[i];
        struct range range = model_range(&model, event);
        if (pass.event == ALL_EVENTS && range.least != 0)
            survey->expected[i] = true;
        /* A partner's own calls add to the process's counts, and move its means either way. */
        if (had_partner && is_process_event(event))
            range = (struct range){ strstr(event, "_SIZE") ? 0 : range.least, LLONG_MAX };
        failed |= !value_agrees(context, event, values[i], range);
    }
    failed |= !totals_agree(context, &counted, values);
    for (int i = 0; pass.event == ALL_EVENTS && i < model.size; i++)
        if (!model.entries[i].consulted) {
            fprintf(stderr, "%s: no event is called %s FAIL\n", context, model.entries[i].name);
            failed = 1;
        }
}

static void run_pass_here(void)
{
    char directory[] = "pass.XXXXXX";
    alarm(WATCHDOG_SECONDS);
    REQUIRE(mkdtemp(directory) && chdir(directory) == 0);
    init();
    if (pass.event == ALL_EVENTS) {
        catalogue_list(&counted);
        survey->catalogue = counted;
    } else {
        counted.size = 1;
        memcpy(counted.names[0], survey->catalogue.names[pass.event], EVENT_NAME_SIZE);
    }
    set = catalogue_event_set(&counted);
    current_model = &model;
    look_up_calls = pass.look_up_calls;
    prepare_waits(pass.wait_length);
    run_checks();
}

static void run_pass(struct pass next, bool list_calls)
{
    int status;
    pass = next;
    pid_t child = fork();
    REQUIRE(child >= 0);
    if (child == 0) {
        failed = 0;
        run_pass_here();
        if (list_calls)
            print_called_entry_points();
        _exit(failed);
    }
    REQUIRE(waitpid(child, &status, 0) == child);
    if (WIFSIGNALED(status))
        fprintf(stderr, "%s: %s FAIL\n",
                pass.event == ALL_EVENTS ? "all events" : survey->catalogue.names[pass.event],
                strsignal(WTERMSIG(status)));
    if (WIFEXITED(status) && WEXITSTATUS(status) == SKIP)
        exit(SKIP);
    failed |= status != 0;
}

/* With --list, prints the entry points that the checks call and the events that they expect, and
 * leaves verdicts to the ordinary run. */
int main(int argc, char **argv)
{
    bool listing = argc > 1 && strcmp(argv[1], "--list") == 0;
    survey = mmap(NULL, sizeof *survey, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    REQUIRE(survey != MAP_FAILED);
    run_pass((struct pass){ ALL_EVENTS, true, SHORT_WAIT }, listing);
    if (!listing)
        run_pass((struct pass){ ALL_EVENTS, false, LONG_WAIT }, false);
    for (int i = 0; i < survey->catalogue.size; i++) {
        const char *event = survey->catalogue.names[i];
        if (listing)
            printf("%s %s\n", survey->expected[i] ? "expected" : "unexpected", event);
        else if (survey->expected[i])
            run_pass((struct pass){ i, is_process_event(event), SHORT_WAIT }, false);
    }
    return listing ? 0 : failed;
}
