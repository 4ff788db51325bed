/* How a value test states its checks.
 *
 * A test defines run_checks(), and check.c's main() runs that in many fresh processes: with all
 * events at once, and then with each event that the checks expect as the only one ever added. */
#ifndef CHECK_H
#define CHECK_H
#include "support/case.h"

#include "entry_points.h"
#include "fixtures.h"
#include "model.h"
#include "waits.h"

void run_checks(void);

/* Or the analyzer would skip a call that opens something, and not the one that closes it. */
#ifdef __clang_analyzer__
#define names_absent_function(code) false
#endif

/* Counts while `condition`, which must hold, is evaluated. The other arguments are calls of the
 * want functions, and every event that they leave out must read 0. */
#define CHECK(condition, ...)          \
    (names_absent_function(#condition) \
         ? (void)0                     \
         : (begin_check(__FILE__, __LINE__), end_check((condition)), __VA_ARGS__, judge_check()))

/* In place of the want functions, for a call that no event counts. */
#define NOTHING ((void)0)

/* Beside the want functions, tells apart the rounds of a loop in failure reports. */
void label_check(long label);

void begin_check(const char *file, int line);
void end_check(bool condition);
void judge_check(void);

#endif
