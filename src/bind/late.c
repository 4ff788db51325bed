/* Binds the calls of a dynamic program, at any moment of its life. */
#include "bind/bind.h"

#include "bind/interposers.h"
#include "bind/late.h"
#include "bind/pages.h"
#include "bind/redirect.h"
#include "wrap/mutex_internals.h"

#include <dlfcn.h>
#include <string.h>

any_function *real_calls[CALL_COUNT];

/* The loader's list lock guards these. A lock of our own could deadlock with a constructor that
 * adds an event. */
enum { EXCLUDED_CAPACITY = 8 };
static uintptr_t excluded[EXCLUDED_CAPACITY];
static int excluded_count;
static bool knows_real_calls;
static bool cannot_pin_parts;
static struct object libc;

static needs_t bound;
static unsigned long starts_since_binding;

struct job {
    needs_t needs;
    const char *failure;
};

static const char *const cannot_write = "the system does not let the runtime rewrite the program's "
                                        "links to libc (is mprotect restricted?)";

static bool is_libc(const struct object *object)
{
    return strcmp(object->soname, "libc.so.6") == 0;
}

static bool is_libpthread(const struct object *object)
{
    return strcmp(object->soname, "libpthread.so.0") == 0;
}

/* Before glibc 2.34 these held some of its functions. */
static bool is_part_of_libc(const struct object *object)
{
    return is_libc(object) || is_libpthread(object) || strcmp(object->soname, "libdl.so.2") == 0 ||
           strcmp(object->soname, "librt.so.1") == 0 || strcmp(object->soname, "libutil.so.1") == 0;
}

/* They must be loaded by the time that their functions are bound, even if linked --as-needed. */
__attribute__((used)) static any_function *const from_each_part[] = {
    (any_function *)dlclose,
    (any_function *)aio_return,
    (any_function *)openpty,
};

static void learn_real_calls(const struct object *object, void *unused)
{
    (void)unused;
    if (!is_part_of_libc(object))
        return;
    if (is_libc(object))
        libc = *object;
    for (int id = 0; id < CALL_COUNT; id++) {
        const Elf64_Sym *symbol = object_function(object, wrapped_calls[id].name,
                                                  wrapped_calls[id].binding == BY_OLD_VERSION);
        if (!symbol)
            continue;
        uintptr_t address = object->base + symbol->st_value;
        /* libc's own copies only forward to libpthread's. */
        if (!real_calls[id] || is_libpthread(object))
            real_calls[id] = (any_function *)address;
        redirect_learn((enum call_id)id, address);
    }
}

/* Returns CALL_COUNT for a function that is not wrapped by name. */
static enum call_id call_named(const char *name)
{
    int id = 0;
    while (id < CALL_COUNT && !(real_calls[id] && wrapped_calls[id].binding == BY_NAME &&
                                strcmp(name, wrapped_calls[id].name) == 0))
        id++;
    return (enum call_id)id;
}

static void pin_import_of_tool(const char *name, uintptr_t *slot, void *patcher)
{
    enum call_id id = call_named(name);
    if (id == CALL_pthread_create || id == CALL_pthread_join || id == CALL_pthread_barrier_wait) {
        /* TAU makes these calls for the program, whose own are renamed by its header. */
        if (*slot == (uintptr_t)real_calls[id])
            patch_word(patcher, slot, *slot, (uintptr_t)wrapped_calls[id].wrapper);
    } else if (id == CALL_fopen || id == CALL_fopen64) {
        patch_word(patcher, slot, *slot, (uintptr_t)fopen_excluded);
    } else if (id != CALL_COUNT) {
        patch_word(patcher, slot, *slot, (uintptr_t)real_calls[id]);
    }
}

/* libc's parts also call it by private names: libpthread's system only jumps to __libc_system. */
static void pin_import_of_part(const char *name, uintptr_t *slot, void *patcher)
{
    const Elf64_Sym *symbol = object_function(&libc, name, false);
    enum call_id id = call_named(name);
    /* librt's clock_nanosleep was once an IFUNC, which hands out what this slot holds. */
    if (strcmp(name, "__clock_nanosleep") == 0)
        patch_word(patcher, slot, *slot, (uintptr_t)__wrap_clock_nanosleep);
    else if (id != CALL_COUNT)
        patch_word(patcher, slot, *slot, (uintptr_t)real_calls[id]);
    else if (symbol && redirect_knows(libc.base + symbol->st_value))
        patch_word(patcher, slot, *slot, libc.base + symbol->st_value);
}

