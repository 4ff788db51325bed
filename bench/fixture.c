/* Sets up a measuring thread's objects through ordinary calls, so that every tool learns of them.
 */
#include "fixture.h"
#include "probe.h"

#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

static int create_file(const char *content, ssize_t size)
{
    char name[] = "data-XXXXXX";
    int file = mkstemp(name);
    REQUIRE(file >= 0 && unlink(name) == 0);
    REQUIRE(write(file, content, (size_t)size) == size);
    return file;
}

static void open_files(struct fixture *fixture)
{
    fixture->null_device = open("/dev/null", O_WRONLY);
    fixture->zero_device = open("/dev/zero", O_RDONLY);
    fixture->memory_file = memfd_create("bench", 0);
    REQUIRE(fixture->null_device >= 0 && fixture->zero_device >= 0 && fixture->memory_file >= 0);
    fixture->file = create_file(fixture->buffer, LARGE);
    fixture->output = fopen("/dev/null", "w");
    fixture->input = fopen("/dev/zero", "r");
    REQUIRE(fixture->output && fixture->input);
}

static void open_channels(struct fixture *fixture)
{
    struct sockaddr *address = (struct sockaddr *)&fixture->address;
    REQUIRE(pipe(fixture->pipe) == 0);
    REQUIRE(socketpair(AF_UNIX, SOCK_STREAM, 0, fixture->sockets) == 0);
    fixture->listener = socket(AF_UNIX, SOCK_STREAM, 0);
    REQUIRE(fixture->listener >= 0);
    /* Given only a family, the kernel picks an unused abstract name. */
    fixture->address.sun_family = AF_UNIX;
    REQUIRE(bind(fixture->listener, address, sizeof(sa_family_t)) == 0);
    fixture->address_size = sizeof fixture->address;
    REQUIRE(getsockname(fixture->listener, address, &fixture->address_size) == 0);
    REQUIRE(listen(fixture->listener, 1) == 0);
}

static void initialize_locks(struct fixture *fixture)
{
    REQUIRE(pthread_mutex_init(&fixture->mutex, NULL) == 0);
    REQUIRE(pthread_rwlock_init(&fixture->rwlock, NULL) == 0);
    REQUIRE(pthread_spin_init(&fixture->spin, PTHREAD_PROCESS_PRIVATE) == 0);
    REQUIRE(pthread_cond_init(&fixture->condition, NULL) == 0);
    REQUIRE(pthread_barrier_init(&fixture->barrier, NULL, 1) == 0);
    REQUIRE(sem_init(&fixture->semaphore, 0, 0) == 0);
}

struct fixture *create_fixture(int object_count)
{
    struct fixture *fixture = aligned_alloc(PAGE, sizeof *fixture);
    REQUIRE(fixture != NULL);
    memset(fixture, 0, sizeof *fixture);
    fixture->object_count = object_count;
    open_files(fixture);
    open_channels(fixture);
    initialize_locks(fixture);
    return fixture;
}

static void make_room_for_descriptors(struct fixture *fixture)
{
    struct rlimit limit;
    REQUIRE(getrlimit(RLIMIT_NOFILE, &limit) == 0);
    limit.rlim_cur = limit.rlim_max;
    REQUIRE(setrlimit(RLIMIT_NOFILE, &limit) == 0);
    fixture->descriptors = calloc((size_t)fixture->object_count, sizeof(int));
    REQUIRE(fixture->descriptors != NULL);
}

void add_descriptors(struct fixture *fixture)
{
    make_room_for_descriptors(fixture);
    for (int i = 0; i < fixture->object_count; i++) {
        fixture->descriptors[i] = dup(fixture->file);
        REQUIRE(fixture->descriptors[i] >= 0);
    }
}

void add_files(struct fixture *fixture)
{
    make_room_for_descriptors(fixture);
    for (int i = 0; i < fixture->object_count; i++)
        fixture->descriptors[i] = create_file(fixture->buffer, 1);
}

void add_mutexes(struct fixture *fixture)
{
    fixture->mutexes = calloc((size_t)fixture->object_count, sizeof(pthread_mutex_t));
    REQUIRE(fixture->mutexes != NULL);
    for (int i = 0; i < fixture->object_count; i++)
        REQUIRE(pthread_mutex_init(&fixture->mutexes[i], NULL) == 0);
}
