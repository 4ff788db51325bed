// libstdc++ opens files with fopen, then calls read, write and writev on the
// descriptor; std::cout goes through stdio.
#include "support/case.h"
#include <fstream>
#include <iostream>
#include <string>

int main()
{
    const std::string big(100000, 'x');
    std::string line;
    init();

    std::ofstream out("data");
    EXPECT_COUNT("WRITE_BYTES", 9, out << "hello " << 42 << std::endl);
    EXPECT_COUNT("WRITE_BYTES", 100002, out << "ab" << big << std::flush);
    EXPECT_COUNT("WRITE_BYTES", 3, std::cout << 12 << std::endl);
    std::ifstream in("data");
    EXPECT_COUNT("READ_BYTES", 100011, while (std::getline(in, line)){});
    return failed;
}
