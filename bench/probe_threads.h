/* Where the probe's threads run, and the threads that only have to exist. */
#ifndef BENCH_PROBE_THREADS_H
#define BENCH_PROBE_THREADS_H

/* Pins the caller to one of the CPUs it may use; successive numbers get different CPUs. */
void pin_thread(int number);

/* Returns once each new thread has made one write, so that a tool keeps counters for it. */
void start_idle_threads(int count);

/* Makes the caller wait some milliseconds for a mutex, for a tool that records long waits only. */
void wait_for_a_mutex(void);

#endif
