## Makes the man page of the events from their table, and checks the manual.

test_scripts += ctests/docs/event_reference.sh ctests/docs/links.sh

man_MANS += man/iosync-events.7
EXTRA_DIST += man/iosync-events.7.in
CLEANFILES += man/iosync-events.7

man/iosync-events.7: man/iosync-events.7.in src/format/events.def
	@$(MKDIR_P) $(@D)
	$(AM_V_GEN)$(CC) -E -P -x c '-DEVENT(group, name, unit, counter, needs, text)=name text' \
		$(srcdir)/src/format/events.def | \
		sed -n 's/^ *\([A-Z_]*\) "\(.*\)" *$$/.TP\n.B \1\n\2./p' | \
		sed -e '/@EVENTS@/{r /dev/stdin' -e 'd}' $< >$@
