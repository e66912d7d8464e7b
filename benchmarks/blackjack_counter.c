/* The loop of blackjack.c, for a card counter. */
#define COUNTS 1
#include "blackjack.c"
