/* Built as lib/libcalls_back.so: runs the program's code while the loader's lock is held. */
void while_loading(void);

__attribute__((constructor)) static void on_load(void)
{
    while_loading();
}
