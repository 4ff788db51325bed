/* An idle process beside the program. A signal says who sent it but not to whom, so this tells:
 * one that reached the witness too was not sent to iosync alone. */
#ifndef CLI_RUN_WITNESS_H
#define CLI_RUN_WITNESS_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

struct witness {
    pid_t id; /* 0 if there is none */
    int channel;
    bool is_apart; /* from iosync's process group */
};

/* The witness reads these from its standard input, and answers each there with a bool. */
struct witness_question {
    uint64_t since; /* as from monotonic_nsec */
    int32_t signal;
    int32_t group; /* to be in from now on, as for setpgid */
};

struct witness witness_start(char **command);
void witness_dismiss(struct witness *witness);

/* Keeps it in iosync's process group while the program is, and out of it otherwise. */
void witness_follow(struct witness *witness, pid_t program);

/* Whether the signal has reached it since that time, and since it was last asked about it. */
bool witness_saw(struct witness *witness, int signal, uint64_t since);

#endif
