/* Built as lib/private/libleaf.so: only libplugin.so's RUNPATH leads here. */
#include <unistd.h>

long leaf_write(int fd)
{
    return write(fd, "leaf", 4);
}
