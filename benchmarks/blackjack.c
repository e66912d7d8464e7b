/* A sweep of casino Blackjack in C, for comparison: the same shuffles, rules and counts.
 *
 * One player bets 1.00 a round by the basic strategy, and never runs short. There are six decks
 * and a cut card at 75%; the dealer stands on soft 17, and a seat may split to four hands.
 *
 * With COUNTS, the table has late surrender too. The player keeps the Hi-Lo count, plays the
 * Illustrious 18 and the Fab 4, and bets 1, 2, 4, 8 or 12 at a true count of 1 to 5.
 *
 * Usage:  blackjack SEED SITTINGS ROUNDS
 * Output: the rounds won, tied and lost, and the net in cents. With COUNTS, a line follows for each
 *         true count: the count, the rounds, and the sums of their nets and squares at a bet of 100.
 */
#ifndef COUNTS
#define COUNTS 0
#endif

#include <stdio.h>
#include <stdlib.h>

#include "words.h"

enum { CARDS = 312, CUT = 234, MOST_HANDS = 4, BET = 100, ACE = 1 };

/* By the dealer's card, from the ace to the ten. D doubles or else hits, d or else stands. */
static const char *HARD[21] = {
    [4 ... 8] = "HHHHHHHHHH",   [9] = "HHDDDDHHHH",  [10] = "HDDDDDDDDH", [11] = "HDDDDDDDDD",
    [12] = "HHHSSSHHHH", [13 ... 16] = "HSSSSSHHHH", [17 ... 20] = "SSSSSSSSSS"};
static const char *SOFT[21] = {
    [12] = "HHHHHHHHHH", [13 ... 14] = "HHHHDDHHHH", [15 ... 16] = "HHHDDDHHHH",
    [17] = "HHDDDDHHHH", [18] = "HSddddSSHH",        [19 ... 20] = "SSSSSSSSSS"};
static const char *PAIRS[11] = {
    [ACE] = "PPPPPPPPPP", [2 ... 3] = "-PPPPPP---", [4] = "----PP----", [5] = "----------",
    [6] = "-PPPPP----",   [7] = "-PPPPPP---",       [8] = "PPPPPPPPPP", [9] = "-PPPPP-PP-",
    [10] = "----------"};

/* An index play makes its move `from` its index up, and another `below` it. */
typedef struct { signed char index; char from, below; } IndexPlay;
static const IndexPlay HARD_PLAYS[21][11] = {
    [9][2] = {1, 'D', 'H'},    [9][7] = {3, 'D', 'H'},    [10][10] = {4, 'D', 'H'},
    [10][ACE] = {4, 'D', 'H'}, [11][ACE] = {1, 'D', 'H'}, [12][2] = {3, 'S', 'H'},
    [12][3] = {2, 'S', 'H'},   [12][4] = {0, 'S', 'H'},   [12][5] = {-2, 'S', 'H'},
    [12][6] = {-1, 'S', 'H'},  [13][2] = {-1, 'S', 'H'},  [13][3] = {-2, 'S', 'H'},
    [15][10] = {4, 'S', 'H'},  [16][9] = {5, 'S', 'H'},   [16][10] = {0, 'S', 'H'}};
static const IndexPlay SURRENDERS[21][11] = {
    [14][10] = {3, 'R'},  [15][9] = {2, 'R'},    [15][10] = {0, 'R'},     [15][ACE] = {1, 'R'},
    [16][9 ... 10] = {0, 'R', 'R'}, [16][ACE] = {0, 'R', 'R'}};
static const int TAGS[11] = {[ACE] = -1, [2 ... 6] = 1, [10] = -1}, RAMP[] = {1, 2, 4, 8, 12};

typedef struct { int hard, has_ace; } Hand;
static unsigned char fresh[CARDS], pool[CARDS];
static int left, running;
static Words words;

static inline int deal(void) {
    int pick = next_word(&words) % left, value = pool[pick];
    pool[pick] = pool[--left];
    if (COUNTS) running += TAGS[value];
    return value;
}

static inline int true_count(void) {
    return (running * 52 - (running < 0) * (left - 1)) / left;
}

static inline char at_count(IndexPlay play) {
    return true_count() >= play.index ? play.from : play.below;
}

static inline int splits(int pair, int up) {
    if (COUNTS && pair == 10 && (up == 5 || up == 6)) return true_count() >= 10 - up;
    return PAIRS[pair][up - 1] == 'P';
}

static inline Hand with(Hand hand, int value) {
    return (Hand){hand.hard + value, hand.has_ace | (value == ACE)};
}

