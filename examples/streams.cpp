// Counts the system calls behind a C++ stream: std::endl costs one write for every line.
//
//     c++ streams.cpp $(pkg-config --cflags --libs iosync-papi)
#include <array>
#include <cstdio>
#include <fstream>
#include <iostream>
#include <papi.h>
#include <stdexcept>

namespace
{

// Counts this thread's writes for as long as it lives.
class WriteCounter
{
  public:
    WriteCounter()
    {
        check(PAPI_create_eventset(&set));
        check(PAPI_add_named_event(set, "iosync:::WRITE_CALLS"));
        check(PAPI_add_named_event(set, "iosync:::WRITE_BYTES"));
        check(PAPI_start(set));
    }
    WriteCounter(const WriteCounter &) = delete;
    WriteCounter &operator=(const WriteCounter &) = delete;

    ~WriteCounter()
    {
        PAPI_stop(set, nullptr);
        PAPI_cleanup_eventset(set);
        PAPI_destroy_eventset(&set);
    }

    void print(const char *label) const
    {
        std::array<long long, 2> counts{};
        check(PAPI_read(set, counts.data()));
        std::cout << label << ": " << counts[1] << " bytes in " << counts[0] << " writes\n";
    }

  private:
    static void check(int status)
    {
        if (status != PAPI_OK)
            throw std::runtime_error(PAPI_strerror(status));
    }

    int set = PAPI_NULL;
};

template <typename LineEnd> void write_lines(const char *label, LineEnd line_end)
{
    WriteCounter counter;
    std::ofstream file("lines.txt");
    for (int i = 0; i < 1000; i++)
        file << "some text" << line_end;
    file.close();
    counter.print(label);
    std::remove("lines.txt");
}

} // namespace

int main()
try {
    if (PAPI_library_init(PAPI_VER_CURRENT) != PAPI_VER_CURRENT)
        throw std::runtime_error("PAPI did not start");
    write_lines("std::endl", std::endl<char, std::char_traits<char>>);
    write_lines("newline", '\n');
} catch (const std::exception &error) {
    std::cerr << "streams: " << error.what() << '\n';
    return 1;
}
