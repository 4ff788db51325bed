/* The first binding runs while other threads load and unload libraries and add other events,
 * one of them from a constructor. Nothing hangs, and no library slips between scan and loader. */
#include "support/tasks.h"

#include <dlfcn.h>
#include <stdatomic.h>
#include <sys/sendfile.h>

enum { ROUNDS = 60, COPIES = 100 };
typedef long leaf_function(int);
static leaf_function *leaves[COPIES];
static pthread_barrier_t ready;
static atomic_int bound;
static int sink, loaded, round_number;

static const char *name_of_copy(int number)
{
    static char name[32];
    snprintf(name, sizeof name, "./leaf%d.so", number);
    return name;
}

/* The loader treats files with different inodes as different libraries. */
static void copy_leaf(void)
{
    char path[4096];
    snprintf(path, sizeof path, "%s/ctests/faults/lib/private/libleaf.so", getenv("BUILDDIR"));
    for (int i = 0; i < COPIES; i++) {
        int from = open(path, O_RDONLY), to = creat(name_of_copy(i), 0700);
        REQUIRE(sendfile(to, from, NULL, 1 << 24) > 0 && close(from) == 0 && close(to) == 0);
    }
}

static void *load_and_keep(void *unused)
{
    pthread_barrier_wait(&ready);
    do {
        void *leaf = dlopen(name_of_copy(loaded), loaded % 2 ? RTLD_NOW : RTLD_LAZY);
        REQUIRE(leaf && (leaves[loaded] = (leaf_function *)dlsym(leaf, "leaf_write")));
    } while (++loaded < COPIES && !bound);
    return unused;
}

static void *load_and_unload(void *unused)
{
    pthread_barrier_wait(&ready);
    do {
        void *plugin = dlopen("libplugin.so", RTLD_NOW);
        REQUIRE(plugin && dlclose(plugin) == 0);
    } while (!bound);
    return unused;
}

void while_loading(void)
{
    int set = start("SEEK_CALLS");
    REQUIRE(lseek(sink, 0, SEEK_SET) == 0 && stop1(set) == 1);
}

static void *add_from_constructor(void *unused)
{
    pthread_barrier_wait(&ready);
    REQUIRE(dlopen("libcalls_back.so", RTLD_NOW));
    return unused;
}

/* Its event may be half bound by another thread when it asks for it. */
static void *add_and_count(void *unused)
{
    pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    long long values[2];
    pthread_barrier_wait(&ready);
    int set = start("MUTEX_LOCK_CALLS WRITE_BYTES:other");
    REQUIRE(pthread_mutex_lock(&mutex) == 0 && write(sink, "abc", 3) == 3);
    stop(set, values);
    REQUIRE(values[0] == 1 && values[1] == 3);
    return unused;
}

static void race(void)
{
    /* Odd rounds have fewer threads, so that on two cores loading and binding really overlap. */
    void *(*bodies[])(void *) = { load_and_keep, load_and_unload, add_from_constructor,
                                  add_and_count };
    pthread_t threads[4];
    int count = round_number % 2 ? 1 : 4;
    init();
    REQUIRE(pthread_barrier_init(&ready, NULL, count + 1) == 0);
    for (int i = 0; i < count; i++)
        threads[i] = start_thread(bodies[i], NULL);
    pthread_barrier_wait(&ready);
    usleep(round_number * 10);
    int set = start("WRITE_BYTES");
    bound = 1;
    for (int i = 0; i < count; i++)
        result_of(threads[i]);

    for (int i = 0; i < loaded; i++) /* with no new PAPI_start, which might repair a miss */
        REQUIRE(leaves[i](sink) == 4);
    expect("WRITE_BYTES of the libraries loaded meanwhile", stop1(set), 4LL * loaded);
}

int main(void)
{
    sink = open_null();
    copy_leaf();
    for (; round_number < ROUNDS && !failed; round_number++) {
        pid_t child = fork();
        if (child == 0) {
            alarm(30);
            race();
            _exit(failed);
        }
        expect("  wait status", status_of(child), 0);
    }
    return failed;
}
