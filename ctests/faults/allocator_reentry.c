/* Allocators such as jemalloc call pthread_mutex_lock from inside malloc, even
 * before main.  A wrapper that allocates (itself, in dlsym or for thread-local
 * storage) then recurses or deadlocks; in write() it is also not signal-safe. */
#include "support/case.h"

void *__libc_malloc(size_t), *__libc_calloc(size_t, size_t), *__libc_realloc(void *, size_t);
static pthread_mutex_t heap = PTHREAD_ERRORCHECK_MUTEX_INITIALIZER_NP;
static __thread int allocations;
static int sink;

static void enter(void)
{
    allocations++;
    REQUIRE(pthread_mutex_lock(&heap) == 0);
}
static void *leave(void *p)
{
    pthread_mutex_unlock(&heap);
    return p;
}

void *malloc(size_t n)
{
    enter();
    return leave(__libc_malloc(n));
}
void *calloc(size_t n, size_t m)
{
    enter();
    return leave(__libc_calloc(n, m));
}
void *realloc(void *p, size_t n)
{
    enter();
    return leave(__libc_realloc(p, n));
}

static void *first_calls(void *count)
{
    REQUIRE(write(sink, "x", 1) == 1);
    REQUIRE(pthread_mutex_lock(&heap) == 0 && pthread_mutex_unlock(&heap) == 0);
    *(int *)count = allocations;
    return NULL;
}

int main(void)
{
    pthread_t t;
    int count;
    init();
    sink = open_null();
    int set = start("WRITE_BYTES");
    REQUIRE(pthread_create(&t, NULL, first_calls, &count) == 0 && pthread_join(t, NULL) == 0);
    free(malloc(100));
    REQUIRE(write(sink, "abc", 3) == 3);
    expect("WRITE_BYTES", stop1(set), 3);
    expect("allocations in a new thread's first write and lock", count, 0);
    return failed;
}
