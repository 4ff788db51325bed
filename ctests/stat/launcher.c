/* launcher WAY ENVIRONMENT PROGRAM ARGUMENT: writes 1 byte, and starts the program in that way,
 * with every descriptor above the standard ones closed. */
#include "support/case.h"

#include <spawn.h>
#include <stdbool.h>
#include <sys/syscall.h>
#include <sys/wait.h>

static const char *way;
static char *arguments[3];

#define WAY(name, call)         \
    if (strcmp(way, name) == 0) \
    return (void)(call)

static void replace_program(void)
{
    char *path = arguments[0];
    WAY("execve", execve(path, arguments, environ));
    WAY("execv", execv(path, arguments));
    WAY("execvp", execvp(path, arguments));
    WAY("execvpe", execvpe(path, arguments, environ));
    WAY("execl", execl(path, path, arguments[1], NULL));
    WAY("execlp", execlp(path, path, arguments[1], NULL));
    WAY("execle", execle(path, path, arguments[1], NULL, environ));
    WAY("fexecve", fexecve(open(path, O_RDONLY | O_CLOEXEC), arguments, environ));
#if __GLIBC_PREREQ(2, 34)
    WAY("execveat", execveat(AT_FDCWD, path, arguments, environ, 0));
#else
    WAY("execveat", execve(path, arguments, environ));
#endif
    WAY("SYS_execve", syscall(SYS_execve, path, arguments, environ));
    WAY("SYS_execveat", syscall(SYS_execveat, AT_FDCWD, path, arguments, environ, 0));
}

static void *exec_from_thread(void *unused)
{
    execv(arguments[0], arguments);
    return unused;
}

static void exec_in_vfork_child(void)
{
    if (vfork() == 0) { // NOLINT(clang-analyzer-security.insecureAPI.vfork)
        execve(arguments[0], arguments, environ);
        _exit(1);
    }
}

static void start_child(const char *command)
{
    pid_t child;
    pthread_t thread;
    char *path = arguments[0];
    WAY("fork", fork() == 0 && execv(path, arguments));
    WAY("SYS_clone", syscall(SYS_clone, SIGCHLD, 0, 0, 0, 0) == 0 && execv(path, arguments));
    WAY("vfork", exec_in_vfork_child());
    WAY("thread", pthread_create(&thread, NULL, exec_from_thread, NULL) || pause());
    WAY("posix_spawn", posix_spawn(&child, path, NULL, NULL, arguments, environ));
    WAY("posix_spawnp", posix_spawnp(&child, path, NULL, NULL, arguments, environ));
    WAY("posix_spawn_without_id", posix_spawn(NULL, path, NULL, NULL, arguments, environ));
    WAY("system", exit(system(command) != 0));
    WAY("popen", exit(pclose(popen(command, "w")) != 0));
}

int main(int argc, char **argv)
{
    static char *empty[] = { NULL };
    static char *overwritten[] = { "LD_PRELOAD=libm.so.6", "IOSYNC_ARENA=", NULL };
    REQUIRE(argc == 5 && write(open_null(), "", 1) == 1);
    way = argv[1];
    arguments[0] = argv[3];
    arguments[1] = argv[4];
    char command[4096];
    snprintf(command, sizeof command, "'%s' '%s'", argv[3], argv[4]);
    if (strcmp(argv[2], "null") == 0)
        REQUIRE(clearenv() == 0 && !environ);
    else if (strcmp(argv[2], "kept") != 0)
        environ = strcmp(argv[2], "empty") == 0 ? empty : overwritten;
    for (int descriptor = STDERR_FILENO + 1; descriptor < 64; descriptor++)
        close(descriptor);

    replace_program();
    start_child(command);
    int status;
    REQUIRE(wait(&status) > 0 && status == 0);
    return 0;
}
