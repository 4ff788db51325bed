/* Makes everyday calls from a program, its threads and its libraries, for scripts that vary how it
 * is built and what is loaded with it.
 *
 * Usage: ordinary_program EARLY_PLUGIN LATE_PLUGIN local|deep [SYMBOL]
 * The plugins are loaded before and after binding. SYMBOL proves that a preloaded library is there.
 */
#include "invisible.h"

#include <dlfcn.h>

static const char *late_path;
static void *early_plugin;
static int load_flags, sink;
static ssize_t (*volatile from_table)(int, const void *, size_t) = write;

static void call_plugin(void *plugin)
{
    REQUIRE(plugin);
    long (*plugin_write)(void) = (long (*)(void))dlsym(plugin, "plugin_write");
    REQUIRE(OBSERVE(plugin_write()) == 7);
    should_count("WRITE_BYTES", 7);
}

static void *allocate_and_write(void *unused)
{
    for (size_t size = 1; size < 1 << 22; size *= 2) {
        char *volatile block = calloc(1, size);
        REQUIRE(block && write(sink, block, 1) == 1);
        free(block);
    }
    return unused;
}

static void use_threads_and_a_child(void)
{
    pthread_t threads[4];
    for (int i = 0; i < 4; i++)
        threads[i] = start_thread(allocate_and_write, NULL);
    for (int i = 0; i < 4; i++)
        result_of(threads[i]);
    should_count("WRITE_BYTES:other:process", 4 * 22);
    should_count("JOIN_CALLS", 4);

    pid_t child = fork();
    if (child == 0)
        _exit(allocate_and_write(NULL) != NULL);
    REQUIRE(status_of(child) == 0);
}

static void use_a_file(void)
{
    char text[16];
    FILE *stream = fopen("data", "w+");
    REQUIRE(stream);
    OBSERVE(fprintf(stream, "%d %.1f\n", 42, 0.5));
    OBSERVE(fseek(stream, 0, SEEK_SET));
    OBSERVE(read(fileno(stream), text, sizeof text));
    OBSERVE(fclose(stream));
    OBSERVE(read(-1, text, 1));
    should_count("WRITE_BYTES", 7);
    should_count("WRITE_BYTES:file", 7);
    should_count("READ_BYTES", 7);
    should_count("READ_ERR", 1);
}

static void scenario(void)
{
    /* The other interposer must see each of the program's calls, and none of the runtime's. */
    const long *interposed = dlsym(RTLD_DEFAULT, "interposed_calls");
    long before = interposed ? *interposed : 0;
    ssize_t (*volatile from_code)(int, const void *, size_t) = write; /* without PIE, a PLT stub */
    OBSERVE(write(sink, "a", 1));
    OBSERVE(from_table(sink, "bb", 2));
    OBSERVE(from_code(sink, "cccc", 4));
    OBSERVE(from_code == from_table);
    should_count("WRITE_BYTES", 1 + 2 + 4);
    use_a_file();
    call_plugin(early_plugin);
    if (interposed)
        REQUIRE(OBSERVE(*interposed - before) > 0);

    call_plugin(dlopen(late_path, load_flags));
    should_count("WRITE_BYTES", 6); /* its constructor's */
    should_count("WRITE_BYTES:other:process", 1 + 2 + 4 + 7 + 6 + 7);
    use_threads_and_a_child();
}

int main(int count, char **arguments)
{
    pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
    REQUIRE(count == 4 || (count == 5 && dlsym(RTLD_DEFAULT, arguments[4])));
    load_flags = RTLD_LAZY | (strcmp(arguments[3], "deep") == 0 ? RTLD_DEEPBIND : 0);
    early_plugin = dlopen(arguments[1], load_flags);
    late_path = arguments[2];
    sink = open_null();
    check_invisible(scenario);

    /* Apart from the scenario, since allocators take locks of their own there. */
    init();
    EXPECT_COUNT("MUTEX_LOCK_CALLS", 1, REQUIRE(pthread_mutex_lock(&mutex) == 0));
    return failed;
}
