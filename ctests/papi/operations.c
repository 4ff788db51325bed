/* Seeded random mixes of PAPI's operations on event sets, on many threads, against the model. */
#include "support/case.h"

#include "events/harness/catalogue.h"
#include "events/harness/random_calls.h"

enum { THREADS = 16, STEPS = 1500, SETS = 3, MOST_EVENTS = 12, ACCUMULATED = 1000 };

struct event_set {
    int handle;
    int size;
    const char *events[MOST_EVENTS];
};

struct player {
    pthread_t thread;
    char context[32];
    struct workload workload;
    struct model model; /* since the last start or reset */
    struct event_set sets[SETS];
};

static struct catalogue catalogue;

static const char *qualified(const char *event)
{
    static _Thread_local char name[PAPI_MAX_STR_LEN];
    snprintf(name, sizeof name, "iosync:::%s", event);
    return name;
}

static void add_event(struct player *player, struct event_set *set)
{
    const char *event = catalogue.names[random_below(&player->workload, catalogue.size)];
    if (is_process_event(event) || set->size == MOST_EVENTS)
        return;
    for (int i = 0; i < set->size; i++)
        if (set->events[i] == event)
            return;
    REQUIRE(PAPI_add_named_event(set->handle, qualified(event)) == PAPI_OK);
    set->events[set->size++] = event;
}

static void remove_event(struct player *player, struct event_set *set)
{
    int position = random_below(&player->workload, set->size);
    REQUIRE(PAPI_remove_named_event(set->handle, qualified(set->events[position])) == PAPI_OK);
    for (set->size--; position < set->size; position++)
        set->events[position] = set->events[position + 1];
}

static void forget_counts(struct player *player)
{
    player->model.size = 0;
    player->model.elapsed = 0;
}

/* `operation` is PAPI_read, PAPI_accum or PAPI_stop. */
static void collect(struct player *player, const struct event_set *set,
                    int (*operation)(int, long long *))
{
    long long values[MOST_EVENTS];
    for (int i = 0; i < MOST_EVENTS; i++)
        values[i] = ACCUMULATED;
    REQUIRE(operation(set->handle, values) == PAPI_OK);
    for (int i = 0; i < set->size; i++)
        REQUIRE(value_agrees(player->context, set->events[i],
                             values[i] - (operation == PAPI_accum ? ACCUMULATED : 0),
                             model_range(&player->model, set->events[i])));
    if (operation == PAPI_accum)
        forget_counts(player);
}

static void run_set(struct player *player, const struct event_set *set)
{
    REQUIRE(PAPI_start(set->handle) == PAPI_OK);
    forget_counts(player);
    for (int choice; (choice = random_below(&player->workload, 24)) != 0;) {
        if (choice <= 4) {
            collect(player, set, choice <= 2 ? PAPI_read : PAPI_accum);
        } else if (choice == 5) {
            REQUIRE(PAPI_reset(set->handle) == PAPI_OK);
            forget_counts(player);
        } else if (choice == 6) {
            REQUIRE(PAPI_start(set->handle) == PAPI_EISRUN);
        } else {
            make_random_call(&player->workload);
        }
    }
    collect(player, set, PAPI_stop);
}

static void step(struct player *player, struct event_set *set)
{
    int choice = random_below(&player->workload, 32);
    if (choice < 20 || set->size == 0) {
        add_event(player, set);
    } else if (choice < 24) {
        remove_event(player, set);
    } else if (choice == 24) {
        REQUIRE(PAPI_cleanup_eventset(set->handle) == PAPI_OK);
        set->size = 0;
    } else if (choice < 28) {
        make_random_call(&player->workload);
    } else {
        run_set(player, set);
    }
    REQUIRE(PAPI_num_events(set->handle) == set->size);
}

static void *play(void *argument)
{
    struct player *player = argument;
    current_model = &player->model;
    for (int i = 0; i < SETS; i++) {
        player->sets[i].handle = PAPI_NULL;
        REQUIRE(PAPI_create_eventset(&player->sets[i].handle) == PAPI_OK);
    }
    for (int i = 0; i < STEPS; i++)
        step(player, &player->sets[random_below(&player->workload, SETS)]);
    return NULL;
}

int main(int argc, char **argv)
{
    static struct player players[THREADS];
    unsigned first_seed = argc > 1 ? strtoul(argv[1], NULL, 10) : 1;
    init();
    catalogue_list(&catalogue);
    for (unsigned i = 0; i < THREADS; i++) {
        snprintf(players[i].context, sizeof players[i].context, "seed %u", first_seed + i);
        workload_init(&players[i].workload, first_seed + i);
        REQUIRE(pthread_create(&players[i].thread, NULL, play, &players[i]) == 0);
    }
    for (unsigned i = 0; i < THREADS; i++)
        REQUIRE(pthread_join(players[i].thread, NULL) == 0);
    return 0;
}
