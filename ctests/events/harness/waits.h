/* Waits of known length, most of them ended by a partner thread.
 *
 * The partner starts its stopwatch once it has seen the checking thread wait, and stops it before
 * it ends the wait. However busy the machine is, the true wait lies between that and the time that
 * the checking thread measures around its call. */
#ifndef WAITS_H
#define WAITS_H
#include <stdbool.h>
#include <time.h>

enum partner_role {
    AWAIT_SLEEPER, /* release once the checking thread has slept for a while */
    AWAIT_SPINNER, /* release once it has spun for a while */
    OUTLAST_CHECK, /* release after the check */
};

/* Starts the partner for the next check, and returns once it has run `take`, if there is one. */
void start_partner(enum partner_role role, void (*take)(void), void (*release)(void));

#define CHECK_WAIT(take, release, ...) \
    (start_partner(AWAIT_SLEEPER, take, release), CHECK(__VA_ARGS__))
#define CHECK_SPIN(take, release, ...) \
    (start_partner(AWAIT_SPINNER, take, release), CHECK(__VA_ARGS__))
#define CHECK_HELD(take, release, ...) \
    (start_partner(OUTLAST_CHECK, take, release), CHECK(__VA_ARGS__))

/* A release that sends the checking thread SIGUSR1, whose handler does not restart calls. */
void interrupt(void);

/* Returns this pass's length of wait, and records it as the known wait of the current check. */
struct timespec *known_timeout(void);

/* Absolute times on `clock`: one that no test reaches, and one that comes at once. */
const struct timespec *distant(clockid_t clock);
const struct timespec *imminent(clockid_t clock);

/* For check.c. partner_end returns whether there was a partner. */
void prepare_waits(long long length);
void partner_begin(void);
bool partner_end(long long *known_wait);

#endif
