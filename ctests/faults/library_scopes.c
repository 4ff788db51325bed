/* Binding keeps no library loaded, makes no local symbol visible, and gives one address for a
 * function however it is looked up. A library in another namespace, with its own libc, still works.
 */
#include "support/invisible.h"

#include <dlfcn.h>
#include <gnu/lib-names.h>

static void *loaded_before;

static void use_and_unload(void *plugin)
{
    REQUIRE(plugin);
    long (*plugin_write)(void) = (long (*)(void))dlsym(plugin, "plugin_write");
    should_count("WRITE_BYTES", OBSERVE(plugin_write()));
    OBSERVE(dlsym(RTLD_DEFAULT, "plugin_write") != NULL);
    OBSERVE(dlsym(plugin, "write") == (void *)write);
    OBSERVE(dlclose(plugin));
    OBSERVE(dlopen("libplugin.so", RTLD_NOW | RTLD_NOLOAD) != NULL);
}

static void scenario(void)
{
    use_and_unload(loaded_before);
    use_and_unload(dlopen("libplugin.so", RTLD_NOW));
    should_count("WRITE_BYTES", 6); /* its constructor's */

    void *libc = dlopen(LIBC_SO, RTLD_NOW | RTLD_NOLOAD);
    OBSERVE(dlsym(libc, "write") == (void *)write);
    OBSERVE(dlsym(RTLD_NEXT, "write") == (void *)write);
    OBSERVE(dlsym(RTLD_NEXT, "pthread_cond_wait") == (void *)pthread_cond_wait);
    OBSERVE(dlvsym(libc, "write", "NO_SUCH_VERSION") != NULL);
}

int main(void)
{
    REQUIRE(loaded_before = dlopen("libplugin.so", RTLD_NOW));
    check_invisible(scenario);

    init();
    void *apart = dlmopen(LM_ID_NEWLM, "libplugin.so", RTLD_NOW);
    REQUIRE(apart);
    long (*plugin_write)(void) = (long (*)(void))dlsym(apart, "plugin_write");
    use_whole_catalogue();
    expect("a write in another namespace", plugin_write(), 7);
    expect("unloading that namespace", dlclose(apart), 0);
    plugin_write = (long (*)(void))dlsym(loaded_before, "plugin_write");
    EXPECT_COUNT("WRITE_BYTES", 7, REQUIRE(plugin_write() == 7));
    return failed;
}
