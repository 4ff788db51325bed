/* Looks addresses up in indexes of its own. libdw's lookups are linear in the number of symbols,
 * need .debug_aranges, which clang leaves out, and miss functions inside namespaces. */
#include "cli/recording/debug_info.h"

#include "cli/recording/debug_files.h"

#include <dlfcn.h>
#include <dwarf.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct span {
    uint64_t start;
    uint64_t end;
    const char *name; /* of a symbol */
    int preference;   /* among aliases */
    Dwarf_Die die;    /* of a unit or a function */
};

/* libdw maps the file, and cp may empty it at any time. So the symbols' names are copies, and lines
 * are looked up only while it is whole. */
struct debug_info {
    int descriptor;
    off_t size;
    GStringChunk *names;
    GArray *symbols;
    GArray *units;
    GHashTable *functions_of_units;
    Dwarf_Addr bias;
};

static int by_start(const void *left, const void *right)
{
    const struct span *first = left;
    const struct span *second = right;
    return first->start == second->start  ? first->preference - second->preference
           : first->start < second->start ? -1
                                          : 1;
}

static struct span *find_span(GArray *spans, uint64_t address)
{
    guint low = 0;
    for (guint high = spans->len; low < high;) {
        guint middle = low + (high - low) / 2;
        if (g_array_index(spans, struct span, middle).start <= address)
            low = middle + 1;
        else
            high = middle;
    }
    struct span *span = low ? &g_array_index(spans, struct span, low - 1) : NULL;
    return span && address < span->end ? span : NULL;
}

static void add_ranges(GArray *spans, Dwarf_Die *die)
{
    struct span span = { .die = *die };
    Dwarf_Addr base;
    /* Code that the linker threw away is left at address 0. */
    for (ptrdiff_t next = 0; (next = dwarf_ranges(die, next, &base, &span.start, &span.end)) > 0;)
        if (span.start > 0 && span.start < span.end)
            g_array_append_val(spans, span);
}

static void index_symbols(struct debug_info *info, Dwfl_Module *module)
{
    int count = dwfl_module_getsymtab(module);
    for (int i = 1; i < count; i++) {
        GElf_Sym symbol;
        GElf_Word section;
        struct span span = { 0 };
        span.name = dwfl_module_getsym_info(module, i, &symbol, &span.start, &section, NULL, NULL);
        if (!span.name || section == SHN_UNDEF || !symbol.st_size ||
            GELF_ST_TYPE(symbol.st_info) == STT_TLS)
            continue;
        span.name = g_string_chunk_insert(info->names, span.name);
        span.end = span.start + symbol.st_size;
        span.preference = -(int)strspn(span.name, "_");
        g_array_append_val(info->symbols, span);
    }
    g_array_sort(info->symbols, by_start);
}

static void index_units(struct debug_info *info, Dwfl_Module *module)
{
    for (Dwarf_Die *unit = NULL; (unit = dwfl_module_nextcu(module, unit, &info->bias));)
        add_ranges(info->units, unit);
    g_array_sort(info->units, by_start);
}

static bool has_build_id(Dwfl_Module *module, GBytes *expected)
{
    const unsigned char *bits;
    GElf_Addr address;
    gsize size;
    const void *expected_bits = g_bytes_get_data(expected, &size);
    return size == 0 || (dwfl_module_build_id(module, &bits, &address) == (int)size &&
                         memcmp(bits, expected_bits, size) == 0);
}

static GArray *new_spans(void)
{
    return g_array_new(FALSE, FALSE, sizeof(struct span));
}

static off_t size_of(int descriptor)
{
    struct stat status;
    return fstat(descriptor, &status) == 0 ? status.st_size : 0;
}

struct debug_info *debug_info_open(int descriptor, const char *path, GBytes *build_id,
                                   bool with_lines)
{
    Dwfl *context = dwfl_begin(debug_files_callbacks(with_lines));
    Dwfl_Module *module = dwfl_report_elf(context, path, path, descriptor, 0, true);
    dwfl_report_end(context, NULL, NULL);
    if (!module)
        close(descriptor);
    if (!module || !has_build_id(module, build_id)) {
        dwfl_end(context);
        return NULL;
    }
    struct debug_info *info = g_new0(struct debug_info, 1);
    *info = (struct debug_info){ .descriptor = descriptor,
                                 .size = size_of(descriptor),
                                 .names = g_string_chunk_new(BUFSIZ),
                                 .symbols = new_spans(),
                                 .units = new_spans(),
                                 .functions_of_units = g_hash_table_new(NULL, NULL) };
    index_symbols(info, module);
    if (with_lines)
        index_units(info, module);
    return info;
}

/* Only C++ programs pay for loading libstdc++. Returns NULL if it cannot. */
static char *demangle(const char *symbol)
{
    typedef char *demangler(const char *symbol, char *buffer, size_t *size, int *status);
    static demangler *function;
    static bool was_sought;
    void *library = was_sought ? NULL : dlopen("libstdc++.so.6", RTLD_LAZY);
    was_sought = true;
    if (library)
        *(void **)&function = dlsym(library, "__cxa_demangle");
    return function ? function(symbol, NULL, NULL, NULL) : NULL;
}

