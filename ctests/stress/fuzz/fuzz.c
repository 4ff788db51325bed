/* Reads a fuzzer's input, and stands in for the command's fail(). */
#include "stress/fuzz/fuzz.h"

jmp_buf *on_refusal;

uint64_t take_bytes(struct input *input, size_t count)
{
    uint64_t value = 0;
    for (; count > 0 && input->size > 0; count--, input->size--)
        value = value << 8 | *input->data++;
    return value;
}

uint64_t take_number(struct input *input)
{
    enum { SMALL = 128, POWERS = 192, BELOW_POWERS = 240 };
    uint64_t kind = take_bytes(input, 1);
    if (kind < SMALL)
        return kind % 8;
    if (kind < POWERS)
        return (uint64_t)1 << (kind - SMALL);
    if (kind < BELOW_POWERS)
        return (kind & 1 ? UINT64_MAX : INT64_MAX) >> 8 * (kind / 2 % 8);
    return take_bytes(input, 1 + kind % 8);
}

_Noreturn void refuse(int status, const char *format, ...) __asm__("__wrap_fail");

void refuse(int status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *reason = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (!on_refusal || status == 0 || !*reason)
        g_error("refused with status %d: %s", status, reason);
    g_free(reason);
    longjmp(*on_refusal, 1);
}
