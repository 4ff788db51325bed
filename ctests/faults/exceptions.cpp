// C++ exceptions and cancellation unwind through wrappers, and counting goes on afterwards.
#include "support/blocking_calls.h"

#include <stdexcept>

namespace
{
volatile pid_t blocked;
int sink;

// Its destructor's write shows that a frame above the wrapper was unwound.
struct WritesWhenDestroyed {
    ~WritesWhenDestroyed()
    {
        REQUIRE(write(sink, "unwound", 7) == 7);
    }
};

template <typename Call> void expect_exception(const char *event, Call call)
{
    bool caught = false;
    try {
        WritesWhenDestroyed witness;
        call();
    } catch (const std::runtime_error &) {
        caught = true;
    }
    REQUIRE(caught);
    should_count(event, 1);
    should_count("WRITE_BYTES", 7);
}

void throw_from_stream_callbacks()
{
    cookie_io_functions_t callbacks = {};
    callbacks.read = [](void *, char *, size_t) -> ssize_t { throw std::runtime_error("read"); };
    callbacks.write = [](void *, const char *, size_t) -> ssize_t {
        throw std::runtime_error("write");
    };
    FILE *input = fopencookie(nullptr, "r", callbacks);
    FILE *output = fopencookie(nullptr, "w", callbacks);
    char text[8] = "text";
    REQUIRE(input && output && setvbuf(output, nullptr, _IONBF, 0) == 0);
    expect_exception("STDIO_READ_CALLS", [&] { return fread(text, 1, 4, input); });
    expect_exception("STDIO_READ_CALLS", [&] { return fgets(text, sizeof text, input); });
    expect_exception("STDIO_WRITE_CALLS", [&] { return fwrite(text, 1, 4, output); });
    expect_exception("STDIO_WRITE_CALLS", [&] { return fputs(text, output); });
    expect_exception("STDIO_WRITE_CALLS", [&] { return fprintf(output, "%d", 1); });
}

void *interrupt(void *thread)
{
    await_blocked(&blocked);
    REQUIRE(pthread_kill(*static_cast<pthread_t *>(thread), SIGUSR1) == 0);
    return nullptr;
}

// Runtimes that turn signals into exceptions do this; blocking calls have unwind tables for it.
void throw_from_signal_handlers()
{
    struct sigaction action = {};
    action.sa_handler = [](int) { throw std::runtime_error("signal"); };
    action.sa_flags = SA_NODEFER;
    REQUIRE(sigaction(SIGUSR1, &action, nullptr) == 0);
    pthread_t self = pthread_self();
    for (const blocking_call &call : blocking_calls) {
        pthread_t thread = start_thread(interrupt, &self);
        expect_exception(call.event, [&] {
            blocked = gettid();
            call.block();
        });
        result_of(thread);
    }
}

void *block_with_witness(void *call)
{
    WritesWhenDestroyed witness;
    blocked = gettid();
    static_cast<blocking_call *>(call)->block();
    return nullptr;
}

void catch_exceptions()
{
    throw_from_stream_callbacks();
    throw_from_signal_handlers();
}

void unwind_cancelled_threads()
{
    for (blocking_call call : blocking_calls) {
        pthread_t thread = start_thread(block_with_witness, &call);
        await_blocked(&blocked);
        REQUIRE(pthread_cancel(thread) == 0 && result_of(thread) == PTHREAD_CANCELED);
        should_count("WRITE_BYTES:process", 7);
    }
}
} // namespace

int main()
{
    prepare_blocking_calls();
    sink = open_null();
    check_invisible(catch_exceptions);
    check_invisible(unwind_cancelled_threads);
    return failed;
}
