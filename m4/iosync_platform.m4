dnl IOSYNC_CHECK_PLATFORM stops, with the reason, where the runtime could not bind its wrappers.

dnl _IOSYNC_REQUIRE(WHAT, PREPROCESSOR-CONDITION, REASON)
AC_DEFUN([_IOSYNC_REQUIRE], [
AC_MSG_CHECKING([for $1])
AC_COMPILE_IFELSE([AC_LANG_PROGRAM([[#include <limits.h>
#if !($2)
#error unsupported
#endif]])],
    [AC_MSG_RESULT([yes])],
    [AC_MSG_RESULT([no])
     AC_MSG_ERROR([iosync needs $1: $3])])])

AC_DEFUN([IOSYNC_CHECK_PLATFORM], [
_IOSYNC_REQUIRE([Linux], [defined __linux__],
    [it relies on the kernel's system calls and on /proc])
_IOSYNC_REQUIRE([an x86-64 or aarch64 processor], [defined __x86_64__ || defined __aarch64__],
    [it reads the processor's clock and registers, and knows no others])
_IOSYNC_REQUIRE([a 64-bit ABI], [defined __LP64__],
    [it patches 64-bit ELF objects only])
_IOSYNC_REQUIRE([glibc], [defined __GLIBC__ && !defined __UCLIBC__],
    [it binds through glibc's dynamic loader and stdio tables])])
