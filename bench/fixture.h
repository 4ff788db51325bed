/* The files, sockets and locks that one measuring thread works on and shares with no other. */
#ifndef BENCH_FIXTURE_H
#define BENCH_FIXTURE_H

#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/un.h>

enum { PAGE = 4096, LARGE = 64 * 1024 };

struct fixture {
    _Alignas(PAGE) char buffer[LARGE];
    int null_device, zero_device;
    int file;        /* LARGE bytes, cached */
    int memory_file; /* for calls that would otherwise wait for a disk */
    int pipe[2], sockets[2];
    int listener;
    struct sockaddr_un address;
    socklen_t address_size;
    FILE *output, *input;
    pthread_mutex_t mutex;
    pthread_rwlock_t rwlock;
    pthread_spinlock_t spin;
    pthread_cond_t condition;
    pthread_barrier_t barrier; /* of one thread */
    sem_t semaphore;
    int futex;
    /* Only for the workloads that cycle through many objects. */
    int object_count, next_object;
    int *descriptors;
    pthread_mutex_t *mutexes;
};

/* Files are made in the current directory. A fixture lasts until the process exits. */
struct fixture *create_fixture(int object_count);

void add_descriptors(struct fixture *fixture);
void add_files(struct fixture *fixture);
void add_mutexes(struct fixture *fixture);

#endif
