/* Files, pipes, sockets and buffers for checks to work on. */
#ifndef FIXTURES_H
#define FIXTURES_H
#include <stdio.h>
#include <sys/socket.h>
#include <sys/uio.h>

enum { SAMPLE_SIZE = 500, LINE_LENGTH = 5, STREAM_BUFFER_SIZE = 256, VECTOR_SIZE = 7 };

/* For a call that must return -1 and set errno to `error`. */
#define FAILS(error, call) ((call) == -1 && errno == (error))

extern char buffer[4096];

/* Two pieces of `buffer`, VECTOR_SIZE bytes in all, and the same as one and as two messages. */
extern struct iovec vector[2];
extern struct msghdr message;
extern struct mmsghdr messages[2];

/* The ends of the latest pipe or socket pair. */
extern int reading_end, writing_end;

/* Opens a fresh file called "sample", which holds lines of "line\n", for reading and writing. */
int open_sample(void);
FILE *open_sample_stream(const char *mode);

void open_pipe(void);
void open_socket_pair(int type);
void set_blocking(int descriptor, int blocking);

/* These work on the latest pipe or socket pair. feed() sends LINE_LENGTH bytes. */
void feed(void);
void fill(void);
void drain(void);

#endif
