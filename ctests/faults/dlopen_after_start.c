/* A library loaded after PAPI_start is counted from its constructor on.  Only
 * writes are checked, since the loader itself reads the library's header. */
#include "support/case.h"
#include <dlfcn.h>

int main(void)
{
    long long n;
    init();
    int sink = open_null();

    for (int round = 0; round < 2; round++) { /* the second may reuse the address */
        int set = start("WRITE_BYTES");
        void *plugin = dlopen("libplugin.so", round ? RTLD_NOW : RTLD_LAZY);
        REQUIRE(plugin);
        long (*plugin_write)(void) = dlsym(plugin, "plugin_write");
        REQUIRE(plugin_write() == 7 && dlclose(plugin) == 0);
        stop(set, &n);
        expect("WRITE_BYTES of the constructor (6) and a call (7)", n, 13);
    }

    int set = start("WRITE_BYTES");
    ssize_t (*write_by_name)(int, const void *, size_t) = dlsym(RTLD_DEFAULT, "write");
    REQUIRE(write_by_name(sink, "abc", 3) == 3);
    expect("WRITE_BYTES through dlsym(RTLD_DEFAULT)", stop1(set), 3);
    return failed;
}
