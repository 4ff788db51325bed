/* send and recv feed WRITE_BYTES and READ_BYTES, and an in-kernel copy feeds both. */
#include "support/case.h"
#include <sys/sendfile.h>
#include <sys/socket.h>

int main(void)
{
    char buf[16] = "";
    struct iovec v = { buf, 10 };
    struct msghdr msg = { .msg_iov = &v, .msg_iovlen = 1 };
    long long n[2];
    int s[2];
    init();
    REQUIRE(socketpair(AF_UNIX, SOCK_STREAM, 0, s) == 0);

    EXPECT_COUNT("WRITE_BYTES", 10, REQUIRE(send(s[0], buf, 10, 0) == 10));
    EXPECT_COUNT("WRITE_BYTES", 10, REQUIRE(sendmsg(s[0], &msg, 0) == 10));
    EXPECT_COUNT("SOCK_WRITE_BYTES", 10, REQUIRE(sendto(s[0], buf, 10, 0, NULL, 0) == 10));
    EXPECT_COUNT("SOCK_WRITE_BYTES", 10, REQUIRE(write(s[0], buf, 10) == 10));
    EXPECT_COUNT("READ_BYTES", 10, REQUIRE(recv(s[1], buf, 10, 0) == 10));
    EXPECT_COUNT("RECV_BYTES", 10, REQUIRE(recvmsg(s[1], &msg, 0) == 10));
    EXPECT_COUNT("RECV_BYTES", 10, REQUIRE(recvfrom(s[1], buf, 10, 0, NULL, NULL) == 10));
    EXPECT_COUNT("SOCK_READ_BYTES", 10, REQUIRE(read(s[1], buf, 10) == 10));

    make_file("data", "0123456789");
    int in = open("data", O_RDONLY), out = creat("copy", 0600);
    int set = start("READ_BYTES WRITE_BYTES");
    REQUIRE(sendfile(out, in, NULL, 4) == 4);
    REQUIRE(copy_file_range(in, NULL, out, NULL, 6, 0) == 6);
    stop(set, n);
    expect("READ_BYTES of sendfile and copy_file_range", n[0], 10);
    expect("WRITE_BYTES of sendfile and copy_file_range", n[1], 10);
    return failed;
}
