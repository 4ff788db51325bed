/* Lets libdw search for a debug file only if there is one to find. A search that fails ends by
 * loading the debuginfod client, with curl and TLS, which takes longer than all else in a short
 * run. */
#include "cli/recording/debug_files.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* In libdw's notation: a relative folder is beside the module. */
static char usual_places[] = ":.debug:/usr/lib/debug";
static char *search_path = usual_places;

void debug_files_add_folder(const char *folder)
{
    g_autofree char *absolute = g_canonicalize_filename(folder, NULL);
    search_path = g_strjoin(":", search_path, absolute, NULL);
}

static bool exists(const char *folder, const char *below, const char *name)
{
    g_autofree char *path = g_build_filename(folder, below, name, NULL);
    return access(path, F_OK) == 0;
}

/* Under an absolute folder, libdw tries each tail of the module's own. */
static bool exists_by_name(const char *place, const char *module_folder, const char *name)
{
    if (!g_path_is_absolute(place))
        return exists(module_folder, place, name);
    for (const char *tail = module_folder; tail; tail = strchr(tail + 1, '/'))
        if (exists(place, tail, name))
            return true;
    return exists(place, "", name);
}

static bool exists_for_path(const char *place, const char *path, const char *link)
{
    g_autofree char *folder = g_path_get_dirname(path);
    if (link)
        return exists_by_name(place, folder, link);
    g_autofree char *name = g_path_get_basename(path);
    g_autofree char *usual = g_strconcat(name, ".debug", NULL);
    return exists_by_name(place, folder, usual) || (*place && exists_by_name(place, folder, name));
}

static bool exists_by_build_id(const char *place, Dwfl_Module *module)
{
    const unsigned char *bits;
    GElf_Addr address;
    int size = dwfl_module_build_id(module, &bits, &address);
    g_autoptr(GString) name = g_string_new(NULL);
    for (int i = 0; i < size; i++)
        g_string_append_printf(name, i ? "%02x" : "%02x/", bits[i]);
    return g_path_is_absolute(place) &&
           exists(place, ".build-id", g_string_append(name, ".debug")->str);
}

static bool may_be_found(Dwfl_Module *module, const char *path, const char *link)
{
    g_auto(GStrv) places = g_strsplit(search_path, ":", -1);
    g_autofree char *target = realpath(path, NULL);
    for (char **place = places; *place; place++)
        if (exists_by_build_id(*place, module) || exists_for_path(*place, path, link) ||
            (target && strcmp(target, path) != 0 && exists_for_path(*place, target, link)))
            return true;
    return false;
}

static int find_debug_file(Dwfl_Module *module, void **data, const char *name, Dwarf_Addr base,
                           const char *path, const char *link, GElf_Word checksum, char **found)
{
    /* A link with no checksum is to the part that dwz made several debug files share. */
    bool is_worthwhile = (link && !checksum) || (path && may_be_found(module, path, link));
    return is_worthwhile
               ? dwfl_standard_find_debuginfo(module, data, name, base, path, link, checksum, found)
               : -1;
}

static int find_no_debug_file(Dwfl_Module *module, void **data, const char *name, Dwarf_Addr base,
                              const char *path, const char *link, GElf_Word checksum, char **found)
{
    (void)module, (void)data, (void)name, (void)base, (void)path, (void)link, (void)checksum,
        (void)found;
    return -1;
}

const Dwfl_Callbacks *debug_files_callbacks(bool is_searching)
{
    static const Dwfl_Callbacks searching = { .find_debuginfo = find_debug_file,
                                              .debuginfo_path = &search_path };
    static const Dwfl_Callbacks not_searching = { .find_debuginfo = find_no_debug_file };
    return is_searching ? &searching : &not_searching;
}
