/* The library that the soak loads and unloads. */
#include <unistd.h>

long plugin_write(int descriptor, size_t size)
{
    static const char zeros[256];
    return write(descriptor, zeros, size);
}
