#!/bin/sh
# Usage: archive.sh AR ARGUMENT...
# Runs ar for libpapi.a, with PAPI's code moved to a section of its own. A program that links the
# archive shares one GOT with PAPI, so only a call's address tells PAPI's I/O from the program's.
set -e
for argument; do
    case $argument in
    extras.o) ;; # It calls overflow handlers, whose tail calls return into it.
    *.o)
        "${OBJCOPY:-objcopy}" --rename-section .text=papi_text \
            --rename-section .text.unlikely=papi_text "$argument"
        ;;
    esac
done
exec "$@"
