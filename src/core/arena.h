/* This process's part in the command's shared memory. */
#ifndef CORE_ARENA_H
#define CORE_ARENA_H

#include "core/segments.h"

#pragma GCC visibility push(hidden)

/* Tells this process's memory from that of all others, earlier programs of the same id included. */
extern uint64_t address_space;

/* A private copy of this process's last request and mark. */
extern struct inheritance own_inheritance;

/* At the start of a program. `setting` is the value of ARENA_VARIABLE. */
bool arena_attach(const char *setting, char *const *arguments);
void arena_name_process(char *const *arguments);

/* In the child of a fork, which must leave its parent's blocks alone. */
void arena_enter_child(void);

/* These return NULL if the arena is full. */
struct thread_block *arena_claim_block(void);
struct thread_block *arena_claim_for_vfork_child(void);

/* How many blocks of exited threads this process may keep, for the command to list. */
size_t arena_listed_threads(void);

void arena_rename_thread(int32_t id, const char *name);

/* Gives the block of an exited thread to the calling one. */
void arena_hand_on(struct thread_block *block);

/* Before posix_spawn, system or popen, whose child can inherit only through the arena. */
void arena_expect_spawn(const struct thread_block *block);

/* So that the command can say which programs it could not measure. */
void arena_expect_program(const struct thread_block *block, const char *path);
void arena_note_spawn(int process_id, const char *path);

/* Copies as much as fits in LABEL_SIZE. */
void copy_label(char *label, const char *text);

#pragma GCC visibility pop

#endif
