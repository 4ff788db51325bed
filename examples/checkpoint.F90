! Counts the bytes that Fortran's own I/O library moves to save an array and load it again.
!
!     gfortran checkpoint.F90 $(pkg-config --cflags --libs iosync-papi)
program checkpoint
    implicit none
#include "f90papi.h"
    integer :: status, set, file
    integer(8) :: counts(2)
    real(8), save :: field(100000) = 1

    status = PAPI_VER_CURRENT
    call PAPIF_library_init(status)
    if (status /= PAPI_VER_CURRENT) error stop "PAPI did not start"

    set = PAPI_NULL
    call PAPIF_create_eventset(set, status)
    call check("creating an event set")
    call PAPIF_add_named_event(set, "iosync:::WRITE_BYTES", status)
    call check("adding WRITE_BYTES")
    call PAPIF_add_named_event(set, "iosync:::READ_BYTES", status)
    call check("adding READ_BYTES")
    call PAPIF_start(set, status)
    call check("starting")

    open (newunit=file, file="field.bin", access="stream", status="replace")
    write (file) field
    close (file)
    open (newunit=file, file="field.bin", access="stream", status="old")
    read (file) field
    close (file, status="delete")

    call PAPIF_stop(set, counts, status)
    call check("stopping")
    print "(a, i0, a, i0, a)", "saved ", counts(1), " bytes, loaded ", counts(2), " bytes"

contains

    subroutine check(what)
        character(*), intent(in) :: what
        if (status /= PAPI_OK) then
            print "(3a, i0)", "checkpoint: ", what, ": PAPI error ", status
            error stop
        end if
    end subroutine

end program
