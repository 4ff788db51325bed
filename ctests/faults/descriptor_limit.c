/* A program can use every descriptor up to its limit, which it may raise while counting, and each
 * is counted under its own kind. With none left, an event counts or is refused: never a silent 0.
 */
#include "support/invisible.h"

#include <sys/resource.h>
#include <sys/socket.h>

enum { LOW_LIMIT = 64, MOST_FILLED = 1 << 16 };
static rlim_t highest_limit;

static void set_limit(rlim_t soft)
{
    REQUIRE(setrlimit(RLIMIT_NOFILE, &(struct rlimit){ soft, highest_limit }) == 0);
}

static void write_to_socket(int fd, int peer)
{
    char byte;
    REQUIRE(write(fd, "s", 1) == 1 && read(peer, &byte, 1) == 1);
    should_count("WRITE_BYTES:socket", 1);
}

static void scenario(void)
{
    int sockets[2], sink = open_null(), fd, opened = 0, last = (int)highest_limit - 1;
    REQUIRE(socketpair(AF_UNIX, SOCK_STREAM, 0, sockets) == 0);
    set_limit(highest_limit < MOST_FILLED ? highest_limit : MOST_FILLED);
    for (; (fd = dup(opened % 2 ? sink : sockets[0])) >= 0; opened++) {
        if (opened % 2) {
            REQUIRE(write(fd, "nn", 2) == 2);
            should_count("WRITE_BYTES:other", 2);
        } else {
            write_to_socket(fd, sockets[1]);
        }
    }
    OBSERVE(opened);
    OBSERVE(open("/dev/null", O_RDONLY));
    closefrom(sockets[1] + 1);

    set_limit(highest_limit);
    REQUIRE(dup2(sockets[0], last) == last);
    write_to_socket(last, sockets[1]);
    REQUIRE(close(last) == 0);
    should_count("FDS_OPENED", 3 + opened + 1);
    should_count("OPEN_FDS", 3);
}

static void bind_with_no_descriptor_free(void)
{
    int set = PAPI_NULL, sink = open_null();
    init();
    REQUIRE(PAPI_create_eventset(&set) == PAPI_OK);
    while (dup(sink) >= 0)
        continue;
    int added = PAPI_add_named_event(set, "iosync:::WRITE_BYTES") == PAPI_OK;
    if (added) {
        REQUIRE(PAPI_start(set) == PAPI_OK && write(sink, "abc", 3) == 3);
        expect("WRITE_BYTES with no descriptor free", stop1(set), 3);
    }
    closefrom(sink + 1);
    EXPECT_COUNT("WRITE_BYTES", 3, REQUIRE(write(sink, "abc", 3) == 3));
}

int main(void)
{
    struct rlimit limit;
    REQUIRE(getrlimit(RLIMIT_NOFILE, &limit) == 0);
    /* Containers allow a billion, and the kernel's table for that would take 8 GiB. */
    highest_limit = limit.rlim_max < 1 << 20 ? limit.rlim_max : 1 << 20;
    closefrom(STDERR_FILENO + 1); /* inherited ones would be among those closed later */
    set_limit(LOW_LIMIT);
    check_invisible(scenario);
    bind_with_no_descriptor_free();
    return failed;
}
