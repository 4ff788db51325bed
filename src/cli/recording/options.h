/* The options of the subcommands that make a recording. */
#ifndef CLI_RECORDING_OPTIONS_H
#define CLI_RECORDING_OPTIONS_H

#include "cli/run/options.h"

struct record_options {
    struct run_options run;
    uint64_t threshold_nsec;
    uint64_t timeline_bytes;
    bool takes_every_stack;
};

/* A child parser for -o, --threshold and the like, whose input is a struct record_options. */
extern const struct argp recording_parser;

#endif
