/* Puts back the environment variables that load the runtime into a new program. */
#ifndef FORMAT_FOLLOWING_H
#define FORMAT_FOLLOWING_H

#include <stddef.h>

#pragma GCC visibility push(hidden)

/* Keeps a copy of the values, since the program may overwrite its environment. */
void following_prepare(const char *runtime_path, const char *arena_setting);

/* The value of a variable, or NULL. It works before libc is initialised. */
const char *environment_value(char *const *environment, const char *name);

/* The bytes that following_environment needs, or 0 if the environment will do as it is. */
size_t following_space(char *const *environment);
char *const *following_environment(char *const *environment, void *space);

/* For system and popen, which use `environ`. Changing that would race with other threads, so this
 * returns a command that sets the variables, to be freed, or NULL if none is needed. */
char *following_command(const char *command);

#pragma GCC visibility pop

#endif
