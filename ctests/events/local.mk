## The value of every event, through every entry point.

check_LTLIBRARIES += ctests/events/libmodel.la ctests/events/libcheck.la
ctests_events_libmodel_la_SOURCES = \
	ctests/events/harness/catalogue.c ctests/events/harness/catalogue.h \
	ctests/events/harness/model.c ctests/events/harness/model.h \
	ctests/events/harness/random_calls.c ctests/events/harness/random_calls.h
ctests_events_libcheck_la_SOURCES = \
	ctests/events/harness/check.c ctests/events/harness/check.h \
	ctests/events/harness/entry_points.c ctests/events/harness/entry_points.h \
	ctests/events/harness/fixtures.c ctests/events/harness/fixtures.h \
	ctests/events/harness/waits.c ctests/events/harness/waits.h

MODEL_LDADD = ctests/events/libmodel.la $(LDADD)
CHECK_LDADD = ctests/events/libcheck.la $(MODEL_LDADD)

test_programs += ctests/events/asynchronous
ctests_events_asynchronous_LDADD = $(CHECK_LDADD)
test_programs += ctests/events/children
ctests_events_children_LDADD = $(CHECK_LDADD)
test_programs += ctests/events/conditions
ctests_events_conditions_LDADD = $(CHECK_LDADD)
test_programs += ctests/events/connections
ctests_events_connections_LDADD = $(CHECK_LDADD)
test_programs += ctests/events/copies
ctests_events_copies_LDADD = $(CHECK_LDADD)
test_programs += ctests/events/descriptor_kinds
ctests_events_descriptor_kinds_LDADD = $(CHECK_LDADD)
test_programs += ctests/events/descriptors
ctests_events_descriptors_LDADD = $(CHECK_LDADD)
test_programs += ctests/events/files
ctests_events_files_LDADD = $(CHECK_LDADD)
test_programs += ctests/events/idling
ctests_events_idling_LDADD = $(CHECK_LDADD)
test_programs += ctests/events/locks
ctests_events_locks_LDADD = $(CHECK_LDADD)
test_programs += ctests/events/metadata
ctests_events_metadata_LDADD = $(CHECK_LDADD)
test_programs += ctests/events/mutexes
ctests_events_mutexes_LDADD = $(CHECK_LDADD)
test_programs += ctests/events/opening
ctests_events_opening_LDADD = $(CHECK_LDADD)
test_programs += ctests/events/progress
ctests_events_progress_LDADD = $(CHECK_LDADD)
test_programs += ctests/events/readiness
ctests_events_readiness_LDADD = $(CHECK_LDADD)
test_programs += ctests/events/reads
ctests_events_reads_LDADD = $(CHECK_LDADD)
test_programs += ctests/events/rendezvous
ctests_events_rendezvous_LDADD = $(CHECK_LDADD)
test_programs += ctests/events/slow_calls
ctests_events_slow_calls_LDADD = $(CHECK_LDADD)
test_programs += ctests/events/sockets
ctests_events_sockets_LDADD = $(CHECK_LDADD)
test_programs += ctests/events/stdio_calls
ctests_events_stdio_calls_LDADD = $(CHECK_LDADD)
test_programs += ctests/events/stdio_transfers
ctests_events_stdio_transfers_LDADD = $(CHECK_LDADD)
test_programs += ctests/events/threads
ctests_events_threads_LDADD = $(CHECK_LDADD)
test_programs += ctests/events/writes
ctests_events_writes_LDADD = $(CHECK_LDADD)

## The compiler must not turn one stdio call into another.
ctests_events_stdio_calls_CFLAGS = $(AM_CFLAGS) -fno-builtin -fno-inline -U_FORTIFY_SOURCE

test_programs += ctests/events/microseconds ctests/events/random_sequences
ctests_events_random_sequences_LDADD = $(MODEL_LDADD)

test_scripts += ctests/events/coverage.sh ctests/events/variants.sh
check_PROGRAMS += ctests/events/wrapped_symbols
ctests_events_wrapped_symbols_LDADD = $(MODEL_LDADD)
EXTRA_DIST += ctests/events/harness/inventory.sh ctests/events/left_out.txt \
	ctests/events/variants.awk
