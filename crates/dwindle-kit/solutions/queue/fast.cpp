// Nowcoder NC221651, in O(n log n) expected time. C++11 or later.
//
// Nobody is affected by those behind them. Someone who leaves in round d adds one to the rank of
// everyone behind for d - 1 rounds: call that their stay. So by the end of round t, a person has
// lost t, plus min(t, stay) for each person ahead, and they leave in the first round in which that
// reaches their patience. A treap of the stays, with counts and sums, finds it in one descent.

#include <algorithm>
#include <cstdint>
#include <iostream>
#include <random>
#include <utility>
#include <vector>

// The k-th longest stay is below 10^18 / k, so any sum of stays fits, even with n = 10^7.
using Number = std::uint64_t;

struct Node {
    Number stay, priority, count, sum;
    Node *left, *right;
};

Number count(const Node* tree) { return tree ? tree->count : 0; }
Number sum(const Node* tree) { return tree ? tree->sum : 0; }

Node* recounted(Node* node) {
    node->count = count(node->left) + 1 + count(node->right);
    node->sum = sum(node->left) + node->stay + sum(node->right);
    return node;
}

// Parts the stays that `patience` outlasts from the others. Apart from the stays in `tree`, the
// person loses `rank` each round.
std::pair<Node*, Node*> split(Node* tree, Number patience, Number rank) {
    if (!tree) return {nullptr, nullptr};
    const Number rank_until_then = rank + 1 + count(tree->right);
    if (sum(tree->left) + tree->stay * rank_until_then < patience) {
        const auto parts = split(tree->right, patience - sum(tree->left) - tree->stay, rank);
        tree->right = parts.first;
        return {recounted(tree), parts.second};
    }
    const auto parts = split(tree->left, patience, rank_until_then);
    tree->left = parts.second;
    return {parts.first, recounted(tree)};
}

Node* merge(Node* shorter, Node* longer) {
    if (!shorter || !longer) return shorter ? shorter : longer;
    if (shorter->priority > longer->priority) {
        shorter->right = merge(shorter->right, longer);
        return recounted(shorter);
    }
    longer->left = merge(shorter, longer->left);
    return recounted(longer);
}

int main() {
    std::ios::sync_with_stdio(false);
    int n;
    std::cin >> n;
    std::vector<Node> nodes(n);
    std::vector<std::pair<Number, int>> departures;
    std::mt19937 priorities;
    Node* stays = nullptr;
    for (int i = 0; i < n; ++i) {
        Number patience;
        std::cin >> patience;
        const auto parts = split(stays, patience, 1);
        const Number rank = 1 + count(parts.second);
        const Number round = (patience - sum(parts.first) + rank - 1) / rank;
        departures.emplace_back(round, i + 1);

        const Number stay = std::max<Number>(round, 1) - 1;
        nodes[i] = {stay, priorities(), 1, stay, nullptr, nullptr};
        stays = merge(merge(parts.first, &nodes[i]), parts.second);
    }
    std::sort(departures.begin(), departures.end());
    for (int i = 0; i < n; ++i) std::cout << departures[i].second << (i + 1 < n ? ' ' : '\n');
}
