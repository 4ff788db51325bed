dnl IOSYNC_COMMAND finds the libraries of the iosync command, unless it is disabled.
AC_DEFUN([IOSYNC_COMMAND], [
AC_REQUIRE([PKG_PROG_PKG_CONFIG])
AC_ARG_ENABLE([command],
    [AS_HELP_STRING([--disable-command],
        [build only the runtime and PAPI with the component, which need no library but libc])])
AM_CONDITIONAL([COMMAND], [test "$enable_command" != no])
AS_IF([test "$enable_command" != no], [
    iosync_advice="run scripts/setup, install the development packages of GLib, jansson, elfutils,
SQLite and libpfm4, or pass --disable-command"
    PKG_CHECK_MODULES([COMMAND], [glib-2.0 >= 2.68 jansson libdw libelf sqlite3], [],
        [AC_MSG_ERROR([$COMMAND_PKG_ERRORS
The command's libraries are missing: $iosync_advice])])
    dnl Their headers are not ours to be warned about.
    COMMAND_CFLAGS=`echo " $COMMAND_CFLAGS" | sed 's/ -I/ -isystem /g'`
    dnl GLib then warns of any function that is newer than the version asked for above.
    COMMAND_CFLAGS="$COMMAND_CFLAGS -DGLIB_VERSION_MIN_REQUIRED=GLIB_VERSION_2_68"
    COMMAND_CFLAGS="$COMMAND_CFLAGS -DGLIB_VERSION_MAX_ALLOWED=GLIB_VERSION_2_68"
    AC_CHECK_LIB([pfm], [pfm_initialize], [AC_SUBST([PFM_LIBS], [-lpfm])],
        [AC_MSG_ERROR([libpfm4 is missing: $iosync_advice])])])])
