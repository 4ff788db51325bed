/* POSIX aio transfers go to the thread that collects the result, when it does so. */
#include "harness/check.h"

#include <aio.h>

static struct aiocb request;

static struct aiocb *new_request(int descriptor, size_t size, off_t offset)
{
    request = (struct aiocb){
        .aio_fildes = descriptor, .aio_buf = buffer, .aio_nbytes = size, .aio_offset = offset
    };
    return &request;
}

static void await_request(void)
{
    while (aio_error(&request) == EINPROGRESS)
        usleep(100);
}

static void *submit_write(void *descriptor)
{
    REQUIRE(aio_write(new_request(*(int *)descriptor, 8, 0)) == 0);
    return NULL;
}

#define CHECK_COLLECTED(direction, asked, moved, call)                                             \
    (await_request(),                                                                              \
     CHECK((call) == ((moved) < 0 ? -1 : (moved)), want_transfer(direction, "file", asked, moved), \
           want(direction "_NS:file?")))

void run_checks(void)
{
    int file = open_sample();
    struct aiocb *list = &request;
    CHECK(aio_read(new_request(file, 5, 0)) == 0, NOTHING);
    CHECK_COLLECTED("READ", 5, 5, CALL(aio_return, &request));
    CHECK(aio_write(new_request(file, 6, 0)) == 0, NOTHING);
    CHECK_COLLECTED("WRITE", 6, 6, CALL(aio_return64, (struct aiocb64 *)&request));

    REQUIRE(aio_read(new_request(file, 9, SAMPLE_SIZE - 2)) == 0);
    CHECK_COLLECTED("READ", 9, 2, aio_return(&request));
    REQUIRE(aio_read(new_request(file, 9, SAMPLE_SIZE)) == 0);
    CHECK_COLLECTED("READ", 9, 0, aio_return(&request));
    REQUIRE(aio_write(new_request(open("sample", O_RDONLY), 9, 0)) == 0);
    CHECK_COLLECTED("WRITE", 9, -EBADF, aio_return(&request));

    new_request(file, 7, 0)->aio_lio_opcode = LIO_WRITE;
    REQUIRE(lio_listio(LIO_WAIT, &list, 1, NULL) == 0);
    CHECK_COLLECTED("WRITE", 7, 7, aio_return(&request));

    pthread_t submitter;
    REQUIRE(pthread_create(&submitter, NULL, submit_write, &file) == 0);
    REQUIRE(pthread_join(submitter, NULL) == 0);
    CHECK_COLLECTED("WRITE", 8, 8, aio_return(&request));

    /* A synchronisation is no transfer, whatever size its request names. */
    REQUIRE(aio_fsync(O_DSYNC, new_request(file, 9, 0)) == 0);
    await_request();
    CHECK(aio_return(&request) == 0, want("FSYNC_CALLS? FSYNC_NS?"));
}
