## Tests that compare the counts with an independent source.

test_scripts += ctests/oracle/real_programs.sh
EXTRA_DIST += ctests/oracle/counters.py ctests/oracle/expected.py ctests/oracle/loopback.py \
	ctests/oracle/real_programs.py ctests/oracle/system_calls.py ctests/oracle/workloads.py

check_LTLIBRARIES += ctests/oracle/preloaded_counter.la
ctests_oracle_preloaded_counter_la_LDFLAGS = $(TEST_LIBRARY_FLAGS)
ctests_oracle_preloaded_counter_la_LIBADD = $(LDADD)

if HAVE_CXX
check_PROGRAMS += ctests/oracle/streams
ctests_oracle_streams_SOURCES = ctests/oracle/streams.cpp
ctests_oracle_streams_LDADD =
endif

if HAVE_FORTRAN
check_PROGRAMS += ctests/oracle/records
ctests_oracle_records_SOURCES = ctests/oracle/records.f90
ctests_oracle_records_LDADD =
endif