/* Without what compilers and linkers append: .cold, .constprop.0, .1 and @VERSION. */
static const char *readable_name(const char *symbol)
{
    g_autofree char *plain = g_strndup(symbol, 1 + strcspn(symbol + (*symbol != '\0'), ".@"));
    char *demangled = g_str_has_prefix(plain, "_Z") ? demangle(plain) : NULL;
    const char *name = g_intern_string(demangled ? demangled : plain);
    free(demangled);
    return name;
}

char *debug_info_variable(struct debug_info *info, uint64_t address)
{
    const struct span *symbol = find_span(info->symbols, address);
    if (!symbol)
        return NULL;
    const char *name = readable_name(symbol->name);
    return address == symbol->start ? g_strdup(name)
                                    : g_strdup_printf("%s+%" PRIu64, name, address - symbol->start);
}

static void index_functions(GArray *functions, Dwarf_Die *parent, int depth_left)
{
    Dwarf_Die die;
    for (int status = dwarf_child(parent, &die); status == 0;
         status = dwarf_siblingof(&die, &die)) {
        if (dwarf_tag(&die) == DW_TAG_subprogram)
            add_ranges(functions, &die);
        if (depth_left > 0 && dwarf_tag(&die) != DW_TAG_inlined_subroutine &&
            dwarf_haschildren(&die) > 0)
            index_functions(functions, &die, depth_left - 1);
    }
}

static GArray *functions_of(struct debug_info *info, Dwarf_Die *unit)
{
    enum { DEEPEST_NESTING = 64 };
    GArray *functions = g_hash_table_lookup(info->functions_of_units, unit->addr);
    if (!functions) {
        g_hash_table_insert(info->functions_of_units, unit->addr, functions = new_spans());
        index_functions(functions, unit, DEEPEST_NESTING);
        g_array_sort(functions, by_start);
    }
    return functions;
}

/* Moves `scope` to the next function inlined into it at the address. */
static bool enter_inlined(Dwarf_Die *scope, uint64_t address)
{
    Dwarf_Die die;
    for (int status = dwarf_child(scope, &die); status == 0;) {
        if (dwarf_haspc(&die, address) <= 0) {
            status = dwarf_siblingof(&die, &die);
        } else if (dwarf_tag(&die) != DW_TAG_inlined_subroutine) {
            status = dwarf_child(&die, &die);
        } else {
            *scope = die;
            return true;
        }
    }
    return false;
}

static const char *string_of(Dwarf_Die *die, unsigned int name)
{
    Dwarf_Attribute attribute;
    return dwarf_formstring(dwarf_attr_integrate(die, name, &attribute));
}

static Dwarf_Word number_of(Dwarf_Die *die, unsigned int name)
{
    Dwarf_Attribute attribute;
    Dwarf_Word number = 0;
    dwarf_formudata(dwarf_attr(die, name, &attribute), &number);
    return number;
}

static const char *function_name(Dwarf_Die *die, const char *symbol)
{
    const char *linkage = symbol ? symbol : string_of(die, DW_AT_linkage_name);
    const char *name = string_of(die, DW_AT_name);
    return linkage && (!name || g_str_has_prefix(linkage, "_Z")) ? readable_name(linkage)
                                                                 : g_intern_string(name);
}

static const char *source_path(Dwarf_Die *unit, const char *file)
{
    const char *folder = string_of(unit, DW_AT_comp_dir);
    if (!file || (!g_path_is_absolute(file) && !(folder && g_path_is_absolute(folder))))
        return g_intern_string(file);
    g_autofree char *path = g_canonicalize_filename(file, g_path_is_absolute(file) ? "/" : folder);
    return g_intern_string(path);
}

void debug_info_frames(struct debug_info *info, uint64_t address, GArray *frames)
{
    const struct span *symbol = find_span(info->symbols, address);
    struct source_frame frame = { .function = symbol ? readable_name(symbol->name) : NULL };
    guint first = frames->len;
    address -= info->bias;
    struct span *unit = find_span(info->units, address);
    if (unit && size_of(info->descriptor) != info->size)
        unit = NULL;
    struct span *function = unit ? find_span(functions_of(info, &unit->die), address) : NULL;
    if (function) {
        Dwarf_Die scope = function->die;
        Dwarf_Files *files = NULL;
        dwarf_getsrcfiles(&unit->die, &files, NULL);
        frame.function = function_name(&scope, symbol ? symbol->name : NULL);
        /* An inlined function says where its caller called it. */
        while (enter_inlined(&scope, address)) {
            frame.source = source_path(
                &unit->die, dwarf_filesrc(files, number_of(&scope, DW_AT_call_file), NULL, NULL));
            frame.line = (int)number_of(&scope, DW_AT_call_line);
            g_array_insert_val(frames, first, frame);
            frame = (struct source_frame){ .function = function_name(&scope, NULL),
                                           .is_inlined = true };
        }
    }
    Dwarf_Line *line = unit ? dwarf_getsrc_die(&unit->die, address) : NULL;
    frame.source = line ? source_path(&unit->die, dwarf_linesrc(line, NULL, NULL)) : NULL;
    frame.line = 0;
    dwarf_lineno(line, &frame.line);
    g_array_insert_val(frames, first, frame);
}
