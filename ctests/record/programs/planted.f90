! A loop of tiny writes in a module's procedure.
module journal
    implicit none
contains
    subroutine log_all(unit)
        integer, intent(in) :: unit
        integer :: i
        do i = 1, 5000
            write (unit, '(a)') 'ok'; flush (unit) ! @tiny
        end do
    end subroutine
end module

program planted
    use journal
    implicit none
    open (10, file='tiny.log', status='replace')
    call log_all(10)
    close (10)
end program
