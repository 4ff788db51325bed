/* A child forked while another thread binds finds no lock held: it can do I/O and load a library.
 */
#include "support/invisible.h"

#include <dlfcn.h>
#include <stdatomic.h>

enum { ROUNDS = 10 };
static atomic_int bound;

static void *bind_everything(void *unused)
{
    REQUIRE(PAPI_register_thread() == PAPI_OK);
    use_whole_catalogue();
    bound = 1;
    return unused;
}

static void fork_until_bound(void)
{
    int sink = open_null();
    init();
    pthread_t thread = start_thread(bind_everything, NULL);
    while (!bound) {
        pid_t child = fork();
        if (child == 0) {
            alarm(20);
            _exit(write(sink, "child", 5) != 5 || !dlopen("libplugin.so", RTLD_NOW));
        }
        REQUIRE(status_of(child) == 0);
    }
    result_of(thread);
}

int main(void)
{
    for (int round = 0; round < ROUNDS && !failed; round++) {
        pid_t child = fork();
        if (child == 0) {
            fork_until_bound();
            _exit(0);
        }
        expect("wait status", status_of(child), 0);
    }
    return failed;
}
