/* Finds the inherited descriptors, and closes them. */
#include "cli/run/inherited.h"

#include <dirent.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* A record lock stays with iosync at the fork, and would end if it closed the file. */
static bool may_hold_record_lock(int descriptor)
{
    /* Unlike F_GETLK it reports this process's locks too. Older headers lack it. */
    enum { OFD_GETLK = 36 };
    struct flock lock = { .l_type = F_WRLCK, .l_whence = SEEK_SET };
    return fcntl(descriptor, OFD_GETLK, &lock) != 0 || lock.l_type != F_UNLCK;
}

/* Our own all close on exec. A folder stays, since the output's path may lead through it. */
static bool should_close(int descriptor)
{
    struct stat status;
    if (descriptor <= STDERR_FILENO || fcntl(descriptor, F_GETFD) != 0 ||
        fstat(descriptor, &status) != 0)
        return false;
    return S_ISREG(status.st_mode) ? !may_hold_record_lock(descriptor) : !S_ISDIR(status.st_mode);
}

void close_inherited_descriptors(void)
{
    DIR *folder = opendir("/proc/self/fd");
    if (!folder)
        return;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        int descriptor = (int)strtol(entry->d_name, NULL, 10);
        if (should_close(descriptor))
            close(descriptor);
    }
    closedir(folder);
}
