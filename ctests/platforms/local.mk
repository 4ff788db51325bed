## Tests of what the runtime assumes about glibc, ELF and the CPU, and of what it exports.

test_programs += ctests/platforms/glibc_internals ctests/platforms/machine \
	ctests/platforms/newer_functions
ctests_platforms_glibc_internals_LDADD = -ldl
ctests_platforms_machine_LDADD = src/libformat.la
test_scripts += ctests/platforms/exports.sh
if COMMAND
test_scripts += ctests/platforms/command.sh
endif
check_PROGRAMS += ctests/platforms/support/workload
ctests_platforms_support_workload_LDADD =

EXTRA_DIST += ctests/platforms/check ctests/platforms/fetching.sh ctests/platforms/left_out.txt \
	ctests/platforms/support/stand_ins.c ctests/platforms/with-glibc
EXTRA_DIST += ctests/platforms/check-package debian/changelog debian/control debian/copyright \
	debian/iosync.docs debian/iosync.install debian/libiosync-dev.examples \
	debian/libiosync-dev.install debian/libiosync0.install debian/libiosync0.symbols \
	debian/not-installed debian/rules debian/source
