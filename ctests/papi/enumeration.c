/* The component lists exactly the catalogue, with descriptions, units and qualifiers. */
#include "support/case.h"

#include <stdbool.h>

#define PREFIX "iosync:::"

/* Users' scripts hold these names, so none may change by accident. */
static const char catalogue[] =
    " READ_BYTES READ_CALLS READ_NS READ_USEC READ_ERR READ_INTERRUPTED READ_SHORT READ_EOF "
    "READ_WOULD_BLOCK READ_BLOCK_SIZE WRITE_BYTES WRITE_CALLS WRITE_NS WRITE_USEC WRITE_ERR "
    "WRITE_INTERRUPTED WRITE_SHORT WRITE_WOULD_BLOCK WRITE_BLOCK_SIZE SOCK_READ_BYTES "
    "SOCK_READ_CALLS SOCK_READ_ERR SOCK_READ_SHORT SOCK_READ_WOULD_BLOCK SOCK_READ_USEC "
    "SOCK_WRITE_BYTES SOCK_WRITE_CALLS SOCK_WRITE_ERR SOCK_WRITE_SHORT SOCK_WRITE_WOULD_BLOCK "
    "SOCK_WRITE_USEC RECV_BYTES RECV_CALLS RECV_ERR RECV_INTERRUPTED RECV_WOULD_BLOCK "
    "RECV_SHORT RECV_EOF RECV_BLOCK_SIZE RECV_USEC CONNECT_CALLS CONNECT_NS ACCEPT_CALLS "
    "ACCEPT_NS STDIO_READ_BYTES STDIO_READ_CALLS STDIO_WRITE_BYTES STDIO_WRITE_CALLS "
    "STDIO_FLUSH_CALLS OPEN_CALLS OPEN_ERR OPEN_NS CLOSE_CALLS CLOSE_NS OPEN_FDS FDS_OPENED "
    "FDS_CLOSED SEEK_CALLS SEEK_NS SEEK_USEC SEEK_ABS_STRIDE_SIZE FSYNC_CALLS FSYNC_NS "
    "STAT_CALLS STAT_NS META_CALLS META_NS MMAP_CALLS MMAP_BYTES FILE_LOCK_CALLS FILE_LOCK_NS "
    "POLL_CALLS POLL_NS SELECT_USEC MUTEX_LOCK_CALLS MUTEX_CONTENDED MUTEX_WAIT_NS "
    "MUTEX_HOLD_NS MUTEX_TRY_FAILED MUTEX_TIMEOUTS RWLOCK_READ_CALLS RWLOCK_WRITE_CALLS "
    "RWLOCK_CONTENDED RWLOCK_WAIT_NS SPIN_LOCK_CALLS SPIN_CONTENDED SPIN_WAIT_NS "
    "COND_WAIT_CALLS COND_WAIT_NS COND_TIMEOUTS COND_SIGNAL_CALLS COND_BROADCAST_CALLS "
    "BARRIER_WAIT_CALLS BARRIER_WAIT_NS SEM_WAIT_CALLS SEM_CONTENDED SEM_WAIT_NS SEM_POST_CALLS "
    "THREADS_CREATED JOIN_CALLS JOIN_WAIT_NS FUTEX_WAIT_CALLS FUTEX_WAIT_NS SIGWAIT_CALLS "
    "SIGWAIT_NS SLEEP_CALLS SLEEP_NS IO_NS SYNC_WAIT_NS PROGRESS_VISITS ";

static bool in_list(const char *list, const char *word)
{
    char padded[PAPI_HUGE_STR_LEN + 2];
    snprintf(padded, sizeof padded, " %.*s ", PAPI_HUGE_STR_LEN - 1, word);
    return strstr(list, padded);
}

static int count_words(const char *list)
{
    int spaces = 0;
    for (; *list; list++)
        spaces += *list == ' ';
    return spaces - 1;
}

static PAPI_event_info_t describe(int code)
{
    PAPI_event_info_t info;
    char name[PAPI_MAX_STR_LEN];
    int same_code;
    REQUIRE(PAPI_get_event_info(code, &info) == PAPI_OK);
    puts(info.symbol);
    fflush(stdout);
    REQUIRE(strstr(info.symbol, PREFIX) == info.symbol && !strchr(info.symbol, '='));
    REQUIRE(PAPI_event_code_to_name(code, name) == PAPI_OK && strcmp(name, info.symbol) == 0);
    REQUIRE(PAPI_event_name_to_code(name, &same_code) == PAPI_OK && same_code == code);
    REQUIRE(PAPI_get_event_component(code) == PAPI_get_component_index("iosync"));
    REQUIRE(strlen(info.long_descr) > strlen("Calls"));
    return info;
}

static void check_units(const char *name, const char *units)
{
    static const char *const units_by_ending[][2] = {
        { "_NS", "ns" }, { "_USEC", "us" }, { "_BYTES", "bytes" }, { "_SIZE", "bytes per call" }
    };
    REQUIRE(*units);
    for (size_t i = 0; i < sizeof units_by_ending / sizeof *units_by_ending; i++)
        REQUIRE(!strstr(name, units_by_ending[i][0]) || strcmp(units, units_by_ending[i][1]) == 0);
}

static void check_qualifiers(int code, int component, const char *name)
{
    bool transfer = strstr(name, "READ_") == name || strstr(name, "WRITE_") == name;
    const char *wanted = transfer ? " process file socket pipe other " : " process ";
    int found = 0;
    for (; PAPI_enum_cmp_event(&code, PAPI_NTV_ENUM_UMASKS, component) == PAPI_OK; found++) {
        PAPI_event_info_t info = describe(code);
        REQUIRE(in_list(wanted, strrchr(info.symbol, ':') + 1) && found < count_words(wanted));
        /* papi_native_avail takes the qualifier's description from after this word. */
        REQUIRE(strstr(info.long_descr, "masks:"));
    }
    REQUIRE(found == count_words(wanted));
}

int main(void)
{
    char seen[sizeof catalogue] = " ";
    int code = PAPI_NATIVE_MASK;
    init();
    int component = PAPI_get_component_index("iosync");
    REQUIRE(PAPI_enum_cmp_event(&code, PAPI_ENUM_FIRST, component) == PAPI_OK);
    do {
        PAPI_event_info_t info = describe(code);
        const char *name = info.symbol + strlen(PREFIX);
        REQUIRE(in_list(catalogue, name) && !in_list(seen, name));
        strcat(strcat(seen, name), " ");
        check_units(name, info.units);
        check_qualifiers(code, component, name);
    } while (PAPI_enum_cmp_event(&code, PAPI_ENUM_EVENTS, component) == PAPI_OK);

    const PAPI_component_info_t *info = PAPI_get_component_info(component);
    expect("events listed", count_words(seen), count_words(catalogue));
    expect("num_native_events", info->num_native_events, count_words(catalogue));
    expect("disabled", info->disabled, 0);
    return failed;
}
