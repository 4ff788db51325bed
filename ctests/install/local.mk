## Tests of configuring, installing and using the installed files.

test_scripts += \
	ctests/install/configure_refusals.sh \
	ctests/install/demo_agrees_with_strace.sh \
	ctests/install/destdir.sh \
	ctests/install/fetch_papi.sh \
	ctests/install/fresh_install.sh \
	ctests/install/include_direction.sh \
	ctests/install/install_packages.sh \
	ctests/install/library_path.sh \
	ctests/install/site_papi.sh

if HAVE_CXX
test_scripts += ctests/install/cxx_example.sh
endif
if HAVE_FORTRAN
test_scripts += ctests/install/fortran_example.sh
endif

EXTRA_DIST += ctests/install/common.sh ctests/install/probe.c
