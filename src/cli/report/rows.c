/* Finds, ranks and links the rows of a table in memory. */
#include "cli/report/rows.h"

static guint hash_key(const void *pointer)
{
    const struct key *key = pointer;
    const uint64_t words[] = { (uintptr_t)key->owner, (uintptr_t)key->first, (uintptr_t)key->second,
                               key->number };
    uint64_t hash = 0;
    for (size_t i = 0; i < G_N_ELEMENTS(words); i++)
        hash = (hash ^ (hash >> 32) ^ words[i]) * 0x9e3779b97f4a7c15;
    return hash >> 32;
}

static gboolean keys_are_equal(const void *left, const void *right)
{
    const struct key *a = left, *b = right;
    return a->owner == b->owner && a->first == b->first && a->second == b->second &&
           a->number == b->number;
}

void *rows_append(struct rows *rows, size_t size)
{
    if (!rows->array)
        rows->array = g_ptr_array_new_with_free_func(g_free);
    void *row = g_malloc0(size);
    g_ptr_array_add(rows->array, row);
    rows->at = rows->array->pdata;
    rows->count = rows->array->len;
    return row;
}

void *rows_find(const struct rows *rows, struct key key)
{
    return rows->index ? g_hash_table_lookup(rows->index, &key) : NULL;
}

void *rows_get(struct rows *rows, size_t size, struct key key)
{
    if (!rows->index)
        rows->index = g_hash_table_new(hash_key, keys_are_equal);
    struct keyed *row = rows_find(rows, key);
    if (!row) {
        row = rows_append(rows, size);
        row->key = key;
        g_hash_table_add(rows->index, row);
    }
    return row;
}

struct ranked {
    struct rank rank;
    void *row;
};

static int compare_ranked(const void *left, const void *right)
{
    const struct rank *a = left, *b = right;
    if (a->by != b->by)
        return a->by < b->by ? 1 : -1;
    return (a->then < b->then) - (a->then > b->then);
}

void rows_rank(struct rows *rows, struct rank (*rank_of)(const void *row))
{
    /* Sorting copies of the ranks stays in the cache, where following a million rows would not. */
    g_autoptr(GArray) ranks = g_array_sized_new(FALSE, FALSE, sizeof(struct ranked), rows->count);
    for (size_t i = 0; i < rows->count; i++)
        g_array_append_vals(ranks, &(struct ranked){ rank_of(rows->at[i]), rows->at[i] }, 1);
    g_array_sort(ranks, compare_ranked);
    for (size_t i = 0; i < rows->count; i++)
        rows->at[i] = g_array_index(ranks, struct ranked, i).row;
}

void rows_link(struct rows *rows)
{
    for (size_t i = rows->count; i-- > 0;) {
        struct keyed *row = rows->at[i];
        void **list = (void **)row->key.owner;
        row->next = *list;
        *list = row;
    }
}

void rows_clear(struct rows *rows)
{
    if (rows->index)
        g_hash_table_unref(rows->index);
    if (rows->array)
        g_ptr_array_unref(rows->array);
    *rows = (struct rows){ 0 };
}
