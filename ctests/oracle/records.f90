! Writes and reads back formatted, unformatted and direct-access Fortran files.
program records
    implicit none
    integer, parameter :: rows = 300
    real(8) :: block(1000), total
    integer :: row, number, text, binary, direct

    open (newunit=text, file='formatted', status='replace')
    open (newunit=binary, file='unformatted', status='replace', form='unformatted')
    open (newunit=direct, file='direct', status='replace', access='direct', recl=8000)
    do row = 1, rows
        block = row
        write (text, '(i8, f12.3)') row, block(1)
        write (binary) block
        write (direct, rec=rows + 1 - row) block
    end do
    rewind (text)
    rewind (binary)

    total = 0
    do row = 1, rows
        read (text, *) number
        read (binary) block
        total = total + number + block(1)
        read (direct, rec=row) block
        total = total + block(1)
    end do
    close (text)
    close (binary)
    close (direct, status='delete')
    print *, total
    if (nint(total) /= 3*rows*(rows + 1)/2) error stop 'the files did not read back'
end program records
