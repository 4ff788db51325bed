/* The descriptors that iosync inherited are the program's. Whoever is at the other end of a pipe,
 * or waits for a lock, must see it when the program closes one. */
#ifndef CLI_RUN_INHERITED_H
#define CLI_RUN_INHERITED_H

/* Closes those above the standard streams. Without /proc it does nothing. */
void close_inherited_descriptors(void);

#endif
