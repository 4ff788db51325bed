## Tests that counting stays exact, and changes nothing, in awkward programs and surroundings.

test_programs += \
	ctests/faults/across_exec \
	ctests/faults/allocator_reentry \
	ctests/faults/cancel_in_read \
	ctests/faults/cancellation_points \
	ctests/faults/cancelled_threads \
	ctests/faults/children \
	ctests/faults/concurrent_binding \
	ctests/faults/cond_monotonic_clock \
	ctests/faults/constructors_destructors \
	ctests/faults/descriptor_limit \
	ctests/faults/dlerror_state \
	ctests/faults/dlopen_after_start \
	ctests/faults/dlopen_runpath_intact \
	ctests/faults/errno_preserved \
	ctests/faults/fd_number_reuse \
	ctests/faults/flat_memory \
	ctests/faults/fork_and_spawn \
	ctests/faults/fork_handlers \
	ctests/faults/fortify_entry_points \
	ctests/faults/high_fd_numbers \
	ctests/faults/interrupted_calls \
	ctests/faults/invalid_timeouts \
	ctests/faults/large_static_data \
	ctests/faults/libpapi_dlopened \
	ctests/faults/library_scopes \
	ctests/faults/main_thread_exits_first \
	ctests/faults/many_short_threads \
	ctests/faults/mutex_return_values \
	ctests/faults/open_variants \
	ctests/faults/past_4_gibibytes \
	ctests/faults/process_state \
	ctests/faults/read_reset_accum \
	ctests/faults/results_of_descriptor_calls \
	ctests/faults/results_of_stream_calls \
	ctests/faults/results_of_waits \
	ctests/faults/saved_pointers \
	ctests/faults/signal_handler_io \
	ctests/faults/small_stacks \
	ctests/faults/socket_and_copy_calls \
	ctests/faults/stdio_text_calls \
	ctests/faults/thread_teardown \
	ctests/faults/wait_times \
	ctests/faults/fork_awaits_binder \
	ctests/faults/fork_during_binding \
	ctests/faults/mutex_types \
	ctests/faults/page_protections \
	ctests/faults/signal_storm

test_scripts += \
	ctests/faults/links_by_clang.sh \
	ctests/faults/links_by_gcc.sh \
	ctests/faults/under_interposers.sh \
	ctests/faults/under_jemalloc.sh \
	ctests/faults/under_shared_asan.sh \
	ctests/faults/under_static_asan.sh \
	ctests/faults/under_tcmalloc.sh

EXTRA_DIST += ctests/faults/support

if HAVE_CXX
test_programs += ctests/faults/cxx_streams ctests/faults/exceptions
ctests_faults_cxx_streams_SOURCES = ctests/faults/cxx_streams.cpp
ctests_faults_exceptions_SOURCES = ctests/faults/exceptions.cpp
endif

## These must make the very calls that they spell.
ctests_faults_allocator_reentry_CFLAGS = $(AM_CFLAGS) -fno-builtin
ctests_faults_results_of_stream_calls_CFLAGS = $(AM_CFLAGS) -fno-builtin -fno-inline
ctests_faults_stdio_text_calls_CFLAGS = $(AM_CFLAGS) -fno-builtin -fno-inline
ctests_faults_fortify_entry_points_CFLAGS = $(AM_CFLAGS) -O2 -U_FORTIFY_SOURCE -D_FORTIFY_SOURCE=2

ctests_faults_libpapi_dlopened_LDADD = $(STAGE_LIBS) -ldl

## The tests of search paths depend on where each library lies, so libtool does not build these.
faults_lib = ctests/faults/lib
faults_libraries = $(faults_lib)/libcalls_back.so $(faults_lib)/libearly.so \
	$(faults_lib)/libplugin.so $(faults_lib)/private/libleaf.so
faults_link_library = $(AM_V_CCLD)$(MKDIR_P) $(@D) && \
	$(CC) $(AM_CFLAGS) $(CFLAGS) $(LDFLAGS) -shared -fPIC -o $@ $<
faults_library_path = -Wl,-rpath,'$$ORIGIN/lib'
CLEANFILES += $(faults_libraries)

ctests/faults/lib/libcalls_back.so: ctests/faults/support/calls_back.c
	$(faults_link_library)
ctests/faults/lib/libearly.so: ctests/faults/support/early.c
	$(faults_link_library)
ctests/faults/lib/libplugin.so: ctests/faults/support/plugin.c
	$(faults_link_library) -ldl -Wl,--enable-new-dtags,-z,relro,-z,now,-rpath,'$$ORIGIN/private'
ctests/faults/lib/private/libleaf.so: ctests/faults/support/leaf.c
	$(faults_link_library)

ctests_faults_concurrent_binding_LDFLAGS = $(faults_library_path) -export-dynamic
ctests_faults_constructors_destructors_LDFLAGS = $(faults_library_path)
ctests_faults_constructors_destructors_LDADD = $(LDADD) -L$(faults_lib) -learly
ctests_faults_dlopen_after_start_LDFLAGS = $(faults_library_path)
ctests_faults_dlopen_runpath_intact_LDFLAGS = $(faults_library_path)
ctests_faults_fork_during_binding_LDFLAGS = $(faults_library_path)
ctests_faults_library_scopes_LDFLAGS = $(faults_library_path)
EXTRA_ctests_faults_concurrent_binding_DEPENDENCIES = $(faults_libraries)
EXTRA_ctests_faults_constructors_destructors_DEPENDENCIES = $(faults_libraries)
EXTRA_ctests_faults_dlopen_after_start_DEPENDENCIES = $(faults_libraries)
EXTRA_ctests_faults_dlopen_runpath_intact_DEPENDENCIES = $(faults_libraries)
EXTRA_ctests_faults_fork_during_binding_DEPENDENCIES = $(faults_libraries)
EXTRA_ctests_faults_library_scopes_DEPENDENCIES = $(faults_libraries)
