## Tests under load and in hostile conditions, and the fuzzers that scripts/sanitize runs.

test_programs += ctests/stress/handed_over_mutex ctests/stress/no_descriptors \
	ctests/stress/no_memory
test_scripts += ctests/stress/locked_memory.sh
test_scripts += ctests/stress/soak.sh ctests/stress/threads_after_fork.sh
test_scripts += ctests/stress/few_descriptors.sh ctests/stress/full_disk.sh \
	ctests/stress/little_memory.sh ctests/stress/no_proc.sh ctests/stress/refused_calls.sh
EXTRA_DIST += ctests/stress/README.md ctests/stress/hostile.sh ctests/stress/not_sanitized.txt

check_PROGRAMS += ctests/stress/soak ctests/stress/workload
ctests_stress_workload_LDADD =
check_LTLIBRARIES += ctests/stress/soak_plugin.la
ctests_stress_soak_plugin_la_LDFLAGS = $(TEST_LIBRARY_FLAGS)
noinst_HEADERS += ctests/stress/filter.h

## These are built only on request, from the product's sources and with clang's sanitizers.
fuzzers = $(addprefix ctests/stress/fuzz/,event_names options recordings shared_memory)
fuzzed_sources = $(filter-out src/cli/main.c src/cli/without_pfm.c, \
	$(filter %.c,$(src_libformat_la_SOURCES) $(src_libcommand_la_SOURCES) $(iosync_full_SOURCES) \
	$(iosync_pfm_SOURCES))) ctests/stress/fuzz/fuzz.c
fuzz_flags = -g -O1 -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all
fuzz_objects = ctests/stress/fuzz/objects

$(fuzz_objects)/%.o: %.c
	@$(MKDIR_P) $(@D)
	$(AM_V_CC)$(CLANG) $(DEFS) $(command_cppflags) -I$(srcdir)/ctests $(fuzz_flags) -MMD -MP \
		-Wa,-I$(srcdir)/src -c -o $@ $<
-include $(wildcard $(patsubst %,$(fuzz_objects)/%.d,$(fuzzed_sources:.c=) $(fuzzers)))

ctests/stress/fuzz/shared_memory: fuzz_flags += -Wl,--wrap=run_prepare,--wrap=kill -Qunused-arguments
$(fuzzers): %: $(fuzz_objects)/%.o $(fuzzed_sources:%.c=$(fuzz_objects)/%.o)
	$(AM_V_CCLD)$(CLANG) $(fuzz_flags) -Wl,--wrap=fail -o $@ $^ $(COMMAND_LIBS) $(PFM_LIBS) -ldl

ctests/stress/shared_structures: ctests/stress/shared_structures.c \
		$(filter src/core/% src/format/%,$(src_libruntime_la_SOURCES) $(src_libformat_la_SOURCES))
	@$(MKDIR_P) $(@D)
	$(AM_V_CCLD)$(CLANG) $(DEFS) $(runtime_cppflags) $(AM_CPPFLAGS) -g -O1 -fsanitize=thread \
		-ffunction-sections -Wl,--gc-sections -o $@ $(filter %.c,$^)

.PHONY: fuzzers clean-fuzzers
fuzzers: $(fuzzers)
clean-local: clean-fuzzers
clean-fuzzers:
	rm -rf $(fuzz_objects) $(fuzzers) ctests/stress/shared_structures
EXTRA_DIST += ctests/stress/shared_structures.c $(fuzzers:=.c) \
	$(addprefix ctests/stress/fuzz/,fuzz.c fuzz.h run.sh words.dict)
