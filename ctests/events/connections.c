/* The CONNECT_* and ACCEPT_* events. */
#include "harness/check.h"

#include <sys/syscall.h>
#include <sys/un.h>

static const struct sockaddr_un path = { AF_UNIX, "listener" };
static const struct sockaddr *const address = (const struct sockaddr *)&path;
static int listener, client;

static void new_client(void)
{
    client = socket(AF_UNIX, SOCK_STREAM, 0);
}

static void connect_client(void)
{
    REQUIRE(connect(client, address, sizeof path) == 0);
}

static void accept_client(void)
{
    REQUIRE(accept(listener, NULL, NULL) >= 0);
}

#define CHECK_ACCEPT(call)                                                              \
    CHECK_WAIT(new_client, connect_client, (call) >= 0, want("ACCEPT_CALLS ACCEPT_NS"), \
               want_descriptors(1, 0))

/* With a backlog of 0, a second connection waits until the first is accepted. */
#define CHECK_CONNECT(call) \
    CHECK_WAIT(new_client, accept_client, (call) == 0, want("CONNECT_CALLS CONNECT_NS"))

void run_checks(void)
{
    new_client();
    CHECK(FAILS(ENOENT, connect(client, address, sizeof path)), want("CONNECT_CALLS CONNECT_NS"));
    CHECK(FAILS(EINVAL, accept(client, NULL, NULL)), want("ACCEPT_CALLS ACCEPT_NS"));

    listener = socket(AF_UNIX, SOCK_STREAM, 0);
    REQUIRE(bind(listener, address, sizeof path) == 0 && listen(listener, 0) == 0);
    CHECK_ACCEPT(CALL(accept, listener, NULL, NULL));
    CHECK_ACCEPT(CALL(accept4, listener, NULL, NULL, SOCK_CLOEXEC));
    CHECK_ACCEPT(CALL(syscall, SYS_accept, listener, NULL, NULL));
    CHECK_ACCEPT(CALL(syscall, SYS_accept4, listener, NULL, NULL, 0L));

    new_client();
    connect_client();
    CHECK_CONNECT(CALL(connect, client, address, sizeof path));
    CHECK_CONNECT(CALL(syscall, SYS_connect, client, address, sizeof path));
}
