/* Uses all of iosync.h, or with USE_COZ of coz.h, in what C89 and C++ have in common. */
#ifdef USE_COZ
#include <coz.h>
#define IOSYNC_PROGRESS COZ_PROGRESS_NAMED
#define IOSYNC_BEGIN COZ_BEGIN
#define IOSYNC_END COZ_END
#else
#include <iosync.h>
#endif

#include <errno.h>
#include <poll.h>

int main(void)
{
    int round;
    errno = EDOM;
#ifndef USE_COZ
    iosync_pause(IOSYNC_THREAD);
    iosync_resume(IOSYNC_THREAD);
    iosync_mark("rounds");
#endif
    for (round = 0; round < 5; round++) {
        IOSYNC_BEGIN("request");
        poll((struct pollfd *)0, 0, 10);
        IOSYNC_END("request");
        IOSYNC_PROGRESS("step");
        IOSYNC_PROGRESS("step");
    }
    return errno != EDOM;
}
