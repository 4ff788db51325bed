/* Looks inside a program for what would keep the runtime out. */
#include "cli/run/program.h"

#include "cli/installed.h"
#include "cli/messages.h"
#include "format/arena.h"

#include <fcntl.h>
#include <gelf.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

/* Our own header, which the linker provides. */
extern const Elf64_Ehdr own_header __asm__("__ehdr_start");

static struct obstacle elf_obstacle(Elf *elf)
{
    GElf_Ehdr header;
    size_t count;
    if (!gelf_getehdr(elf, &header) || elf_getphdrnum(elf, &count) != 0)
        return (struct obstacle){ 0 };
    if (header.e_machine != own_header.e_machine || header.e_ident[EI_CLASS] != ELFCLASS64)
        return (struct obstacle){ "is built for another architecture than iosync is", true };
    for (size_t i = 0; i < count; i++) {
        GElf_Phdr segment;
        if (!gelf_getphdr(elf, (int)i, &segment) || segment.p_type != PT_INTERP)
            continue;
        Elf_Data *loader =
            elf_getdata_rawchunk(elf, (int64_t)segment.p_offset, segment.p_filesz, ELF_T_BYTE);
        if (loader && g_strstr_len(loader->d_buf, (gssize)loader->d_size, "ld-musl"))
            return (struct obstacle){ "uses musl, not the GNU C library", true };
        return (struct obstacle){ 0 };
    }
    return (struct obstacle){ .cause =
                                  "is statically linked, so nothing can be preloaded into it" };
}

static bool gains_privileges(const char *path, const struct stat *status)
{
    return ((status->st_mode & S_ISUID) && status->st_uid != getuid()) ||
           ((status->st_mode & S_ISGID) && status->st_gid != getgid()) ||
           (getuid() != 0 && getxattr(path, "security.capability", NULL, 0) > 0);
}

enum { START_SIZE = 256 };

/* Returns how many bytes it read. */
static size_t read_start(int file, char start[START_SIZE])
{
    ssize_t length = read(file, start, START_SIZE - 1);
    start[MAX(length, 0)] = '\0';
    return (size_t)MAX(length, 0);
}

static struct obstacle file_obstacle(const char *path, int scripts_left)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return (struct obstacle){ 0 };
    if (gains_privileges(path, &status))
        return (struct obstacle){
            .cause = "is set-uid, set-gid or has capabilities, so the loader ignores preloading"
        };
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return (struct obstacle){ 0 };

    struct obstacle obstacle = { 0 };
    char start[START_SIZE];
    if (read_start(file, start) > 2 && g_str_has_prefix(start, "#!")) {
        char *interpreter = g_strchug(start + 2);
        interpreter[strcspn(interpreter, " \t\n")] = '\0';
        if (scripts_left > 0)
            obstacle = file_obstacle(interpreter, scripts_left - 1);
    } else {
        elf_version(EV_CURRENT);
        Elf *elf = elf_begin(file, ELF_C_READ_MMAP, NULL);
        obstacle = elf_obstacle(elf);
        elf_end(elf);
    }
    close(file);
    return obstacle;
}

/* Without PATH, GLib would look in the current folder, and execvp does not. */
static char *find_program(const char *name)
{
    return g_getenv("PATH") || strchr(name, '/') ? g_find_program_in_path(name) : NULL;
}

char *find_binary(const char *name)
{
    g_autofree char *path = find_program(name);
    int file = path ? open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK) : -1;
    if (file < 0)
        return NULL;
    char start[START_SIZE];
    size_t length = read_start(file, start);
    close(file);
    return strlen(start) < length && !strchr(start, '\n') ? g_steal_pointer(&path) : NULL;
}

struct obstacle program_obstacle(const char *name)
{
    enum { NESTED_SCRIPTS = 4 };
    g_autofree char *path = find_program(name);
    return path ? file_obstacle(path, NESTED_SCRIPTS) : (struct obstacle){ 0 };
}

char *find_runtime(void)
{
    char *path = find_installed("libiosync.so.0");
    if (strpbrk(path, " :") || strlen(path) >= RUNTIME_PATH_SIZE)
        fail(EXIT_TROUBLE,
             "the loader cannot preload %s. Install iosync under a short path with no space or "
             "colon",
             path);
    return path;
}
