/* Marks regions for PAPI's high-level API. PAPI_EVENTS chooses what they count.
 *
 *     cc regions.c $(pkg-config --cflags --libs iosync-papi) */
#include <err.h>
#include <papi.h>
#include <stdio.h>

int main(void)
{
    static char block[1 << 16];
    FILE *file = tmpfile();
    if (!file || PAPI_hl_region_begin("run") != PAPI_OK)
        errx(1, "cannot start");

    PAPI_hl_region_begin("save");
    for (int i = 0; i < 4; i++)
        fwrite(block, 1, sizeof block, file);
    fflush(file);
    PAPI_hl_region_end("save");

    PAPI_hl_region_begin("load");
    rewind(file);
    while (fread(block, 1, sizeof block, file) > 0)
        continue;
    PAPI_hl_region_end("load");

    fclose(file);
    return PAPI_hl_region_end("run") != PAPI_OK;
}
