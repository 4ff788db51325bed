/* Builds a text file into the program, so that it needs nothing installed beside it. */
#ifndef CLI_EMBED_H
#define CLI_EMBED_H

/*
 * Defines `name` as a string with the contents of src/`path`. Use it at file scope. The compiler's
 * dependency tracking does not see the file, so local.mk must make the object depend on it. The
 * symbol is global because link-time optimisation may move its users to another object.
 */
#define EMBED_TEXT(name, path)               \
    __asm__(".pushsection .rodata\n"         \
            ".globl " #name "\n" #name ":\n" \
            ".incbin \"" path "\"\n"         \
            ".byte 0\n"                      \
            ".popsection");                  \
    extern const char name[] /* NOLINT(bugprone-macro-parentheses) */

#endif
