/* Finds the other parts of the install. */
#ifndef CLI_INSTALLED_H
#define CLI_INSTALLED_H

/* The path of a file under the library folder. Exits if it is missing. Free the result. */
char *find_installed(const char *name);

#endif
