/* The probe's use of PAPI, the same for iosync and for appio. */
#ifndef BENCH_COUNTING_H
#define BENCH_COUNTING_H

#include "probe.h"

enum { MOST_EVENTS = 512 };

/* Ends the run unless `status` is PAPI_OK. */
void require_papi(int status, const char *what);

void initialize_papi(void);

/* A stopped set that holds the request's events, with its overflow threshold. */
int create_event_set(const struct request *request);

/* The same set, running; PAPI_NULL if the request has no events. */
int start_counting(const struct request *request);

/* The value of a running set's first event; 0 for PAPI_NULL. */
long long first_count(int set);

/* How often the overflow handler has run on this thread. */
long long overflows_seen(void);

/* Prints the component's event names, one a line. */
void list_events(const char *component);

#endif
