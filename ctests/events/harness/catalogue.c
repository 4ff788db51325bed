/* Lists the component's events through PAPI, and judges their values. */
#include "support/case.h"

#include "catalogue.h"

static void append(struct catalogue *catalogue, const char *name, const char *kind)
{
    REQUIRE(catalogue->size + 2 <= CATALOGUE_CAPACITY);
    snprintf(catalogue->names[catalogue->size++], EVENT_NAME_SIZE, "%s%s", name, kind);
    snprintf(catalogue->names[catalogue->size++], EVENT_NAME_SIZE, "%s%s:process", name, kind);
}

void catalogue_list(struct catalogue *catalogue)
{
    static const char *const kinds[] = { ":file", ":socket", ":pipe", ":other" };
    int index = PAPI_get_component_index("iosync");
    int code = PAPI_NATIVE_MASK;
    REQUIRE(index >= 0 && PAPI_enum_cmp_event(&code, PAPI_ENUM_FIRST, index) == PAPI_OK);
    catalogue->size = 0;
    do {
        char full_name[PAPI_MAX_STR_LEN];
        REQUIRE(PAPI_event_code_to_name(code, full_name) == PAPI_OK);
        const char *name = full_name + strlen("iosync:::");
        append(catalogue, name, "");
        if (strstr(name, "READ_") == name || strstr(name, "WRITE_") == name)
            for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
                append(catalogue, name, kinds[i]);
    } while (PAPI_enum_cmp_event(&code, PAPI_ENUM_EVENTS, index) == PAPI_OK);
}

int catalogue_event_set(const struct catalogue *catalogue)
{
    int set = PAPI_NULL;
    REQUIRE(PAPI_create_eventset(&set) == PAPI_OK);
    for (int i = 0; i < catalogue->size; i++) {
        char name[PAPI_MAX_STR_LEN];
        snprintf(name, sizeof name, "iosync:::%s", catalogue->names[i]);
        REQUIRE(value_agrees("adding", name, PAPI_add_named_event(set, name),
                             (struct range){ PAPI_OK, PAPI_OK }));
    }
    return set;
}

bool is_process_event(const char *event)
{
    return strstr(event, ":process");
}

bool value_agrees(const char *context, const char *event, long long value, struct range range)
{
    if (value >= range.least && value <= range.most)
        return true;
    fprintf(stderr, "%s: %s: got %lld, want %lld..%lld FAIL\n", context, event, value, range.least,
            range.most);
    return false;
}

bool totals_agree(const char *context, const struct catalogue *catalogue, const long long *values)
{
    bool agree = true;
    for (int total = 0; total < catalogue->size; total++) {
        const char *const *part = parts_of_total(catalogue->names[total]);
        struct range sum = { 0, 0 };
        if (!part || catalogue->size == 1)
            continue;
        /* Each part may have been rounded to a whole nanosecond by itself. */
        for (; *part; part++)
            for (int i = 0; i < catalogue->size; i++)
                if (strcmp(catalogue->names[i], *part) == 0) {
                    sum.least += values[i] - 1;
                    sum.most += values[i] + 1;
                }
        agree &= value_agrees(context, catalogue->names[total], values[total], sum);
    }
    return agree;
}
