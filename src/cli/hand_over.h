/* The command is linked three times, so that a short run loads only the libraries that it needs:
 *
 *   bin/iosync    stat and list
 *   iosync-full   every subcommand, with libdw and SQLite
 *   iosync-pfm    the same with libpfm4, whose tables take longer to relocate than all the rest */
#ifndef CLI_HAND_OVER_H
#define CLI_HAND_OVER_H

/* Starts again, with the same arguments, as that program in LIBDIR/iosync. */
_Noreturn void hand_over(const char *program);

#endif
