# Turns automake's test-suite.log into "N passed, N failed".
/^# (PASS|XFAIL):/ { passed += $3 }
/^# (FAIL|XPASS|ERROR):/ { failed += $3 }
/^# SKIP:/ { skipped += $3 }
/^\.\. contents::/ { exit }
END { print passed " passed, " failed " failed" (skipped ? ", " skipped " skipped" : "") }
