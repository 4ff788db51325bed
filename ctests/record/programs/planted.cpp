// A hot std::mutex and a stream that is flushed after each line.
#include "contend.h"

#include <fstream>
#include <mutex>

namespace store
{

std::mutex table_lock;

template <typename Line> APART void log_all(const Line &line)
{
    std::ofstream log("tiny.log");
    for (int i = 0; i < 5000; i++)
        log << line << std::endl; // @tiny
}

static void *wait_for_lock(void *unused)
{
    announce_waiter();
    std::lock_guard<std::mutex> guard(table_lock); // @waiter
    return unused;
}

} // namespace store

int main()
{
    store::log_all(42);
    // The first to take the lock is not the one that is waited for.
    {
        std::lock_guard<std::mutex> guard(store::table_lock);
    }
    pthread_t waiter;
    {
        std::lock_guard<std::mutex> guard(store::table_lock); // @holder
        waiter = start_waiter(store::wait_for_lock, nullptr);
    }
    return pthread_join(waiter, nullptr);
}
