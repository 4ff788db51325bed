## Declares the variables that the fragments add to, and includes the fragments.

ACLOCAL_AMFLAGS = -I m4

## Defaults suit a program that uses the staged PAPI. The product sets flags of its own.
AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/include -I$(srcdir)/src -I$(srcdir)/ctests \
	-isystem $(STAGE)/include
AM_CFLAGS = -std=gnu11 -pthread -Wall -Wextra
AM_CXXFLAGS = -std=gnu++17 -pthread -Wall -Wextra
AM_FCFLAGS = -I$(STAGE)/include
LDADD = $(STAGE_LIBS) -lpapi -ldl
ARFLAGS = cr

bin_PROGRAMS =
lib_LIBRARIES =
lib_LTLIBRARIES =
include_HEADERS =
dist_man_MANS =
man_MANS =
noinst_HEADERS =
noinst_LIBRARIES =
noinst_LTLIBRARIES =
noinst_PROGRAMS =
check_DATA =
check_LTLIBRARIES =
check_PROGRAMS =
test_programs =
test_scripts =
BUILT_SOURCES =
CLEANFILES =
EXTRA_DIST = LICENSE $(wildcard $(srcdir)/*.md) docs scripts
EXTRA_LTLIBRARIES =
EXTRA_PROGRAMS =

include build-aux/private-papi.mk
include build-aux/pkg-config.mk
include build-aux/stage.mk
include src/local.mk
include ctests/support/local.mk
include ctests/events/local.mk
include ctests/papi/local.mk
include ctests/faults/local.mk
include ctests/oracle/local.mk
include ctests/tools/local.mk
include ctests/stress/local.mk
include ctests/install/local.mk
include ctests/docs/local.mk
include ctests/platforms/local.mk
include bench/local.mk
include bench/whatif/local.mk
include examples/local.mk
include examples/recipes/local.mk
if COMMAND
include src/cli/local.mk
include ctests/stat/local.mk
include ctests/record/local.mk
include ctests/report/local.mk
include ctests/whatif/local.mk
endif

## scripts/lint reads every file with these flags, so they reach every header in the project.
LINT_CPPFLAGS = $(DEFS) $(AM_CPPFLAGS) $(COMMAND_CFLAGS) -I$(srcdir)/components/iosync \
	-I$(abs_builddir) -I$(abs_builddir)/src -I$(abs_builddir)/src/bind \
	-idirafter $(abs_builddir)/$(papi_src) -idirafter $(abs_builddir)/$(papi_src)/testlib \
	-DOSLOCK='"linux-lock.h"' -DOSCONTEXT='"linux-context.h"' -DPAPI_NUM_COMP=3 \
	-DIOSYNC_LIBDIR='"$(libdir)"'
