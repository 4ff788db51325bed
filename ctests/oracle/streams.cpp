// Copies standard input through the C++ library's file streams and on to standard output.
#include <fstream>
#include <iostream>
#include <string>

int main()
{
    std::fstream file("numbered", std::ios::in | std::ios::out | std::ios::trunc);
    std::string line;
    for (int number = 0; std::getline(std::cin, line); number++)
        file << number << ' ' << line << '\n';
    file << std::string(100000, 'x') << std::flush; // larger than the buffer, so it takes writev
    file.seekg(0);
    std::cout << file.rdbuf() << std::flush;
    return file && std::cout ? 0 : 1;
}
