## Tests of iosync report and diff.

test_scripts += ctests/report/diff.sh ctests/report/event_names.sh ctests/report/findings.sh \
	ctests/report/formats.sh ctests/report/merging.sh ctests/report/names.sh \
	ctests/report/page.sh ctests/report/reading.sh ctests/report/recorded.sh \
	ctests/report/scale.sh ctests/report/whatif.sh
EXTRA_DIST += ctests/report/example.sql ctests/report/experiments.sql ctests/report/fixture.sh \
	ctests/report/large.sql ctests/report/names.sql ctests/report/page_checks.js
