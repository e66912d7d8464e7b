/* A sweep of War in C, for comparison: the same shuffles and rules, with pots returned shuffled.
 *
 * Usage:  war SEED GAMES PLAYERS
 * Output: the first seat's wins, and the turns and the wars of the finished games.
 */
#include <stdio.h>
#include <stdlib.h>

#include "words.h"

enum { CARDS = 52, RING = 64, CARDS_PER_WAR = 4, MAX_TURNS = 100000, NOBODY = -1 };

typedef struct { int cards[RING], top, size; } Pile;
static Pile piles[CARDS];
static int pot[CARDS], showing[CARDS], laid[CARDS][CARDS], laid_size[CARDS];

static inline int take(Pile *pile) {
    pile->size--;
    return pile->cards[pile->top++ & (RING - 1)];
}

static inline void put_under(Pile *pile, int rank) {
    pile->cards[(pile->top + pile->size++) & (RING - 1)] = rank;
}

static inline int pick_from_pot(Words *words, int left) {
    int pick = next_word(words) % left, rank = pot[pick];
    pot[pick] = pot[left - 1];
    return rank;
}

/* How many show the best rank, and the first who does. */
static inline int leaders(int seats, int *best, int *winner) {
    int tied = *best = 0;
    for (int seat = 0; seat < seats; seat++) {
        tied = tied * (showing[seat] <= *best) + (showing[seat] >= *best);
        *winner = showing[seat] > *best ? seat : *winner;
        *best = showing[seat] > *best ? showing[seat] : *best;
    }
    return tied;
}

static int fight(int seats, int best, long *wars) {
    for (int seat = 0; seat < seats; seat++)
        laid[seat][0] = showing[seat], laid_size[seat] = showing[seat] > 0;
    for (;;) {
        int able = 0, winner = NOBODY;
        ++*wars;
        for (int seat = 0; seat < seats; seat++) {
            if (showing[seat] == best && piles[seat].size) able++, winner = seat;
            else showing[seat] = 0;
        }
        if (able <= 1) return winner;
        for (int seat = 0; seat < seats; seat++)
            for (int n = 0; showing[seat] && n < CARDS_PER_WAR && piles[seat].size; n++)
                showing[seat] = laid[seat][laid_size[seat]++] = take(&piles[seat]);
        if (leaders(seats, &best, &winner) == 1) return winner;
    }
}

static int gather(int seats, int winner) {
    int in_pot = 0, most = 0;
    for (int seat = 0; seat < seats; seat++) most = laid_size[seat] > most ? laid_size[seat] : most;
    for (int place = 0; place < most; place++)
        for (int seat = 0; seat < seats; seat++) {
            if (place >= laid_size[seat]) continue;
            if (winner == NOBODY) put_under(&piles[seat], laid[seat][place]);
            else pot[in_pot++] = laid[seat][place];
        }
    return in_pot;
}

int main(int argc, char **argv) {
    if (argc != 4) return 2;
    int seed = atoi(argv[1]), games = atoi(argv[2]), seats = atoi(argv[3]);
    int dealt = CARDS - CARDS % seats;
    long wins = 0, all_turns = 0, all_wars = 0;
    for (int game = 1; game <= games; game++) {
        Words words = trial_words(seed, game);
        for (int card = 0; card < CARDS; card++) pot[card] = card % 13 + 2;
        for (int seat = 0; seat < seats; seat++) piles[seat].size = 0;
        for (int place = 0; place < CARDS; place++) {
            int rank = pick_from_pot(&words, CARDS - place);
            if (place < dealt) put_under(&piles[place % seats], rank);
        }
        long wars = 0;
        for (int turn = 1; turn <= MAX_TURNS; turn++) {
            int in_pot = 0, best, winner = 0;
            for (int seat = 0; seat < seats; seat++)
                showing[seat] = piles[seat].size ? (pot[in_pot++] = take(&piles[seat])) : 0;
            if (leaders(seats, &best, &winner) > 1) {
                winner = fight(seats, best, &wars);
                in_pot = gather(seats, winner);
            }
            for (; in_pot; in_pot--) put_under(&piles[winner], pick_from_pot(&words, in_pot));
            if (winner != NOBODY && piles[winner].size == dealt) {
                wins += winner == 0, all_turns += turn, all_wars += wars;
                break;
            }
        }
    }
    printf("%ld %ld %ld\n", wins, all_turns, all_wars);
}
