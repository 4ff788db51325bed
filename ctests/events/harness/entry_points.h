/* Calls into libc by name, both as the linker bound them and through dlsym. */
#ifndef ENTRY_POINTS_H
#define ENTRY_POINTS_H
#include <poll.h>
#include <signal.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <wchar.h>

extern bool look_up_calls;

void *entry_point(const char *name);
void *oldest_entry_point(const char *name);
bool names_absent_function(const char *code);
bool is_exported(const char *name);
void print_called_entry_points(void);

/* Goes through the program's own binding in some passes and through dlsym in the others. */
#define CALL(function, ...)                                                              \
    (look_up_calls && is_exported(#function) ? CALL_AS(function, #function, __VA_ARGS__) \
                                             : (function)(__VA_ARGS__))

/* For a name that a program cannot link to everywhere, but which has the type of `function`. */
#define CALL_AS(function, name, ...) ((__typeof__(function) *)entry_point(name))(__VA_ARGS__)

/* Calls the symbol version that the oldest programs use. */
#define CALL_OLDEST(function, ...) \
    ((__typeof__(function) *)oldest_entry_point(#function))(__VA_ARGS__)

/* glibc declares these only to fortified programs, or no longer at all. */
ssize_t __read_chk(int, void *, size_t, size_t);
ssize_t __pread_chk(int, void *, size_t, off_t, size_t);
ssize_t __pread64_chk(int, void *, size_t, off64_t, size_t);
ssize_t __recv_chk(int, void *, size_t, size_t, int);
ssize_t __recvfrom_chk(int, void *, size_t, size_t, int, struct sockaddr *, socklen_t *);
ssize_t __readlink_chk(const char *, char *, size_t, size_t);
ssize_t __readlinkat_chk(int, const char *, char *, size_t, size_t);
int __open_2(const char *, int);
int __open64_2(const char *, int);
int __openat_2(int, const char *, int);
int __openat64_2(int, const char *, int);
int __mq_open_2(const char *, int);
int __poll_chk(struct pollfd *, nfds_t, int, size_t);
int __ppoll_chk(struct pollfd *, nfds_t, const struct timespec *, const sigset_t *, size_t);
size_t __fread_chk(void *, size_t, size_t, size_t, FILE *);
size_t __fread_unlocked_chk(void *, size_t, size_t, size_t, FILE *);
char *__gets_chk(char *, size_t);
char *__fgets_chk(char *, size_t, int, FILE *);
char *__fgets_unlocked_chk(char *, size_t, int, FILE *);
wchar_t *__fgetws_chk(wchar_t *, size_t, int, FILE *);
wchar_t *__fgetws_unlocked_chk(wchar_t *, size_t, int, FILE *);
int __printf_chk(int, const char *, ...);
int __fprintf_chk(FILE *, int, const char *, ...);
int __dprintf_chk(int, int, const char *, ...);
int __vprintf_chk(int, const char *, va_list);
int __vfprintf_chk(FILE *, int, const char *, va_list);
int __vdprintf_chk(int, int, const char *, va_list);
int __wprintf_chk(int, const wchar_t *, ...);
int __fwprintf_chk(FILE *, int, const wchar_t *, ...);
int __vwprintf_chk(int, const wchar_t *, va_list);
int __vfwprintf_chk(FILE *, int, const wchar_t *, va_list);
int __xstat(int, const char *, struct stat *);
int __fxstat(int, int, struct stat *);
int __fxstatat(int, int, const char *, struct stat *, int);
int __xmknod(int, const char *, mode_t, dev_t *);
int __xmknodat(int, int, const char *, mode_t, dev_t *);
int __sigpause(int, int);

#endif
