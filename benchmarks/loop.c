/* The sweep's work in C, for comparison: the same shuffles, rules and counts.
 *
 * Usage:  loop [HOW MANY POINTS SHARE EACH SHUFFLE]
 * Input:  STATE_HIGH STATE_LOW INC_HIGH INC_LOW (a seeded PCG64), TRIALS, SIZE, SIZE pairs of low
 *         and high, SEATS, POINTS, and POINTS lists of SEATS max hits.
 * Output: for each point and seat, a line of wins, ties, losses and busts.
 */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "words.h"

enum { TARGET = 31, MOST_CARDS = 100000, MOST_SEATS = 10, MOST_TOGETHER = 8 };

static int lows[MOST_CARDS], highs[MOST_CARDS], pool[MOST_CARDS], order[MOST_CARDS];

static uint64_t next_number(void) {
    uint64_t number;
    if (scanf("%" SCNu64, &number) != 1) exit(1);
    return number;
}

static u128 next_wide_number(void) {
    u128 high = next_number();
    return high << 64 | next_number();
}

static int next_shift(void) {
    int value = next_number();
    return value > TARGET ? TARGET + 1 : value;
}

static void play_deck(int size, int seats, const int *max_hits, long counts[][4]) {
    for (int drawn = 0; drawn < size;) {
        int start = drawn, scores[MOST_SEATS], best = 0, leaders = 0;
        drawn += seats;
        for (int seat = 0; seat < seats; seat++) {
            uint64_t sums = 1, standing = 2ULL << max_hits[seat];
            for (int card = order[start + seat];; card = order[drawn++]) {
                sums = (sums << lows[card] | sums << highs[card]) & 0xFFFFFFFF;
                if (!sums || sums >= standing) break;
            }
            int score = scores[seat] = 63 - __builtin_clzll(sums | 1);
            leaders = leaders * (score <= best) + (score >= best);
            if (score > best) best = score;
        }
        int leading = !best ? 2 : leaders > 1;
        for (int seat = 0; seat < seats; seat++) {
            counts[seat][scores[seat] == best ? leading : 2]++;
            counts[seat][3] += !scores[seat];
        }
    }
}

int main(int argc, char **argv) {
    int together = argc > 1 ? atoi(argv[1]) : 1;
    u128 seeded = next_wide_number(), increment = next_wide_number();
    int trials = next_number(), size = next_number();
    for (int card = 0; card < size; card++) lows[card] = next_shift(), highs[card] = next_shift();
    int seats = next_number(), max_hits[MOST_TOGETHER * MOST_SEATS];
    for (int points = next_number(); points > 0; points -= together) {
        long counts[MOST_TOGETHER * MOST_SEATS][4] = {{0}};
        Words words = {seeded, increment};
        for (int seat = 0; seat < together * seats; seat++) max_hits[seat] = next_number();
        for (int trial = 0; trial < trials; trial++) {
            for (int card = 0; card < size; card++) pool[card] = card;
            for (int left = size; left > 0; left--) {
                int pick = next_word(&words) % left;
                order[size - left] = pool[pick];
                pool[pick] = pool[left - 1];
            }
            for (int place = 0; place < seats * TARGET; place++) order[size + place] = order[place];
            for (int first = 0; first < together * seats; first += seats)
                play_deck(size, seats, max_hits + first, counts + first);
        }
        for (int seat = 0; seat < together * seats; seat++) {
            long *c = counts[seat];
            printf("%ld %ld %ld %ld\n", c[0], c[1], c[2], c[3]);
        }
    }
}
