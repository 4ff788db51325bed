/* Measures, through PAPI, threads that write files and fight over one journal's mutex.
 *
 *     cc journal.c $(pkg-config --cflags --libs iosync-papi) -pthread */
#include <fcntl.h>
#include <papi.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { WORKERS = 4, RECORDS = 1000, RECORD_BYTES = 1024 };

static const char *const events[] = {
    "iosync:::OPEN_CALLS",      "iosync:::WRITE_CALLS",   "iosync:::WRITE_BYTES",
    "iosync:::WRITE_NS",        "iosync:::READ_CALLS",    "iosync:::READ_BYTES",
    "iosync:::READ_NS",         "iosync:::OPEN_FDS",      "iosync:::MUTEX_LOCK_CALLS",
    "iosync:::MUTEX_CONTENDED", "iosync:::MUTEX_WAIT_NS",
};
enum { EVENTS = sizeof events / sizeof *events };

struct worker {
    pthread_t thread;
    int number;
    long long counts[EVENTS + 1]; /* the CPU's counter comes last */
};

static const char *cpu_event; /* NULL where the machine allows none */
static pthread_barrier_t starting_line;
static pthread_mutex_t journal_lock = PTHREAD_MUTEX_INITIALIZER;
static int journal;

static void check_papi(int status, const char *what)
{
    if (status != PAPI_OK) {
        fprintf(stderr, "journal: %s: %s\n", what, PAPI_strerror(status));
        exit(EXIT_FAILURE);
    }
}

static void check_system(int succeeded, const char *what)
{
    if (!succeeded) {
        perror(what);
        exit(EXIT_FAILURE);
    }
}

/* The work being measured. It knows nothing of PAPI or iosync. */
static void write_and_read_back(int number)
{
    char path[32], record[RECORD_BYTES] = { 0 };
    snprintf(path, sizeof path, "worker-%d", number);
    int file = open(path, O_WRONLY | O_CREAT, 0600);
    check_system(file >= 0, path);

    for (int i = 0; i < RECORDS * number; i++) {
        int length = snprintf(record, sizeof record, "worker %d wrote record %d\n", number, i);
        check_system(write(file, record, sizeof record) == sizeof record, path);

        /* Holding a lock across I/O is what makes the others wait. */
        pthread_mutex_lock(&journal_lock);
        check_system(write(journal, record, length) == length, "journal");
        pthread_mutex_unlock(&journal_lock);
    }
    close(file);

    /* READ_* show stdio's refills of its buffer, not these calls. */
    FILE *stream = fopen(path, "r");
    check_system(stream != NULL, path);
    while (fread(record, sizeof record, 1, stream) == 1)
        continue;
    fclose(stream);
    unlink(path);
}

static int start_counting(const char *const *names, int count)
{
    int set = PAPI_NULL;
    check_papi(PAPI_create_eventset(&set), "creating an event set");
    for (int i = 0; i < count; i++)
        check_papi(PAPI_add_named_event(set, names[i]), names[i]);
    check_papi(PAPI_start(set), "starting");
    return set;
}

static void discard(int set)
{
    check_papi(PAPI_cleanup_eventset(set), "emptying an event set");
    check_papi(PAPI_destroy_eventset(&set), "destroying an event set");
}

static void stop_counting(int set, long long *counts)
{
    check_papi(PAPI_stop(set, counts), "stopping");
    discard(set);
}

/* An event set belongs to one component, so the CPU's counter has a set of its own. */
static void *measure(void *argument)
{
    struct worker *worker = argument;
    int cpu_set = cpu_event ? start_counting(&cpu_event, 1) : PAPI_NULL;
    int iosync_set = start_counting(events, EVENTS);

    pthread_barrier_wait(&starting_line);
    write_and_read_back(worker->number);

    stop_counting(iosync_set, worker->counts);
    if (cpu_set != PAPI_NULL)
        stop_counting(cpu_set, &worker->counts[EVENTS]);
    check_papi(PAPI_unregister_thread(), "leaving PAPI");
    return NULL;
}

/* Returns why a component cannot be used, or NULL if it can. */
static const char *why_disabled(const char *name)
{
    const PAPI_component_info_t *info = PAPI_get_component_info(PAPI_get_component_index(name));
    if (!info)
        return "this PAPI was built without it";
    return info->disabled ? info->disabled_reason : NULL;
}

/* PAPI_query_named_event can accept an event that the kernel then refuses. */
static int try_event(const char *name)
{
    int set = PAPI_NULL;
    check_papi(PAPI_create_eventset(&set), "creating an event set");
    int status = PAPI_add_named_event(set, name);
    discard(set);
    return status;
}

/* Virtual machines often have no PMU, but the kernel's software clock still works there. */
static const char *choose_cpu_event(void)
{
    if (try_event("PAPI_TOT_INS") == PAPI_OK)
        return "PAPI_TOT_INS";
    int status = try_event("perf::TASK-CLOCK");
    if (status == PAPI_OK)
        return "perf::TASK-CLOCK";
    const char *reason = why_disabled("perf_event");
    printf("No CPU counter: perf_event: %s\n\n", reason ? reason : PAPI_strerror(status));
    return NULL;
}

static void print_counts(const struct worker *workers)
{
    printf("%-26s", "event");
    for (int i = 0; i < WORKERS; i++)
        printf("   worker %d", workers[i].number);
    printf(" %11s\n", "total");

    for (int row = 0; row < EVENTS + (cpu_event != NULL); row++) {
        long long total = 0;
        printf("%-26s", row < EVENTS ? events[row] : cpu_event);
        for (int i = 0; i < WORKERS; i++) {
            printf(" %10lld", workers[i].counts[row]);
            total += workers[i].counts[row];
        }
        printf(" %11lld\n", total);
    }
}

int main(void)
{
    int version = PAPI_library_init(PAPI_VER_CURRENT);
    check_papi(version == PAPI_VER_CURRENT ? PAPI_OK : version, "initialising PAPI");
    check_papi(PAPI_thread_init(pthread_self), "initialising threads");
    if (why_disabled("iosync")) {
        fprintf(stderr, "journal: the iosync component is off: %s\n", why_disabled("iosync"));
        return EXIT_FAILURE;
    }
    printf("Worker N writes N x %d records to its own file, notes each in a shared journal\n"
           "under a mutex, and reads its file back through stdio.\n\n",
           RECORDS);
    cpu_event = choose_cpu_event();

    char folder[] = "/tmp/iosync-journal-XXXXXX";
    check_system(mkdtemp(folder) && chdir(folder) == 0, folder);
    journal = open("journal", O_WRONLY | O_CREAT | O_APPEND, 0600);
    check_system(journal >= 0, "journal");

    struct worker workers[WORKERS];
    pthread_barrier_init(&starting_line, NULL, WORKERS);
    for (int i = 0; i < WORKERS; i++) {
        workers[i].number = i + 1;
        check_system(pthread_create(&workers[i].thread, NULL, measure, &workers[i]) == 0, "thread");
    }
    for (int i = 0; i < WORKERS; i++)
        pthread_join(workers[i].thread, NULL);

    print_counts(workers);
    close(journal);
    unlink("journal");
    rmdir(folder);
    return EXIT_SUCCESS;
}
