// Nowcoder NC221651, in O(n^2) time. C++11 or later.
//
// While nobody leaves, ranks stand still, so all the quiet rounds ahead can be taken in one step.
// The round after them is played turn by turn, and at least one person leaves in it.

#include <algorithm>
#include <iostream>
#include <vector>

struct Person {
    int number;
    long long patience;
};

void skip_quiet_rounds(std::vector<Person>& line) {
    const long long size = line.size();
    long long quiet = line[0].patience - 1;
    for (long long rank = 1; rank <= size; ++rank) {
        quiet = std::min(quiet, (line[rank - 1].patience - 1) / rank);
    }
    for (long long rank = 1; rank <= size; ++rank) line[rank - 1].patience -= quiet * rank;
}

int main() {
    int n;
    std::cin >> n;
    std::vector<Person> line(n);
    for (int i = 0; i < n; ++i) {
        line[i].number = i + 1;
        std::cin >> line[i].patience;
    }

    std::vector<int> order;
    while (!line.empty()) {
        skip_quiet_rounds(line);
        int staying = 0;
        for (Person person : line) {
            person.patience -= staying + 1;
            if (person.patience > 0) {
                line[staying++] = person;
            } else {
                order.push_back(person.number);
            }
        }
        line.resize(staying);
    }
    for (int i = 0; i < n; ++i) std::cout << order[i] << (i + 1 < n ? ' ' : '\n');
}
