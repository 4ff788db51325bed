/* The runtime's matcher agrees with fnmatch on globs of stars. */
#include "format/globs.h"
#include "support/case.h"

#include <fnmatch.h>

static void make_word(char *word, size_t size, const char *letters, unsigned int *seed)
{
    size_t length = (size_t)rand_r(seed) % size;
    for (size_t i = 0; i < length; i++)
        word[i] = letters[(size_t)rand_r(seed) % strlen(letters)];
    word[length] = '\0';
}

int main(void)
{
    unsigned int seed = 1;
    int wrong = 0, matched = 0;
    for (int trial = 0; trial < 100000; trial++) {
        char path[9], glob[6];
        make_word(path, sizeof path, "ab/*", &seed);
        make_word(glob, sizeof glob, "ab/**", &seed);
        matched += matches_stars(path, glob);
        wrong += matches_stars(path, glob) != (fnmatch(glob, path, 0) == 0);
    }
    expect("disagreements", wrong, 0);
    expect_between("matches", matched, 1000, 99000);
    expect("from a component's start", any_tail_matches("/a/bc/d", "bc/*", matches_stars), true);
    expect("from its middle", any_tail_matches("/a/bc/d", "c/*", matches_stars), false);
    return failed;
}
