/* Reads the kernel's account of this process's memory. */
#ifndef MEMORY_H
#define MEMORY_H
#include "support/case.h"

/* Returns a field of /proc/self/status, such as "VmSize:". */
static inline long long kibibytes_of(const char *field)
{
    char text[8192] = "";
    int fd = open("/proc/self/status", O_RDONLY);
    REQUIRE(read(fd, text, sizeof text - 1) > 0 && close(fd) == 0);
    const char *line = strstr(text, field);
    REQUIRE(line);
    return strtoll(line + strlen(field), NULL, 10);
}
#endif
