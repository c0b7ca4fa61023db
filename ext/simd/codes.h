// Loops over codes, one at a time. They are here for the constant pegs and the CPU's own popcount.
#pragma once

#include "adder.h"

namespace keypeg::KEYPEG_KERNEL {

inline const uint16_t* features_of(const CodeArray& codes, int pegs, uint32_t code) {
  return codes.features + size_t(code) * 2 * pegs;
}

// Writes the first candidate and the size of each run of one multiset. Returns how many there are.
inline uint32_t find_runs(const CodeArray& codes, const uint32_t* candidates, uint32_t count,
                          uint32_t* first, uint32_t* size) {
  const size_t words = codes.words, last = words - 1;
  const uint64_t* before = codes.packed + candidates[0] * words;
  uint32_t runs = 1;
  first[0] = candidates[0], size[0] = 0;
  for (uint32_t i = 1; i < count; i++) {  // With no branch on the codes: none could be predicted.
    const uint64_t* code = codes.packed + candidates[i] * words;
    uint64_t differ = code[last] ^ before[last];
    for (size_t w = codes.peg_words; w < last; w++) differ |= code[w] ^ before[w];
    first[runs] = candidates[i], size[runs] = i;
    runs += differ != 0, before = code;
  }
  size[runs] = count;
  for (uint32_t run = 0; run < runs; run++) size[run] = size[run + 1] - size[run];
  return runs;
}

// With a lane for each of up to 64 candidates in these runs, adds to has[slot] those that have it.
template <int K>
void mark_slots(const CodeArray& codes, const uint32_t* first, const uint32_t* size, uint32_t runs,
                uint64_t* has) {
  const int pegs = pegs_of<K>(codes);
  for (uint32_t run = 0, lane = 0; run < runs; lane += size[run++]) {
    const uint64_t lanes = ~uint64_t(0) >> (64 - size[run]) << lane;
    const uint16_t* slots = features_of(codes, pegs, first[run]) + pegs;
    repeat<K, EXACT<K>>(pegs, [&](int i) { has[slots[i]] |= lanes; });
  }
}

// With SHORT, a packed code is one word of each kind.
template <class Rule, bool SHORT>
void score_packed(const CodeArray codes, int pegs, uint32_t guess, const uint32_t* numbers,
                  size_t count, uint16_t* replies) {
  const size_t peg_words = SHORT ? 1 : codes.peg_words, words = SHORT ? 2 : codes.words;
  const uint64_t* x = codes.packed + guess * words;
  for (size_t i = 0; i < count; i++) {
    const uint64_t* y = codes.packed + numbers[i] * words;
    int bulls = pegs, common = 0;
    for (size_t w = 0; w < peg_words; w++) {
      const uint64_t differ = x[w] ^ y[w];
      bulls -= count_ones((differ | ((differ & codes.low_bits) + codes.low_bits)) & codes.top_bits);
    }
    for (size_t w = peg_words; w < words; w++) common += count_ones(x[w] & y[w]);
    replies[i] = uint16_t(Rule::reply(pegs, bulls, common));
  }
}

template <class Rule, int K>
void score(const CodeArray& codes, uint32_t guess, const uint32_t* numbers, size_t count,
           uint16_t* replies) {
  if (codes.words == 2)
    score_packed<Rule, true>(codes, pegs_of<K>(codes), guess, numbers, count, replies);
  else
    score_packed<Rule, false>(codes, pegs_of<K>(codes), guess, numbers, count, replies);
}

template <int K>
KEYPEG_FLATTEN void tally(const CodeArray& codes, const uint32_t* numbers, size_t count,
                          uint32_t* counts) {
  const int pegs = pegs_of<K>(codes);
  const size_t symbols = codes.symbols;
  for (size_t i = 0; i < count; i++) {
    const uint16_t* feature = features_of(codes, pegs, numbers[i]);
    repeat<K, EXACT<K>>(pegs, [&](int peg) { counts[peg * symbols + feature[peg]]++; });
  }
}

template <int K>
KEYPEG_FLATTEN void add_pegs(const CodeArray& codes, const uint32_t* numbers, size_t count,
                             const uint64_t* weights, uint64_t* sums) {
  const int pegs = pegs_of<K>(codes);
  const size_t symbols = codes.symbols;
  for (size_t i = 0; i < count; i++) {
    const uint16_t* feature = features_of(codes, pegs, numbers[i]);
    uint64_t sum = 0;
    repeat<K, EXACT<K>>(pegs, [&](int peg) { sum += weights[peg * symbols + feature[peg]]; });
    sums[i] = sum;
  }
}

template <int K>
KEYPEG_FLATTEN void add_features(const CodeArray& codes, const uint32_t* numbers, size_t count,
                                 const Key* weights, Key* sums) {
  const int pegs = pegs_of<K>(codes);
  const size_t symbols = codes.symbols;
  for (size_t i = 0; i < count; i++) {
    const uint16_t* feature = features_of(codes, pegs, numbers[i]);
    Key sum{};
    repeat<K, EXACT<K>>(pegs, [&](int peg) {
      const Key &a = weights[peg * symbols + feature[peg]],
                &b = weights[pegs * symbols + feature[pegs + peg]];
      sum.high += a.high + b.high, sum.low += a.low + b.low;
    });
    sums[i] = sum;
  }
}

}  // namespace keypeg::KEYPEG_KERNEL
