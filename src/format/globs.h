/* Matches paths against globs of stars alone. fnmatch may allocate, which the runtime must not. */
#ifndef FORMAT_GLOBS_H
#define FORMAT_GLOBS_H

#include <stdbool.h>
#include <string.h>

static inline bool matches_stars(const char *text, const char *glob)
{
    const char *after_star = NULL;
    const char *star_end = NULL;
    while (*text) {
        if (*glob == '*') {
            after_star = ++glob;
            star_end = text;
        } else if (*glob == *text) {
            glob++, text++;
        } else if (after_star) {
            glob = after_star;
            text = ++star_end;
        } else {
            return false;
        }
    }
    return !glob[strspn(glob, "*")];
}

/* A glob without a leading slash may match from the start of any of the path's components. */
static inline bool any_tail_matches(const char *path, const char *glob,
                                    bool (*matches)(const char *, const char *))
{
    for (const char *rest = path; rest; rest = strchr(rest, '/'), rest += rest != NULL)
        if (matches(rest, glob))
            return true;
    return false;
}

#endif
