// Codeforces 1208D, in O(n log n) time. Java 8 or later.
//
// Work from the right. The elements before a position are the values not yet placed, so the
// element there is the unplaced value whose smaller unplaced values add up to its sum. A Fenwick
// tree of the unplaced values finds it in one descent.

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StreamTokenizer;
import java.util.StringJoiner;

public class Main {
    static void add(long[] tree, int index, int amount) {
        for (int node = index; node < tree.length; node += node & -node) {
            tree[node] += amount;
        }
    }

    // Removes the value whose smaller values add up to `sum`.
    static int take(long[] tree, long sum) {
        int below = 0;
        long rest = sum;
        for (int step = Integer.highestOneBit(tree.length); step > 0; step /= 2) {
            if (below + step < tree.length && tree[below + step] <= rest) {
                below += step;
                rest -= tree[below];
            }
        }
        int value = below + 1;
        add(tree, value, -value);
        return value;
    }

    public static void main(String[] args) throws IOException {
        // It reads doubles, which are exact here: no sum comes near 2^53.
        BufferedReader reader = new BufferedReader(new InputStreamReader(System.in));
        StreamTokenizer input = new StreamTokenizer(reader);
        input.nextToken();
        int n = (int) input.nval;
        long[] sums = new long[n];
        long[] tree = new long[n + 1];
        for (int i = 0; i < n; i++) {
            input.nextToken();
            sums[i] = (long) input.nval;
            add(tree, i + 1, i + 1);
        }

        int[] permutation = new int[n];
        for (int i = n - 1; i >= 0; i--) {
            permutation[i] = take(tree, sums[i]);
        }
        StringJoiner line = new StringJoiner(" ");
        for (int element : permutation) {
            line.add(Integer.toString(element));
        }
        System.out.println(line);
    }
}
