## Tests of iosync whatif. None asserts how long anything may take.

dist_man_MANS += man/iosync-whatif.1

check_LTLIBRARIES += ctests/whatif/libcontrols.la
ctests_whatif_libcontrols_la_SOURCES = ctests/whatif/controls.c ctests/whatif/controls.h
ctests_whatif_libcontrols_la_LIBADD = src/libformat.la -ldl

test_programs += ctests/whatif/schedules ctests/whatif/globs ctests/whatif/waking \
	ctests/whatif/timeouts ctests/whatif/descendants ctests/whatif/gains
check_PROGRAMS += ctests/whatif/subject ctests/whatif/orphan ctests/whatif/without_perf
ctests_whatif_schedules_LDADD =
ctests_whatif_globs_LDADD =
ctests_whatif_without_perf_LDADD =
ctests_whatif_waking_LDADD = ctests/whatif/libcontrols.la
ctests_whatif_timeouts_LDADD = ctests/whatif/libcontrols.la
ctests_whatif_descendants_LDADD = ctests/whatif/libcontrols.la
ctests_whatif_gains_LDADD = ctests/whatif/libcontrols.la
ctests_whatif_orphan_LDADD = ctests/whatif/libcontrols.la
ctests_whatif_subject_LDADD = ctests/whatif/libcontrols.la
ctests_whatif_subject_CFLAGS = $(AM_CFLAGS) -g

test_scripts += ctests/whatif/choosing.sh ctests/whatif/forbidden.sh ctests/whatif/killed.sh \
	ctests/whatif/merging.sh ctests/whatif/progress.sh ctests/whatif/targets.sh \
	ctests/whatif/unchanged.sh
EXTRA_DIST += ctests/whatif/common.sh
