// Nowcoder NC221651, in O(n^2) time, which is ample for n <= 1000. Java 8 or later.
//
// Nobody is affected by those behind them. Someone who leaves in round d adds one to the rank of
// everyone behind for d - 1 rounds: call that their stay. So by the end of round t, a person has
// lost t, plus min(t, stay) for each person ahead, and they leave in the first round in which that
// reaches their patience.

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Scanner;
import java.util.StringJoiner;
import java.util.TreeMap;

public class Main {
    // When a person leaves, given the stays of those ahead in rising order.
    static long lastRound(long patience, List<Long> stays) {
        long rest = patience;
        long rank = stays.size() + 1;
        for (long stay : stays) {
            if (stay * rank >= rest) {
                break;
            }
            rest -= stay;
            rank--;
        }
        return Math.floorDiv(rest - 1, rank) + 1;
    }

    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        int n = input.nextInt();
        List<Long> stays = new ArrayList<>();
        Map<Long, List<Integer>> leaversByRound = new TreeMap<>();
        for (int person = 1; person <= n; person++) {
            long round = lastRound(input.nextLong(), stays);
            leaversByRound.computeIfAbsent(round, key -> new ArrayList<>()).add(person);
            long stay = Math.max(round - 1, 0);
            int place = Collections.binarySearch(stays, stay);
            stays.add(place < 0 ? -place - 1 : place, stay);
        }

        StringJoiner order = new StringJoiner(" ");
        for (List<Integer> leavers : leaversByRound.values()) {
            leavers.forEach(person -> order.add(person.toString()));
        }
        System.out.println(order);
    }
}
