dnl IOSYNC_STRICT_CFLAGS sets STRICT_CFLAGS to the product's warnings that this compiler knows.
AC_DEFUN([IOSYNC_STRICT_CFLAGS], [
AC_MSG_CHECKING([for strict warnings])
STRICT_CFLAGS="-Wall -Wextra"
iosync_saved_cflags=$CFLAGS
for iosync_flag in -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wold-style-definition \
    -Wformat=2 -Wundef -Wvla -Wwrite-strings -Wpointer-arith -Wimplicit-fallthrough \
    -Wduplicated-cond -Wlogical-op; do
    CFLAGS="$iosync_saved_cflags -Werror $iosync_flag"
    AC_COMPILE_IFELSE([AC_LANG_SOURCE([[extern int declared;]])],
        [STRICT_CFLAGS="$STRICT_CFLAGS $iosync_flag"])
done
CFLAGS=$iosync_saved_cflags
AC_MSG_RESULT([$STRICT_CFLAGS])
AC_SUBST([STRICT_CFLAGS])])
