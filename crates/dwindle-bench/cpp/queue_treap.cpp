// queue by the loss formula on a treap with subtree counts and sums. Patience must be positive,
// and the stays must add up to less than 2^64.
#include <algorithm>
#include <random>
#include <utility>

#include "fast_io.hpp"

// Node 0 is the empty tree, and node i is person i.
struct Node {
    uint64_t stay = 0, sum = 0;
    uint32_t children[2] = {0, 0}, count = 0, priority = 0;
};
static std::vector<Node> nodes;

// Finds the person's stay on the way down, and rotates them up on the way back.
static uint32_t insert(uint32_t at, uint32_t person, uint64_t budget, uint64_t rank) {
    Node &fresh = nodes[person];
    if (at == 0) {
        fresh.stay = fresh.sum = budget / rank;
        return person;
    }
    Node &node = nodes[at];
    const Node &left = nodes[node.children[0]];
    const uint64_t right_rank = rank - left.count - 1;
    const int side = __uint128_t{node.stay} * (right_rank + 1) + left.sum <= budget;
    const uint32_t child =
        side ? insert(node.children[1], person, budget - left.sum - node.stay, right_rank)
             : insert(node.children[0], person, budget, rank);

    node.sum += fresh.stay;
    node.count++;
    node.children[side] = child;
    if (child != person || fresh.priority < node.priority) return at;
    const Node &kept = nodes[fresh.children[side]];
    node.children[side] = std::exchange(fresh.children[1 - side], at);
    fresh.sum = std::exchange(node.sum, node.sum - fresh.stay - kept.sum);
    fresh.count = std::exchange(node.count, node.count - 1 - kept.count);
    return person;
}

int main() {
    const uint32_t n = read_number();
    nodes.resize(n + 1);
    std::minstd_rand random;
    uint32_t root = 0;
    for (uint32_t person = 1; person <= n; person++) {
        nodes[person].count = 1;
        nodes[person].priority = random();
        root = insert(root, person, read_number() - 1, person);
    }

    // A sort beats a walk over the scattered nodes.
    std::vector<std::pair<uint64_t, uint32_t>> stays(n);
    for (uint32_t i = 0; i < n; i++) stays[i] = {nodes[i + 1].stay, i + 1};
    std::sort(stays.begin(), stays.end());
    std::vector<uint32_t> order(n);
    for (uint32_t i = 0; i < n; i++) order[i] = stays[i].second;
    print_line(order);
}
