/* The runtime's symbol look-ups neither leave a message for dlerror nor clear the program's own. */
#include "support/invisible.h"

#include <dlfcn.h>

static void fail_to_load(void)
{
    REQUIRE(!dlopen("libnot-installed.so", RTLD_NOW));
}

static int message_is_ours(void)
{
    const char *message = dlerror();
    return message && strstr(message, "libnot-installed.so");
}

static void *make_first_calls(void *unused)
{
    pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    fail_to_load();
    make_file("data", "text");
    REQUIRE(pthread_mutex_lock(&mutex) == 0 && pthread_mutex_unlock(&mutex) == 0);
    expect("the message survives a thread's first calls", message_is_ours(), 1);
    return unused;
}

int main(void)
{
    init();
    dlerror(); /* PAPI's other components may have left one */
    stop1(start("WRITE_BYTES"));
    expect("the first binding leaves a message", dlerror() != NULL, 0);

    fail_to_load();
    use_whole_catalogue();
    expect("the message survives binding", message_is_ours(), 1);
    result_of(start_thread(make_first_calls, NULL));

    int set = start("WRITE_BYTES");
    int found = dlsym(RTLD_NEXT, "write") && !dlerror();
    int missing = !dlsym(RTLD_DEFAULT, "no_such_function") && dlerror() && !dlerror();
    stop1(set);
    expect("a look-up that succeeds leaves no message", found, 1);
    expect("a look-up that fails leaves one message", missing, 1);
    return failed;
}
