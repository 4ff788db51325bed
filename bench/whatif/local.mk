## `make bench-whatif` sets iosync whatif's predictions against the truth; see docs/whatif.md.

## A regular expression for the cases to run.
CASES =
WHATIF_FLAGS =

check_PROGRAMS += bench/whatif/workloads
bench_whatif_workloads_CFLAGS = $(AM_CFLAGS) -g
bench_whatif_workloads_LDADD =
EXTRA_DIST += bench/whatif/run

## Coz cannot read DWARF 5, nor GCC's views of variables.
bench/whatif/workloads-coz: bench/whatif/workloads.c bench/whatif/workloads$(EXEEXT)
	$(AM_V_CCLD)$(CC) -DFOR_COZ $(AM_CFLAGS) $(CFLAGS) -gdwarf-4 -fno-var-tracking $(LDFLAGS) \
		-o $@ $(abspath $<) -ldl
CLEANFILES += bench/whatif/workloads-coz

for_coz = $(if $(shell command -v coz),bench/whatif/workloads-coz)

.PHONY: bench-whatif
bench-whatif: all
	@$(MAKE) $(AM_MAKEFLAGS) --no-print-directory bench/whatif/workloads$(EXEEXT) $(for_coz) >&2
	@$(srcdir)/bench/whatif/run '$(STAGE)/bin/iosync' bench/whatif/workloads \
		$(addprefix --for-coz=,$(for_coz)) --cases='$(value CASES)' $(WHATIF_FLAGS)
