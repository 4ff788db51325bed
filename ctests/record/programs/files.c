/* Scenarios for what is recorded of each file. */
#include "workload.h"

#include <arpa/inet.h>
#include <dirent.h>
#include <signal.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/un.h>

SCENARIO(details)
{
    static const size_t sizes[] = { 0, 1, 3, 4, 15, 16, 4095, 4096, sizeof buffer };
    int file = create("sizes");
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++)
        PUT(file, sizes[i]);
    MUST(fsync(file) == 0 && fdatasync(file) == 0 && fchmod(file, 0644) == 0 && close(file) == 0);
    MUST(access("./sizes", R_OK) == 0 && open("missing", O_RDONLY) < 0);

    usleep(100000);
    file = create("order");
    for (int i = 0; i < 10; i++)
        PUT(file, 100);
    for (int i = 4; i >= 0; i--)
        MUST(pwrite(file, buffer, 100, i * 100) == 100);
    MUST(lseek(file, 500, SEEK_SET) == 500);
    for (int i = 0; i < 4; i++) {
        usleep(25000);
        GET(file, 100);
    }

    MUST(mkfifo("fifo", 0600) == 0);
    file = open("fifo", O_RDWR);
    PUT(file, 1);
    GET(file, 1);
    pid_t child = fork();
    if (child == 0) {
        usleep(500000);
        PUT(file, 1);
        _exit(0);
    }
    GET(file, 1); /* @slowest */
    await_child(child);
}

SCENARIO(leaks)
{
    close(create("leaked"));
    for (int i = 0; i < 3; i++)
        MUST(open("leaked", O_RDONLY) >= 0); /* @leak */

    int file = create("tidy");
    MUST(close(dup(file)) == 0 && fclose(fdopen(dup(file), "r")) == 0);
    MUST(dup2(file, 100) == 100 && dup2(file, 100) == 100 && dup2(file, 101) == 101);
    MUST(close_range(100, 101, 0) == 0);
    MUST(dup2(file, STDOUT_FILENO) == STDOUT_FILENO);
    MUST(fclose(freopen("tidy", "r", fopen("tidy", "r"))) == 0);
    MUST(closedir(fdopendir(open(".", O_RDONLY))) == 0 && pclose(popen("true", "r")) == 0);

    /* A child neither leaks nor closes what its parent opened. */
    for (int closes = 0; closes < 2; closes++) {
        pid_t child = fork();
        if (child == 0) {
            if (closes)
                closefrom(3);
            _exit(0);
        }
        await_child(child);
    }
    MUST(close(file) == 0);
}

static void talk(struct sockaddr *address, socklen_t size, size_t bytes)
{
    int listener = socket(address->sa_family, SOCK_STREAM, 0);
    int client = socket(address->sa_family, SOCK_STREAM, 0);
    MUST(bind(listener, address, size) == 0 && listen(listener, 1) == 0);
    MUST(getsockname(listener, address, &size) == 0 && connect(client, address, size) == 0);
    PUT(client, bytes);
    GET(accept(listener, NULL, NULL), bytes);
}

/* Prints its port. */
SCENARIO(sockets)
{
    struct sockaddr_in loopback = { .sin_family = AF_INET, .sin_addr = { htonl(INADDR_LOOPBACK) } };
    struct sockaddr_un local = { AF_UNIX, "meeting" };
    talk((struct sockaddr *)&loopback, sizeof loopback, 101);
    talk((struct sockaddr *)&local, sizeof local, 102);
    printf("%d\n", ntohs(loopback.sin_port));
}

static int ticks_file;
static volatile sig_atomic_t ticks;

static void write_tick(int number)
{
    (void)number;
    PUT(ticks_file, 7);
    ticks = 1;
}

static void *write_shared(void *file)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    for (int i = 0; i < 20000 || !ticks; i++) {
        pthread_mutex_lock(&lock);
        pthread_mutex_unlock(&lock);
        MUST(write(*(int *)file, buffer, i < 20000 ? 5 : 0) >= 0);
    }
    return NULL;
}

static void write_among_signals(int file)
{
    ticks = 0;
    signal(SIGALRM, write_tick);
    setitimer(ITIMER_REAL, &(struct itimerval){ { 0, 200 }, { 0, 200 } }, NULL);
    pthread_t threads[3];
    for (int i = 0; i < 3; i++)
        MUST(pthread_create(&threads[i], NULL, write_shared, &file) == 0);
    write_shared(&file);
    for (int i = 0; i < 3; i++)
        pthread_join(threads[i], NULL);
    signal(SIGALRM, SIG_IGN);
    setitimer(ITIMER_REAL, &(struct itimerval){ 0 }, NULL);
}

/* It only appends, so that each file's size is what was written to it. */
SCENARIO(mixture)
{
    int shared = create("shared");
    ticks_file = create("ticks");
    pid_t child = fork();
    write_among_signals(shared);
    if (child == 0) {
        dup2(create("executed"), STDOUT_FILENO);
        execlp("head", "head", "-c", "12345", "/dev/zero", NULL);
    }
    await_child(child);

    FILE *stream = fopen("stream", "w");
    for (int i = 0; i < 3000; i++)
        fprintf(stream, "line %d\n", i);
    MUST(fclose(stream) == 0);

    int first = create("first");
    int copy = dup(first);
    PUT(first, 10);
    PUT(copy, 20);
    MUST(dup2(create("second"), first) == first);
    PUT(first, 40);
    PUT(copy, 80);

    int source = open("stream", O_RDONLY);
    MUST(sendfile(create("sent"), source, NULL, 1000) == 1000);
    MUST(copy_file_range(source, NULL, create("copied"), NULL, 2000, 0) == 2000);

    MUST(read(-1, buffer, 1) < 0 && fsync(999) < 0 && access((const char *)8, F_OK) < 0);
}

/* The child gives its parent's descriptor number to another file. */
SCENARIO(vfork)
{
    int file = create("parent");
    PUT(file, 1);
    pid_t child = vfork();
    if (child == 0) {
        /* NOLINTNEXTLINE(clang-analyzer-unix.Vfork): shells do as much */
        MUST(close(file) == 0 && create("child") == file);
        PUT(file, 20);
        execlp("true", "true", NULL);
    }
    await_child(child);
    PUT(file, 300);
}

SCENARIO(moved)
{
    int file = create("draft");
    PUT(file, 1);
    MUST(rename("draft", "final") == 0);
    PUT(file, 20);
    GET(open("final", O_RDONLY), 21);

    file = create("scratch");
    PUT(file, 300);
    MUST(unlink("scratch") == 0 && dup2(file, STDOUT_FILENO) == STDOUT_FILENO);
    execlp("head", "head", "-c", "4000", "/dev/zero", NULL);
}
