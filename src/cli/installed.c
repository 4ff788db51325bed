/* Finds installed files, beside the command first, so that an install can be moved. */
#include "cli/installed.h"

#include "cli/messages.h"

#include <stdlib.h>
#include <sys/auxv.h>
#include <unistd.h>

char *find_installed(const char *name)
{
    g_autofree char *command = g_file_read_link("/proc/self/exe", NULL);
    if (!command)
        command = realpath((const char *)getauxval(AT_EXECFN), NULL);
    g_autofree char *folder = g_path_get_dirname(command ? command : "/");
    /* The first is for bin/iosync, and the second for LIBDIR/iosync/iosync-full. */
    g_autofree char *beside =
        g_canonicalize_filename(g_str_has_suffix(folder, "/iosync") ? ".." : "../lib", folder);
    char *path = g_build_filename(beside, name, NULL);
    if (!command || access(path, R_OK) != 0) {
        g_free(path);
        path = g_build_filename(IOSYNC_LIBDIR, name, NULL);
    }
    if (access(path, R_OK) != 0)
        fail(EXIT_TROUBLE, "%s is missing. Install iosync again", path);
    return path;
}
