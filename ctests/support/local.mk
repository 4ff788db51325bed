## Runs every program in test_programs and every script in test_scripts through ctests/run.

check_PROGRAMS += $(test_programs)
TESTS = $(test_programs) $(test_scripts)
TEST_EXTENSIONS = .sh
LOG_COMPILER = ctests/run
SH_LOG_COMPILER = ctests/run

## Those that depend on PAPI's version.
papi_tests = $(filter $(addprefix ctests/,papi/% tools/% install/%),$(test_programs) $(test_scripts))

## Without -rpath, libtool makes no shared object of a library that is not installed.
TEST_LIBRARY_FLAGS = -module -shared -avoid-version -rpath $(STAGE)/lib

noinst_HEADERS += ctests/support/case.h
EXTRA_DIST += $(test_scripts) ctests/README.md ctests/support/case.sh
