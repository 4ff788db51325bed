/* PROGRESS_VISITS counts the passes through every progress point. */
#include "harness/check.h"

#include <iosync.h>
#include <search.h>

static bool serve(int requests)
{
    for (int i = 0; i < requests; i++)
        IOSYNC_PROGRESS("request");
    IOSYNC_PROGRESS("batch");
    return true;
}

static int compare(const void *left, const void *right)
{
    return strcmp(left, right);
}

void run_checks(void)
{
    CHECK(serve(0), want("PROGRESS_VISITS"));
    serve(7);
    CHECK(serve(1000), want("PROGRESS_VISITS=1001"));

    /* iosync.h greets the runtime through lfind, which must still search. */
    const char names[2][4] = { "one", "two" };
    size_t count = 2;
    CHECK(CALL(lfind, "two", names, &count, sizeof *names, compare) == names[1], NOTHING);
}
