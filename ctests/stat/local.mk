## Tests of iosync stat, iosync list and iosync.h.

test_scripts += \
	ctests/stat/citizen.sh ctests/stat/company.sh ctests/stat/confinement.sh \
	ctests/stat/control.sh ctests/stat/coverage.sh ctests/stat/descriptors.sh \
	ctests/stat/coz.sh ctests/stat/crowds.sh ctests/stat/endings.sh ctests/stat/following.sh \
	ctests/stat/formats.sh ctests/stat/header.sh ctests/stat/help.sh ctests/stat/kernel_events.sh \
	ctests/stat/mpi.sh ctests/stat/output_names.sh ctests/stat/phases.sh \
	ctests/stat/sanitized.sh ctests/stat/scribbling.sh ctests/stat/signals.sh \
	ctests/stat/terminal.sh ctests/stat/unmeasurable.sh ctests/stat/users.sh
EXTRA_DIST += ctests/stat/annotated.c ctests/stat/common.sh ctests/stat/ranks.c \
	ctests/stat/signals.py ctests/stat/terminal.py

check_PROGRAMS += ctests/stat/launcher ctests/stat/scribbler ctests/stat/steps ctests/stat/with_papi
ctests_stat_launcher_LDADD =
ctests_stat_scribbler_LDADD =
ctests_stat_steps_LDADD =
