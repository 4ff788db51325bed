## Tests of what tools ask of PAPI: overflow, profiles, options, their call sequences, static links.

noinst_HEADERS += ctests/tools/sampling.h
test_programs += ctests/tools/options ctests/tools/overflow_counts ctests/tools/overflow_handlers \
	ctests/tools/overflow_locks ctests/tools/overflow_setup ctests/tools/profil

test_scripts += ctests/tools/high_level.sh ctests/tools/hpctoolkit.sh ctests/tools/static_links.sh \
	ctests/tools/static_values.sh ctests/tools/tau.sh
check_PROGRAMS += ctests/tools/hl_threads
EXTRA_DIST += ctests/tools/common.sh ctests/tools/disabled_reason.c ctests/tools/hpcrun_replay.c \
	ctests/tools/hpcrun_sampled.c ctests/tools/static_lookup.c ctests/tools/tau_replay.c
