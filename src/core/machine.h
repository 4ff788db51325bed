/* Everything that depends on the CPU: system calls, the cycle counter, and additions. */
#ifndef CORE_MACHINE_H
#define CORE_MACHINE_H

#include <stdint.h>
#include <sys/syscall.h>

#define likely(condition) __builtin_expect(!!(condition), 1)
#define unlikely(condition) __builtin_expect(!!(condition), 0)
/* For the counting path, where __builtin_return_address must give the wrapper's caller. */
#define WRAPPER_INLINE static inline __attribute__((always_inline))

/* The runtime's own system calls. Unlike libc's, they leave errno alone (a failure is -errno), are
 * no cancellation points, and pass no interposer. */
#define KERNEL(name, ...) KERNEL_WITH_SIX(SYS_##name, __VA_ARGS__, 0, 0, 0, 0, 0, 0)
#define KERNEL_WITH_SIX(number, a, b, c, d, e, f, ...) \
    kernel_call(number, (long)(a), (long)(b), (long)(c), (long)(d), (long)(e), (long)(f))

#if defined(__x86_64__)

#define LARGEST_PAGE_SIZE 4096
#define CYCLE_COUNTER_CLOCK_SOURCE "tsc\n"

static inline long kernel_call(long number, long a, long b, long c, long d, long e, long f)
{
    register long r10 __asm__("r10") = d;
    register long r8 __asm__("r8") = e;
    register long r9 __asm__("r9") = f;
    __asm__ volatile("syscall"
                     : "+a"(number)
                     : "D"(a), "S"(b), "d"(c), "r"(r10), "r"(r8), "r"(r9)
                     : "rcx", "r11", "memory");
    return number;
}

WRAPPER_INLINE uint64_t cycle_counter(void)
{
    return __builtin_ia32_rdtsc();
}

/* One instruction, so that a signal handler's counts cannot fall between a load and a store. */
WRAPPER_INLINE void add_to(uint64_t *counter, uint64_t amount)
{
    __asm__("addq %1, %0" : "+m"(*counter) : "er"(amount));
}

/* Defines `name` to call `choose`, and then to jump to the function that it returns. */
#define DEFINE_JUMP(name, choose)                          \
    DEFINE_IN_ASSEMBLY(name, "endbr64\n"                   \
                             "sub $8, %rsp\n"              \
                             ".cfi_adjust_cfa_offset 8\n"  \
                             "call " #choose "\n"          \
                             "add $8, %rsp\n"              \
                             ".cfi_adjust_cfa_offset -8\n" \
                             "jmp *%rax\n")

#elif defined(__aarch64__)

#define LARGEST_PAGE_SIZE 65536
#define CYCLE_COUNTER_CLOCK_SOURCE "arch_sys_counter\n"

static inline long kernel_call(long number, long a, long b, long c, long d, long e, long f)
{
    register long x8 __asm__("x8") = number;
    register long x0 __asm__("x0") = a;
    register long x1 __asm__("x1") = b;
    register long x2 __asm__("x2") = c;
    register long x3 __asm__("x3") = d;
    register long x4 __asm__("x4") = e;
    register long x5 __asm__("x5") = f;
    __asm__ volatile("svc 0"
                     : "+r"(x0)
                     : "r"(x8), "r"(x1), "r"(x2), "r"(x3), "r"(x4), "r"(x5)
                     : "memory");
    return x0;
}

WRAPPER_INLINE uint64_t cycle_counter(void)
{
    uint64_t count;
    __asm__ volatile("isb; mrs %0, cntvct_el0" : "=r"(count));
    return count;
}

WRAPPER_INLINE void add_to(uint64_t *counter, uint64_t amount)
{
    __atomic_fetch_add(counter, amount, __ATOMIC_RELAXED);
}

#define DEFINE_JUMP(name, choose)                           \
    DEFINE_IN_ASSEMBLY(name, "hint 34\n"                    \
                             "str x30, [sp, -16]!\n"        \
                             ".cfi_adjust_cfa_offset 16\n"  \
                             ".cfi_rel_offset x30, 0\n"     \
                             "bl " #choose "\n"             \
                             "ldr x30, [sp], 16\n"          \
                             ".cfi_adjust_cfa_offset -16\n" \
                             ".cfi_restore x30\n"           \
                             "mov x16, x0\n"                \
                             "br x16\n")

#endif

#define DEFINE_IN_ASSEMBLY(name, code)                                                          \
    __asm__(".pushsection .text\n.p2align 4\n.globl " #name "\n.hidden " #name "\n.type " #name \
            ", %function\n" #name ":\n.cfi_startproc\n" code ".cfi_endproc\n.size " #name       \
            ", . - " #name "\n.popsection")

WRAPPER_INLINE uint64_t load_counter(const uint64_t *counter)
{
    return __atomic_load_n(counter, __ATOMIC_RELAXED);
}

#endif
