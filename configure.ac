dnl Checks the machine, and finds the compilers, the libraries and PAPI's source.
AC_PREREQ([2.69])
AC_INIT([iosync], [0.1.0])
AC_CONFIG_SRCDIR([iosync.pc.in])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIR([m4])
AC_CANONICAL_HOST

dnl PAPI's own build needs GNU make, so this one may use it too.
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects nostdinc tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
IOSYNC_CHECK_PLATFORM
IOSYNC_PAPI_SOURCE
for iosync_path in "$ac_pwd" "$prefix" "$libdir" "$PAPI_SOURCE"; do
    AS_CASE([$iosync_path], [*' '*],
        [AC_MSG_ERROR([PAPI's makefiles cannot handle a space in "$iosync_path": use another path])])
done

AM_PROG_AS
AM_PROG_AR

dnl Only tests, examples and PAPI's Fortran wrappers use the other compilers.
AC_PROG_CXX
AC_LANG_PUSH([C++])
AC_LINK_IFELSE([AC_LANG_PROGRAM([[#include <string>]])], [], [CXX=no])
AC_LANG_POP([C++])
AC_PROG_FC
AC_CHECK_PROGS([CLANG], [clang])
AM_CONDITIONAL([HAVE_CXX], [test "$CXX" != no])
AM_CONDITIONAL([HAVE_FORTRAN], [test -n "$FC" && test "$FC" != no])
AM_CONDITIONAL([HAVE_CLANG], [test -n "$CLANG"])

AC_CHECK_TOOL([OBJCOPY], [objcopy])
LT_INIT([disable-static])
IOSYNC_STRICT_CFLAGS

IOSYNC_COMMAND

dnl Automake allows linker flags in LDADD only when configure substitutes them.
AC_SUBST([STAGE_LIBS], ['-L$(STAGE)/lib -Wl,--enable-new-dtags,-rpath,$(STAGE)/lib'])

AC_CONFIG_FILES([Makefile])
AC_CONFIG_FILES([ctests/run:ctests/support/run.in], [chmod +x ctests/run])
AC_OUTPUT
