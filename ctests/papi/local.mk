## The component's contract with PAPI and its users.

test_programs += ctests/papi/enumeration ctests/papi/lazy_binding ctests/papi/names \
	ctests/papi/process ctests/papi/restart

test_programs += ctests/papi/companions ctests/papi/operations
ctests_papi_companions_LDADD = $(MODEL_LDADD)
ctests_papi_operations_LDADD = $(MODEL_LDADD)

## With the archive, PAPI's calls and the program's go through the same GOT.
test_programs += ctests/papi/companions_with_archive
ctests_papi_companions_with_archive_SOURCES = ctests/papi/companions.c
ctests_papi_companions_with_archive_LDADD = ctests/events/libmodel.la $(STAGE_LIBS) \
	-l:libpapi.a -ldl

test_scripts += ctests/papi/linking.sh ctests/papi/system_calls.sh ctests/papi/tools.sh \
	ctests/papi/unusable_runtime.sh
check_PROGRAMS += ctests/papi/transfers
EXTRA_DIST += ctests/papi/measured.c ctests/papi/measurer.c