/* Links the object straight to libc, lazy slots included. */
static bool pin_imports(const struct object *object, import_visitor *pin)
{
    struct patcher patcher = patcher_for(object);
    object_visit_imports(object, pin, &patcher);
    return patcher_finish(&patcher);
}

static void pin_part(const struct object *object, void *unused)
{
    (void)unused;
    if (is_part_of_libc(object) && !is_libc(object))
        cannot_pin_parts |= !pin_imports(object, pin_import_of_part);
}

/* Called from a visit, and so under the lock. libc's symbols are still its own. */
static void prepare(void)
{
    if (knows_real_calls)
        return;
    objects_visit(learn_real_calls, NULL);
    objects_visit(pin_part, NULL);
    knows_real_calls = true;
}

static void bind_libc(const struct object *object, void *data)
{
    struct job *job = data;
    prepare();
    if (!is_part_of_libc(object))
        return;
    if (cannot_pin_parts || !redirect_symbols(object, job->needs))
        job->failure = cannot_write;
    else if (is_libc(object) && !redirect_slots(object, job->needs))
        job->failure = UNKNOWN_STDIO;
}

static bool is_left_alone(const struct object *object)
{
    for (int i = 0; i < excluded_count; i++)
        if (object_segment_at(object, excluded[i]))
            return true;
    /* The loader keeps a pointer to pthread_mutex_lock, for its own locks. */
    return object_segment_at(object, (uintptr_t)real_calls) || is_part_of_libc(object) ||
           strncmp(object->soname, "ld-linux", strlen("ld-linux")) == 0;
}

static void bind_object(const struct object *object, void *data)
{
    struct job *job = data;
    if (!is_left_alone(object) && !redirect_pointers(object, job->needs))
        job->failure = cannot_write;
}

static const char *bind_loaded_objects(needs_t needs, bool has_run)
{
    struct job job = { needs | NEED(ALWAYS), NULL };
    objects_visit(bind_libc, &job);
    if (!real_calls[CALL_read])
        return "the program does not use the GNU C library";
    if (has_run) {
        /* Another thread may be relocating a library with the old addresses. dladdr waits for it.
         */
        Dl_info unused;
        dladdr(real_calls, &unused);
    }
    objects_visit(bind_object, &job);
    if (!job.failure && has_run)
        job.failure = interposers_check(needs);
    if (!job.failure)
        __atomic_or_fetch(&bound, needs, __ATOMIC_RELEASE);
    return job.failure;
}

const char *bind_before_start(needs_t needs)
{
    return bind_loaded_objects(needs, false);
}

const char *bind_calls(needs_t needs)
{
    needs &= ~ANY_TIME & ~__atomic_load_n(&bound, __ATOMIC_ACQUIRE);
    if (!needs)
        return NULL;
    const char *failure = bind_loaded_objects(needs, true);
    __atomic_store_n(&starts_since_binding, 1, __ATOMIC_RELAXED);
    return failure;
}

/* A thread that was resolving a lazy slot as we bound may store the old address afterwards. Nothing
 * says when it has, so look again at the 1st, 16th and 256th start. */
void bind_recheck(void)
{
    enum { INTERVAL = 16, LAST = INTERVAL * INTERVAL };
    unsigned long starts = __atomic_load_n(&starts_since_binding, __ATOMIC_RELAXED);
    if (starts == 0 || starts > LAST || is_single_threaded())
        return;
    starts = __atomic_fetch_add(&starts_since_binding, 1, __ATOMIC_RELAXED);
    if (starts == 1 || starts == INTERVAL || starts == LAST)
        objects_visit(bind_object,
                      &(struct job){ __atomic_load_n(&bound, __ATOMIC_ACQUIRE), NULL });
}

struct exclusion {
    uintptr_t address;
    const char *failure;
};

static void exclude_object(const struct object *object, void *data)
{
    struct exclusion *exclusion = data;
    prepare();
    if (!object_segment_at(object, exclusion->address) || is_left_alone(object))
        return;
    if (excluded_count == EXCLUDED_CAPACITY)
        exclusion->failure = "too many copies of PAPI are loaded";
    else if (pin_imports(object, pin_import_of_tool))
        excluded[excluded_count++] = exclusion->address;
    else
        exclusion->failure = cannot_write;
}

const char *bind_exclude_library(const void *address_inside)
{
    struct exclusion exclusion = { (uintptr_t)address_inside, NULL };
    objects_visit(exclude_object, &exclusion);
    return exclusion.failure;
}

void bind_forget_exclusions(void)
{
    excluded_count = 0;
}
