/* Parses the options of a recording. */
#include "cli/recording/options.h"

#include "cli/messages.h"
#include "cli/output_path.h"
#include "cli/recording/debug_files.h"
#include "format/clock.h"

#include <unwind.h>

#define NO_THRESHOLD UINT64_MAX

enum { DEFAULT_TIMELINE_BYTES = 64 << 20 };
enum { OPTION_THRESHOLD = 0x300, OPTION_EVERY_CALL, OPTION_MAX_SIZE, OPTION_DEBUG_DIR };

static _Unwind_Reason_Code count_frame(struct _Unwind_Context *context, void *frames)
{
    (void)context;
    ++*(uint64_t *)frames;
    return _URC_NO_REASON;
}

/* A call is slow if unwinding a typical stack for it would add at most 2%. */
static uint64_t calibrate_threshold(void)
{
    enum { TYPICAL_FRAMES = 20, FACTOR = 50, ATTEMPTS = 5, LOWEST = 20000, HIGHEST = 500000 };
    uint64_t best = HIGHEST;
    for (int i = 0; i < ATTEMPTS; i++) {
        uint64_t frames = 1;
        uint64_t start = monotonic_nsec();
        _Unwind_Backtrace(count_frame, &frames);
        uint64_t threshold = (monotonic_nsec() - start) * TYPICAL_FRAMES * FACTOR / frames;
        best = MIN(best, threshold);
    }
    return MAX(best, LOWEST);
}

static error_t parse_option(int key, char *argument, struct argp_state *state)
{
    struct record_options *options = state->input;
    switch (key) {
    case ARGP_KEY_INIT:
        options->run.output = "iosync.data";
        options->timeline_bytes = DEFAULT_TIMELINE_BYTES;
        options->threshold_nsec = NO_THRESHOLD;
        return 0;
    case ARGP_KEY_SUCCESS:
        if (options->threshold_nsec == NO_THRESHOLD)
            options->threshold_nsec = calibrate_threshold();
        return 0;
    case 'o':
        if (is_stream_name(argument))
            fail(EXIT_USAGE, "cannot record to '%s': it is not a regular file", argument);
        options->run.output = argument;
        return 0;
    case OPTION_THRESHOLD:
        options->threshold_nsec = parse_time("--threshold", argument, NSEC_PER_USEC);
        return 0;
    case OPTION_EVERY_CALL:
        options->takes_every_stack = true;
        return 0;
    case OPTION_MAX_SIZE:
        options->timeline_bytes = parse_size("--max-size", argument);
        return 0;
    case OPTION_DEBUG_DIR:
        if (!g_file_test(argument, G_FILE_TEST_IS_DIR) || strchr(argument, ':'))
            fail(EXIT_USAGE, "--debug-dir cannot be '%s': name a folder with no ':' in it",
                 argument);
        debug_files_add_folder(argument);
        return 0;
    default:
        return ARGP_ERR_UNKNOWN;
    }
}

static const struct argp_option recording_options[] = {
    { "output", 'o', "FILE", 0,
      "Record to FILE, not to iosync.data. In it, %r is the MPI rank, %h the host and %p the "
      "program's process id",
      0 },
    { "threshold", OPTION_THRESHOLD, "US", 0, "Put calls that take this long on the timeline", 0 },
    { "every-call", OPTION_EVERY_CALL, NULL, 0, "Make call paths exact, whatever it costs", 0 },
    { "max-size", OPTION_MAX_SIZE, "SIZE", 0, "Cap the timeline (64M). Totals stay exact", 0 },
    { "debug-dir", OPTION_DEBUG_DIR, "DIR", 0, "Also look for separate debug files here", 0 },
    { 0 },
};

const struct argp recording_parser = { .options = recording_options, .parser = parse_option };
