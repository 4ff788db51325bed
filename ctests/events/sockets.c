/* The send and recv families: the SOCK_* and RECV_* events, and descriptors passed in messages. */
#include "harness/check.h"

#include <sys/syscall.h>

/* Sends one datagram of `size` bytes and receives it. */
#define CHECK_EXCHANGE(size, send_call, receive_call)                \
    (CHECK((send_call) == (size), want_write("socket", size, size)), \
     CHECK((receive_call) == (size), want_receive(size, size)))

static void single_messages(int out, int in)
{
    CHECK_EXCHANGE(1, CALL(send, out, buffer, 1, 0), CALL(recv, in, buffer, 1, 0));
    CHECK_EXCHANGE(2, CALL(sendto, out, buffer, 2, 0, NULL, 0),
                   CALL(recvfrom, in, buffer, 2, 0, NULL, NULL));
    CHECK_EXCHANGE(3, send(out, buffer, 3, 0), CALL(__recv_chk, in, buffer, 3, sizeof buffer, 0));
    CHECK_EXCHANGE(4, write(out, buffer, 4),
                   CALL(__recvfrom_chk, in, buffer, 4, sizeof buffer, 0, NULL, NULL));
    CHECK_EXCHANGE(VECTOR_SIZE, CALL(sendmsg, out, &message, 0), CALL(recvmsg, in, &message, 0));
    CHECK_EXCHANGE(5, CALL(syscall, SYS_sendto, out, buffer, 5L, 0L, NULL, 0L),
                   CALL(syscall, SYS_recvfrom, in, buffer, 5L, 0L, NULL, NULL));
    CHECK_EXCHANGE(VECTOR_SIZE, CALL(syscall, SYS_sendmsg, out, &message, 0L),
                   CALL(syscall, SYS_recvmsg, in, &message, 0L));
}

static void batches(int out, int in)
{
    const long both = 2L * VECTOR_SIZE;
    CHECK(CALL(sendmmsg, out, messages, 2, 0) == 2, want_write("socket", both, both));
    CHECK(CALL(recvmmsg, in, messages, 2, 0, NULL) == 2, want_receive(both, both));
    CHECK(CALL(syscall, SYS_sendmmsg, out, messages, 2L, 0L) == 2,
          want_write("socket", both, both));
    CHECK(CALL(syscall, SYS_recvmmsg, in, messages, 2L, 0L, NULL) == 2, want_receive(both, both));
    /* Only the messages that the kernel reached count as asked for: the rest may be invalid. */
    feed();
    CHECK(recvmmsg(in, messages, 2, MSG_DONTWAIT, NULL) == 1,
          want_receive(VECTOR_SIZE, LINE_LENGTH));
    CHECK(FAILS(EAGAIN, recvmmsg(in, messages, 2, MSG_DONTWAIT, NULL)),
          want_receive(VECTOR_SIZE, -EAGAIN));
}

static void passed_descriptors(int out, int in)
{
    const int passed[] = { out, out, in };
    _Alignas(struct cmsghdr) char control[CMSG_SPACE(sizeof passed)] = { 0 };
    struct mmsghdr batch = { .msg_hdr = message };
    struct msghdr *carrier = &batch.msg_hdr;
    carrier->msg_control = control;
    carrier->msg_controllen = sizeof control;
    struct cmsghdr *header = (struct cmsghdr *)control;
    header->cmsg_len = CMSG_LEN(sizeof passed);
    header->cmsg_level = SOL_SOCKET;
    header->cmsg_type = SCM_RIGHTS;
    memcpy(CMSG_DATA(header), passed, sizeof passed);
    for (int i = 0; i < 3; i++)
        CHECK(sendmsg(out, carrier, 0) > 0, want_write("socket", VECTOR_SIZE, VECTOR_SIZE));
    CHECK(recvmsg(in, carrier, 0) > 0, want_receive(VECTOR_SIZE, VECTOR_SIZE),
          want_descriptors(3, 0));
    CHECK(recvmmsg(in, &batch, 1, 0, NULL) == 1, want_receive(VECTOR_SIZE, VECTOR_SIZE),
          want_descriptors(3, 0));
    CHECK(syscall(SYS_recvmsg, in, carrier, 0L) > 0, want_receive(VECTOR_SIZE, VECTOR_SIZE),
          want_descriptors(3, 0));
}

static void outcomes(int out, int in)
{
    const char *not_ready = "READ_WOULD_BLOCK:socket RECV_WOULD_BLOCK";
    CHECK(FAILS(EAGAIN, recv(in, buffer, 9, MSG_DONTWAIT)), want_receive(9, -EAGAIN));
    CHECK_WAIT(NULL, feed, recv(in, buffer, 9, 0) == 5, want_receive(9, 5), want("%s", not_ready));
    CHECK_WAIT(NULL, interrupt, FAILS(EINTR, recvmsg(in, &message, 0)),
               want_receive(VECTOR_SIZE, -EINTR), want("%s", not_ready));
    /* A plain read stays out of the RECV_* mean. */
    feed();
    CHECK(recv(in, buffer, 1, 0) == 1 && read(in, buffer, 99) == 4, want_receive(1, 1),
          want_read("socket", 99, 4));
    fill();
    CHECK(FAILS(EAGAIN, send(out, buffer, 9, MSG_DONTWAIT)), want_write("socket", 9, -EAGAIN));
    CHECK_WAIT(NULL, drain, send(out, buffer, 9, 0) == 9, want_write("socket", 9, 9),
               want("WRITE_WOULD_BLOCK:socket"));
    drain();
    REQUIRE(shutdown(out, SHUT_WR) == 0);
    CHECK(recv(in, buffer, 9, 0) == 0, want_receive(9, 0));
    CHECK(FAILS(EPIPE, send(out, buffer, 9, MSG_NOSIGNAL)), want_write("socket", 9, -EPIPE));
}

void run_checks(void)
{
    open_socket_pair(SOCK_DGRAM);
    single_messages(writing_end, reading_end);
    batches(writing_end, reading_end);
    passed_descriptors(writing_end, reading_end);
    open_socket_pair(SOCK_STREAM);
    outcomes(writing_end, reading_end);
}
