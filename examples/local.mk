## Example programs, which the tests in ctests/install run.

check_PROGRAMS += examples/journal

if HAVE_CXX
check_PROGRAMS += examples/streams
examples_streams_SOURCES = examples/streams.cpp
endif

if HAVE_FORTRAN
check_PROGRAMS += examples/checkpoint
examples_checkpoint_SOURCES = examples/checkpoint.F90
endif
