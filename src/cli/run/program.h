/* Whether the runtime can be loaded into a program, and where the runtime is. */
#ifndef CLI_RUN_PROGRAM_H
#define CLI_RUN_PROGRAM_H

#include <stdbool.h>

struct obstacle {
    const char *cause;  /* to follow the program's name, or NULL if none is known */
    bool upsets_loader; /* a preloaded library would make the loader print an error */
};

/* Looks the name up as a shell would, and follows #! lines. */
struct obstacle program_obstacle(const char *name);

/* The program's path if it is not a text file, or NULL. Free the result. */
char *find_binary(const char *name);

/* Exits if it is missing or cannot be preloaded. Free the result. */
char *find_runtime(void);

#endif
