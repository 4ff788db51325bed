/* Everything that depends on the CPU: system calls, the cycle counter, and additions. */
#ifndef FORMAT_MACHINE_H
#define FORMAT_MACHINE_H

#include <stdbool.h>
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
#define RETURN_ADDRESS_ENDS_FRAME true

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

/* Defines `name` to call the function that before(return address) returns, and then to return its
 * result to the address that after(result) returns. Nothing on the stack need survive that call. */
#define DEFINE_STACKLESS_WRAPPER(name, before, after)      \
    DEFINE_IN_ASSEMBLY(name, "endbr64\n"                   \
                             "push %rax\n"                 \
                             ".cfi_adjust_cfa_offset 8\n"  \
                             "mov 8(%rsp), %rdi\n"         \
                             "call " #before "\n"          \
                             "call *%rax\n"                \
                             "mov %rax, (%rsp)\n"          \
                             "mov %eax, %edi\n"            \
                             "call " #after "\n"           \
                             "mov %rax, 8(%rsp)\n"         \
                             "pop %rax\n"                  \
                             ".cfi_adjust_cfa_offset -8\n" \
                             "ret\n")

#elif defined(__aarch64__)

#define LARGEST_PAGE_SIZE 65536
#define CYCLE_COUNTER_CLOCK_SOURCE "arch_sys_counter\n"
#define RETURN_ADDRESS_ENDS_FRAME false /* it lies near the bottom */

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

#define DEFINE_STACKLESS_WRAPPER(name, before, after)       \
    DEFINE_IN_ASSEMBLY(name, "hint 34\n"                    \
                             "str x30, [sp, -16]!\n"        \
                             ".cfi_adjust_cfa_offset 16\n"  \
                             ".cfi_rel_offset x30, 0\n"     \
                             "mov x0, x30\n"                \
                             "bl " #before "\n"             \
                             "blr x0\n"                     \
                             "str x0, [sp, 8]\n"            \
                             "bl " #after "\n"              \
                             "mov x30, x0\n"                \
                             ".cfi_restore x30\n"           \
                             "ldr x0, [sp, 8]\n"            \
                             "add sp, sp, 16\n"             \
                             ".cfi_adjust_cfa_offset -16\n" \
                             "ret\n")

#endif

#define DEFINE_IN_ASSEMBLY(name, code)                                                          \
    __asm__(".pushsection .text\n.p2align 4\n.globl " #name "\n.hidden " #name "\n.type " #name \
            ", %function\n" #name ":\n.cfi_startproc\n" code ".cfi_endproc\n.size " #name       \
            ", . - " #name "\n.popsection")

WRAPPER_INLINE uint64_t load_counter(const uint64_t *counter)
{
    return __atomic_load_n(counter, __ATOMIC_RELAXED);
}

/* An atomic maximum, for a word of any size. */
#define RAISE_TO(word, value)                                                              \
    do {                                                                                   \
        __typeof__(*(word)) wanted_ = (value);                                             \
        __typeof__(*(word)) seen_ = __atomic_load_n(word, __ATOMIC_SEQ_CST);               \
        while (seen_ < wanted_ &&                                                          \
               !__atomic_compare_exchange_n(word, &seen_, wanted_, true, __ATOMIC_SEQ_CST, \
                                            __ATOMIC_SEQ_CST))                             \
            continue;                                                                      \
    } while (0)

#endif
