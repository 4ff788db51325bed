/* Lists the wrappers for the binding, and checks their signatures against libc's headers. */
#include "wrap/real.h"

#include <dlfcn.h>
#include <mntent.h>
#include <mqueue.h>
#include <search.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <sys/fanotify.h>
#include <sys/file.h>
#include <sys/inotify.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/signalfd.h>
#include <sys/timerfd.h>
#include <sys/xattr.h>

const struct wrapped_call wrapped_calls[CALL_COUNT] = {
#define EACH_CALL(id, name, binding, needs, ...) \
    { #name, (any_function *)__wrap_##id, needs, binding },
#include "wrap/each_call.h"
};

/* Their rows differ on purpose: they spell out optional arguments, or return a value for void. */
#define open unchecked_open
#define open64 unchecked_open64
#define openat unchecked_openat
#define openat64 unchecked_openat64
#define fcntl unchecked_fcntl
#define fcntl64 unchecked_fcntl64
#define mq_open unchecked_mq_open
#define clone unchecked_clone
#define syscall unchecked_syscall
#define sync unchecked_sync

/* A declaration that differs from the header's is an error. Old headers have a few types wrong. */
#if __GLIBC_PREREQ(2, 28)
#pragma GCC diagnostic ignored "-Wredundant-decls"
#pragma GCC diagnostic ignored "-Wpedantic"
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wpragmas"
#pragma GCC diagnostic ignored "-Warray-parameter"
#pragma GCC diagnostic ignored "-Wvla-parameter"
#endif
#define EACH_CALL(id, name, binding, needs, type, parameters) extern type(name) parameters;
#include "wrap/each_call.h"
#endif
