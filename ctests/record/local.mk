## Tests of iosync record.

test_scripts += ctests/record/call_paths.sh ctests/record/crowds.sh ctests/record/debug_files.sh \
	ctests/record/files.sh ctests/record/locks.sh ctests/record/mishaps.sh ctests/record/mpi.sh \
	ctests/record/names.sh ctests/record/planted.sh ctests/record/strace.sh ctests/record/sums.sh \
	ctests/record/queries.sh ctests/record/timeline.sh ctests/record/version_1.sh

check_PROGRAMS += ctests/record/workload
ctests_record_workload_SOURCES = \
	ctests/record/programs/contend.h ctests/record/programs/crowds.c \
	ctests/record/programs/files.c ctests/record/programs/locks.c \
	ctests/record/programs/mishaps.c ctests/record/programs/paths.c \
	ctests/record/programs/workload.c ctests/record/programs/workload.h
## The tests name its lines.
ctests_record_workload_CFLAGS = $(AM_CFLAGS) -g
ctests_record_workload_LDFLAGS = -rdynamic
ctests_record_workload_LDADD = -ldl

EXTRA_DIST += ctests/record/common.sh ctests/record/programs/planted.c \
	ctests/record/programs/planted.cpp ctests/record/programs/planted.f90 \
	ctests/record/programs/plugin.c ctests/record/version_1.iosync.gz
