#include "../strict_input.hpp"

int main(int argc, char** argv) {
    read_values(argc, argv);
    return valid;
}
