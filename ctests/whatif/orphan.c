/* Kills the command that runs it in mid-experiment, and checks that the delays then end. */
#include "whatif/controls.h"

#include <signal.h>

int main(void)
{
    attach_to_controls();
    pid_t command = getppid();
    REQUIRE(kill(command, SIGKILL) == 0);
    while (getppid() == command)
        usleep(1000);
    shared->experiment = (uint64_t)1 << 32 | FULL_SPEEDUP;
    expect("the experiment ends within 2 s",
           shared->experiment_ends <= clock_ticks() + milliseconds(2000), true);
    owe(an_hour());
    uint64_t delay = shared->delay;
    make_file("a.target", "text");
    expect("gained after that", (long long)(shared->delay - delay), 0);
    puts(failed ? "slowed" : "free again");
    return failed;
}
