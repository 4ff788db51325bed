/* A library with a lock and a write. Its builds differ only in the names. */
#include <pthread.h>
#include <unistd.h>

static pthread_mutex_t plugin_lock = PTHREAD_MUTEX_INITIALIZER;

static __attribute__((noinline)) int plugin_write(int file, size_t size)
{
    return write(file, "12345678", size) > 0; /* @write */
}

int plugin_run(int file, size_t size)
{
    pthread_mutex_lock(&plugin_lock);
    int result = plugin_write(file, size);
    pthread_mutex_unlock(&plugin_lock);
    return result;
}
