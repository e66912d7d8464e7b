/* NumPy's PCG64 and SeedSequence, so that the C loops play the same cards as a sweep. */
#include <stdint.h>

typedef unsigned __int128 u128;
typedef struct { u128 state, increment; } Words;

static inline void step(Words *words) {
    u128 multiplier = (u128)0x2360ED051FC65DA4 << 64 | 0x4385DF649FCCF645;
    words->state = words->state * multiplier + words->increment;
}

static inline uint64_t next_word(Words *words) {
    step(words);
    uint64_t mixed = (uint64_t)(words->state >> 64) ^ (uint64_t)words->state;
    unsigned turn = words->state >> 122;
    return mixed >> turn | mixed << (-turn & 63);
}

static inline uint32_t hashed(uint32_t value, uint32_t *factor, uint32_t growth) {
    value ^= *factor;
    value *= *factor *= growth;
    return value ^ value >> 16;
}

static inline Words trial_words(uint32_t seed, uint32_t trial_no) {
    uint32_t pool[4] = {seed, trial_no}, factor = 0x43B0D7E5;
    for (int place = 0; place < 4; place++) pool[place] = hashed(pool[place], &factor, 0x931E8875);
    for (int source = 0; source < 4; source++)
        for (int place = 0; place < 4; place++) {
            if (place == source) continue;
            uint32_t other = hashed(pool[source], &factor, 0x931E8875);
            uint32_t mixed = 0xCA01F9DD * pool[place] - 0x4973F715 * other;
            pool[place] = mixed ^ mixed >> 16;
        }
    uint64_t halves[4] = {0};
    factor = 0x8B51F9DD;
    for (int part = 0; part < 8; part++)
        halves[part / 2] |= (uint64_t)hashed(pool[part % 4], &factor, 0x58F38DED) << part % 2 * 32;
    Words words = {0, ((u128)halves[2] << 64 | halves[3]) << 1 | 1};
    words.state = words.increment + ((u128)halves[0] << 64 | halves[1]);
    step(&words);
    return words;
}
