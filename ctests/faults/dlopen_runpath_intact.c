/* dlopen searches its caller's RUNPATH and expands its caller's $ORIGIN.
 * Wrapping dlopen makes the wrapper the caller, and these lookups fail. */
#include "support/case.h"
#include <dlfcn.h>

int main(void)
{
    void *leaf;
    init();
    int sink = open_null(), set = start("WRITE_BYTES");

    void *plugin = dlopen("libplugin.so", RTLD_NOW);
    REQUIRE(plugin);
    int (*plugin_load)(const char *, void **) = dlsym(plugin, "plugin_load");
    int visible_to_main = dlopen("libleaf.so", RTLD_NOW) != NULL;
    int by_runpath = plugin_load("libleaf.so", &leaf);
    if (by_runpath)
        dlclose(leaf);
    int by_origin = plugin_load("$ORIGIN/private/libleaf.so", &leaf);
    stop1(set);

    expect("found by the program, which has no path to it", visible_to_main, 0);
    expect("found through the plugin's RUNPATH", by_runpath, 1);
    expect("found through the plugin's $ORIGIN", by_origin, 1);
    if (by_origin) {
        long (*leaf_write)(int) = dlsym(leaf, "leaf_write");
        EXPECT_COUNT("WRITE_BYTES", 4, REQUIRE(leaf_write(sink) == 4));
    }
    return failed;
}
