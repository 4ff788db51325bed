/* The POLL_* and SELECT_USEC events, which stay out of IO_NS. */
#include "harness/check.h"

#include <sys/epoll.h>
#include <sys/select.h>
#include <sys/syscall.h>

#define CHECK_POLL(call) (drain(), CHECK_WAIT(NULL, feed, (call) == 1, want("POLL_CALLS POLL_NS")))
#define CHECK_SELECT(call) \
    (drain(), CHECK_WAIT(NULL, feed, (call) == 1, want("POLL_CALLS POLL_NS SELECT_NS")))

void run_checks(void)
{
    open_pipe();
    struct pollfd watched = { reading_end, POLLIN, 0 };
    CHECK_POLL(CALL(poll, &watched, 1, -1));
    CHECK_POLL(CALL(ppoll, &watched, 1, NULL, NULL));
    CHECK_POLL(CALL(__poll_chk, &watched, 1, -1, sizeof watched));
    CHECK_POLL(CALL(__ppoll_chk, &watched, 1, NULL, NULL, sizeof watched));
    CHECK_POLL(CALL(syscall, SYS_ppoll, &watched, 1L, NULL, NULL, 0L));
    CHECK(ppoll(NULL, 0, known_timeout(), NULL) == 0, want("POLL_CALLS POLL_NS"));

    struct epoll_event event = { .events = EPOLLIN };
    int epoll = epoll_create1(0);
    CHECK(epoll_ctl(epoll, EPOLL_CTL_ADD, reading_end, &event) == 0, NOTHING);
    CHECK_POLL(CALL(epoll_wait, epoll, &event, 1, -1));
    CHECK_POLL(CALL(epoll_pwait, epoll, &event, 1, -1, NULL));
    CHECK_POLL(CALL(syscall, SYS_epoll_pwait, epoll, &event, 1L, -1L, NULL, 0L));
#if __GLIBC_PREREQ(2, 35)
    if (epoll_pwait2(epoll, &event, 1, NULL, NULL) == 1) {
        CHECK_POLL(CALL(epoll_pwait2, epoll, &event, 1, NULL, NULL));
        CHECK_POLL(CALL(syscall, SYS_epoll_pwait2, epoll, &event, 1L, NULL, NULL, 0L));
    }
#endif

    fd_set readable;
    FD_ZERO(&readable);
    FD_SET(reading_end, &readable);
    CHECK_SELECT(CALL(select, reading_end + 1, &readable, NULL, NULL, NULL));
    CHECK_SELECT(CALL(pselect, reading_end + 1, &readable, NULL, NULL, NULL, NULL));
    CHECK_SELECT(CALL(syscall, SYS_pselect6, reading_end + 1, &readable, NULL, NULL, NULL, NULL));
#ifdef SYS_select
    CHECK_SELECT(CALL(syscall, SYS_select, reading_end + 1, &readable, NULL, NULL, NULL));
    CHECK_POLL(CALL(syscall, SYS_poll, &watched, 1L, -1L));
    CHECK_POLL(CALL(syscall, SYS_epoll_wait, epoll, &event, 1L, -1L));
#endif
}
