dnl IOSYNC_PAPI_SOURCE sets PAPI_SOURCE to a PAPI 7.x tree or tarball, and PAPI_COMPONENTS.
AC_DEFUN([IOSYNC_PAPI_SOURCE], [
AC_ARG_WITH([papi-source],
    [AS_HELP_STRING([--with-papi-source=DIR|TARBALL],
        [the PAPI 7.x source to build; it is copied, never changed
         @<:@default: the newest that scripts/setup fetched@:>@])],
    [PAPI_SOURCE=$withval],
    [PAPI_SOURCE=`ls "$srcdir"/downloads/papi*.tar.* 2>/dev/null | sort -V | tail -n 1`])
AC_ARG_WITH([papi-components],
    [AS_HELP_STRING([--with-papi-components=NAMES],
        [PAPI components to build beside perf_event, net and iosync, separated by spaces])])
AS_CASE([$with_papi_components], [yes|no], [with_papi_components=])
AC_SUBST([PAPI_COMPONENTS], ["net iosync $with_papi_components"])

dnl PAPI's configure asks uname for the processor, and runs programs to learn the rest.
AS_IF([test "$cross_compiling" = yes], [
    PAPI_HOST_FLAGS="--host=$host_alias --with-arch=$host_cpu --with-ffsll --with-perf-events"
    PAPI_HOST_FLAGS="$PAPI_HOST_FLAGS --with-tls=__thread --with-walltimer=clock_realtime"
    PAPI_HOST_FLAGS="$PAPI_HOST_FLAGS --with-virtualtimer=clock_thread_cputime_id"
    AS_CASE([$host_cpu], [aarch64], [iosync_cpu=arm], [iosync_cpu=x86])
    PAPI_HOST_FLAGS="$PAPI_HOST_FLAGS --with-CPU=$iosync_cpu"])
AC_SUBST([PAPI_HOST_FLAGS])

AC_MSG_CHECKING([for PAPI's source])
AS_IF([test -z "$PAPI_SOURCE"],
    [AC_MSG_ERROR([none found: run scripts/setup, or pass --with-papi-source=DIR|TARBALL])])
AS_IF([test ! -e "$PAPI_SOURCE"],
    [AC_MSG_ERROR([$PAPI_SOURCE does not exist: --with-papi-source takes a directory or a tarball])])
PAPI_SOURCE=`realpath "$PAPI_SOURCE"`
iosync_papi_version=`"$srcdir/scripts/papi-version" "$PAPI_SOURCE"` ||
    AC_MSG_ERROR([cannot build PAPI from $PAPI_SOURCE])
AC_MSG_RESULT([$iosync_papi_version in $PAPI_SOURCE])
AC_SUBST([PAPI_SOURCE])])
