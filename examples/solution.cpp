// A right solution to the assignment in C++, without the extra credit.
#include <cstdio>
#include <fstream>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

const int TARGET = 31;

struct Card { char kind; string face; int low, high; };
struct Player { string name; int maxHit; int wins = 0, losses = 0, ties = 0; };
typedef vector<Card> Hand;

ifstream openFile(int argc, char** argv, int place, string what, string usual) {
    if (argc > place) {
        ifstream given(argv[place]);
        if (given) return given;
        cout << "File does not exist: " << argv[place] << ".\n";
    }
    cout << "No " << what << " file provided. Using default " << what << " file instead.\n";
    return ifstream(usual);
}

Card readCard(istream& in) {
    Card card;
    in >> card.kind >> card.face;
    if (card.kind == 'S') {
        in >> card.low >> card.high;
        return card;
    }
    int score = 0;
    for (char letter : card.face) score += string("aeiou").find(letter) == string::npos ? 1 : 2;
    card.low = card.high = card.kind == 'W' ? score % 16 + 1 : stoi(card.face);
    return card;
}

// Returns the best total of the cards from `next` on, and leaves their values in `values`.
int best(const Hand& hand, size_t next, int total, vector<int>& values) {
    if (next == hand.size()) return total;
    const Card& card = hand[next];
    values[next] = card.low;
    int low = best(hand, next + 1, total + card.low, values);
    if (card.high == card.low) return low;
    vector<int> others = values;
    others[next] = card.high;
    int high = best(hand, next + 1, total + card.high, others);
    if (high > TARGET || high <= low) return low;
    values = others;
    return high;
}

int totalOf(const Hand& hand) {
    vector<int> values(hand.size());
    return best(hand, 0, 0, values);
}

void show(const string& name, const Hand& hand) {
    vector<int> values(hand.size());
    int total = best(hand, 0, 0, values);
    cout << name << ": ";
    for (size_t n = 0; n < hand.size(); n++) {
        const Card& card = hand[n];
        cout << (n ? ", " : "") << card.face;
        if (card.kind == 'W') cout << " (" << values[n] << ")";
        if (card.kind == 'S') cout << " (" << card.low << "/" << card.high << " --> " << values[n] << ")";
    }
    cout << ". TOTAL: " << total << (total > TARGET ? " (BUST)" : "") << ".\n";
}

int main(int argc, char** argv) {
    ifstream deckFile = openFile(argc, argv, 1, "deck", "defaultDeck.data");
    ifstream playersFile = openFile(argc, argv, 2, "players", "defaultPlayers.data");
    size_t size, seats, drawn = 0;
    deckFile >> size;
    Hand deck(size);
    for (size_t n = size; n > 0; n--) deck[n - 1] = readCard(deckFile);
    playersFile >> seats;
    vector<Player> players(seats);
    cout << "Running simulation with players:\n";
    for (Player& player : players) {
        playersFile >> player.name >> player.maxHit;
        cout << player.name << " (Max Hit: " << player.maxHit << ")\n";
    }
    double rounds = 0, hits = 0, wins = 0, losses = 0, winningCards = 0, losingCards = 0;
    while (drawn < size) {
        cout << "\nROUND " << ++rounds << "\n";
        vector<Hand> hands(seats);
        for (Hand& hand : hands) hand.push_back(deck[drawn++ % size]);
        int top = 0, leaders = 0;
        for (size_t n = 0; n < seats; n++) {
            for (; totalOf(hands[n]) <= players[n].maxHit; hits++) hands[n].push_back(deck[drawn++ % size]);
            show(players[n].name, hands[n]);
            int total = totalOf(hands[n]);
            if (total <= TARGET && total > top) top = total, leaders = 0;
            leaders += total == top;
        }
        string names;
        for (size_t n = 0; n < seats; n++) {
            if (totalOf(hands[n]) != top) {
                players[n].losses++, losses++, losingCards += hands[n].size();
                continue;
            }
            names += (names.empty() ? "" : ", ") + players[n].name;
            if (leaders > 1) players[n].ties++;
            else players[n].wins++, wins++, winningCards += hands[n].size();
        }
        if (leaders) cout << (leaders > 1 ? "TIED: " : "WINNER: ") << names << ".\n";
    }
    cout << "\nFINAL TALLY\n";
    for (const Player& p : players)
        cout << p.name << ". WINS: " << p.wins << ". LOSSES: " << p.losses << ". TIES: " << p.ties << ".\n";
    printf("\nGAME ANALYSIS\n");
    printf("Average number of hits per player per round: %.2f.\n", hits / (rounds * seats));
    printf("Average number of cards in winning hands: %.2f.\n", winningCards / wins);
    printf("Average number of cards in losing hands: %.2f.\n", losingCards / losses);
    return 0;
}
