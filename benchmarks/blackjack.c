/* A sweep of casino Blackjack in C, for comparison: the same shuffles, rules and counts.
 *
 * One player bets 1.00 a round by the basic strategy, and never runs short. There are six decks
 * and a cut card at 75%; the dealer stands on soft 17, and a seat may split to four hands.
 *
 * Usage:  blackjack SEED SITTINGS ROUNDS
 * Output: the rounds won, tied and lost, and the net in cents.
 */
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

typedef struct { int hard, has_ace; } Hand;
static unsigned char fresh[CARDS], pool[CARDS];
static int left;
static Words words;

static inline int deal(void) {
    int pick = next_word(&words) % left, value = pool[pick];
    pool[pick] = pool[--left];
    return value;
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
        if (move == 'S' || (move == 'd' && !may_double)) break;
        hand = with(hand, deal());
        if (move != 'H' && may_double) {
            *stake *= 2;
            break;
        }
    }
    return total(hand);
}

static inline int play_round(void) {
    int first = deal(), up = deal(), second = deal();
    Hand dealer = with(with((Hand){0}, up), deal()), start = with((Hand){0}, first);
    int has_natural = total(with(start, second)) == 21;
    if (total(dealer) == 21) return has_natural ? 0 : -BET;
    if (has_natural) return BET * 3 / 2;

    int totals[MOST_HANDS], stakes[MOST_HANDS], held = 1, is_waiting = 0, net = 0;
    for (int hand = 0;; second = deal()) {
        int is_split_ace = held > 1 && first == ACE;
        if (first == second && !is_split_ace && held < MOST_HANDS && PAIRS[first][up - 1] == 'P') {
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

int main(int argc, char **argv) {
    if (argc != 4) return 2;
    int seed = atoi(argv[1]), sittings = atoi(argv[2]), rounds = atoi(argv[3]);
    long outcomes[3] = {0}, net = 0;
    for (int card = 0; card < CARDS; card++)
        fresh[card] = card % 13 == 12 ? ACE : card % 13 < 8 ? card % 13 + 2 : 10;
    for (int sitting = 1; sitting <= sittings; sitting++) {
        words = trial_words(seed, sitting), left = 0;
        for (int round = 0; round < rounds; round++) {
            if (CARDS - left >= CUT) {
                /* A shuffle uses a word for every card, even those behind the cut card. */
                for (; left; left--) step(&words);
                for (; left < CARDS; left++) pool[left] = fresh[left];
            }
            int won = play_round();
            outcomes[1 + (won < 0) - (won > 0)]++, net += won;
        }
    }
    printf("%ld %ld %ld %ld\n", outcomes[0], outcomes[1], outcomes[2], net);
}