static inline int is_soft(Hand hand) { return hand.has_ace & (hand.hard <= 11); }
static inline int total(Hand hand) { return hand.hard + 10 * is_soft(hand); }

/* Returns the hand's total, and doubles its stake if it does. */
static inline int play_hand(Hand hand, int up, int *stake) {
    for (int may_double = 1; total(hand) < 21; may_double = 0) {
        char move = (is_soft(hand) ? SOFT : HARD)[total(hand)][up - 1];
        if (COUNTS && !is_soft(hand) && HARD_PLAYS[hand.hard][up].from)
            move = at_count(HARD_PLAYS[hand.hard][up]);
        if (move == 'S' || (move == 'd' && !may_double)) break;
        hand = with(hand, deal());
        if (move != 'H' && may_double) {
            *stake *= 2;
            break;
        }
    }
    return total(hand);
}

static inline int play_hands(int first, int second, int up, Hand dealer) {
    Hand start = with((Hand){0}, first), both = with(start, second);
    if (total(dealer) == 21) return total(both) == 21 ? 0 : -BET;
    if (total(both) == 21) return BET * 3 / 2;
    if (COUNTS && !is_soft(both) && SURRENDERS[both.hard][up].from)
        if (!(first == second && splits(first, up)) && at_count(SURRENDERS[both.hard][up]))
            return -BET / 2;

    int totals[MOST_HANDS], stakes[MOST_HANDS], held = 1, is_waiting = 0, net = 0;
    for (int hand = 0;; second = deal()) {
        int is_split_ace = held > 1 && first == ACE;
        if (first == second && !is_split_ace && held < MOST_HANDS && splits(first, up)) {
            held++;
            continue;
        }
        Hand dealt = with(start, second);
        stakes[hand] = BET;
        totals[hand] = is_split_ace ? total(dealt) : play_hand(dealt, up, &stakes[hand]);
        is_waiting |= totals[hand] <= 21;
        if (++hand == held) break;
    }
    while (is_waiting && total(dealer) < 17) dealer = with(dealer, deal());
    int theirs = total(dealer) <= 21 ? total(dealer) : 0;
    for (int hand = 0; hand < held; hand++) {
        int mine = totals[hand] <= 21 ? totals[hand] : -1;
        net += stakes[hand] * ((mine > theirs) - (mine < theirs));
    }
    return net;
}

/* Returns the net of the hands, and sets that of any insurance. */
static inline int play_round(int *insurance) {
    int first = deal(), up = deal(), second = deal(), hole = deal();
    if (COUNTS) running -= TAGS[hole];
    *insurance = COUNTS && up == ACE && true_count() >= 3 ? (hole == 10 ? BET : -BET / 2) : 0;
    int net = play_hands(first, second, up, with(with((Hand){0}, up), hole));
    if (COUNTS) running += TAGS[hole];
    return net;
}

int main(int argc, char **argv) {
    if (argc != 4) return 2;
    int seed = atoi(argv[1]), sittings = atoi(argv[2]), rounds = atoi(argv[3]);
    long outcomes[3] = {0}, net = 0, by_count[101][3] = {0};
    for (int card = 0; card < CARDS; card++)
        fresh[card] = card % 13 == 12 ? ACE : card % 13 < 8 ? card % 13 + 2 : 10;
    for (int sitting = 1; sitting <= sittings; sitting++) {
        words = trial_words(seed, sitting), left = 0;
        for (int round = 0; round < rounds; round++) {
            if (CARDS - left >= CUT) {
                /* A shuffle uses a word for every card, even those behind the cut card. */
                for (; left; left--) step(&words);
                for (; left < CARDS; left++) pool[left] = fresh[left];
                running = 0;
            }
            int count = COUNTS ? true_count() : 0, insurance, won = play_round(&insurance);
            outcomes[1 + (won < 0) - (won > 0)]++, won += insurance;
            net += won * RAMP[count < 1 ? 0 : count > 5 ? 4 : count - 1];
            if (COUNTS) {
                long *sums = by_count[50 + (count < -50 ? -50 : count > 50 ? 50 : count)];
                sums[0]++, sums[1] += won, sums[2] += won * won;
            }
        }
    }
    printf("%ld %ld %ld %ld\n", outcomes[0], outcomes[1], outcomes[2], net);
    for (int row = 0; row <= 100; row++) {
        long *sums = by_count[row];
        if (sums[0]) printf("%d %ld %ld %ld\n", row - 50, sums[0], sums[1], sums[2]);
    }
}
