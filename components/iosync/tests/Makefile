# Builds the component's tests inside a PAPI source tree.
NAME = iosync
include ../../Makefile_comp_tests.target

TESTS = iosync_all_events iosync_transfers

iosync_tests: $(TESTS)

$(TESTS): %: %.c find_component.h $(UTILOBJS) $(PAPILIB)
	$(CC) $(CFLAGS) $(OPTFLAGS) $(INCLUDE) -o $@ $< $(UTILOBJS) $(PAPILIB) $(LDFLAGS)

clean:
	rm -f $(TESTS)
