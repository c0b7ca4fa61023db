// A small set's own candidates as guesses. They would leave most lanes of a vector empty, so each
// is taken alone, against 64 candidates in the bits of a word.
#pragma once

#include "replies.h"

namespace keypeg::KEYPEG_KERNEL {

template <class Rule, int K>
KEYPEG_FLATTEN void count_own(const CodeArray& given, const uint32_t* candidates, uint32_t count,
                              uint64_t* at, uint32_t* sizes) {
  const CodeArray codes = given;  // A copy, since the stores below could alias the original.
  const int pegs = pegs_of<K>(codes), replies = Rule::replies(pegs);
  const size_t symbols = codes.symbols;
  uint64_t* const has = at + pegs * symbols;
  const auto each_word_of = [&](uint32_t code, auto f) {
    const uint16_t* feature = features_of(codes, pegs, code);
    repeat<K, EXACT<K>>(pegs, [&](int peg) {
      f(at[peg * symbols + feature[peg]]);
      f(has[feature[pegs + peg]]);
    });
  };

  for (uint32_t start = 0; start < count; start += 64) {
    const uint32_t some = count - start < 64 ? count - start : 64, kept = start ? ~0u : 0;
    const uint64_t all = ~uint64_t(0) >> (64 - some);
    for (uint32_t i = 0; i < some; i++)
      each_word_of(candidates[start + i], [&](uint64_t& word) { word |= uint64_t(1) << i; });

    for (uint32_t guess = 0; guess < count; guess++) {
      const uint16_t* feature = features_of(codes, pegs, candidates[guess]);
      const PegCount<uint64_t, K> bulls(pegs, [&](int i) { return at[i * symbols + feature[i]]; });
      const PegCount<uint64_t, K> common(pegs, [&](int i) { return has[feature[pegs + i]]; });
      uint64_t match[matches_size(K)] = {};
      repeat<K + 1, EXACT<K>>(
          pegs + 1, [&](int i) { match[i] = bulls.is(i), match[pegs + 1 + i] = common.is(i); });
      match[0] &= all, match[pegs + 1] &= all;  // An empty lane matches nothing.
      uint32_t* size = sizes + guess / WIDTH * replies * WIDTH + guess % WIDTH;
      each_reply<Rule, K>(pegs, [&](int reply, auto lanes) {
        size[reply * WIDTH] = (size[reply * WIDTH] & kept) + count_ones(lanes(match));
      });
    }

    for (uint32_t i = 0; i < some; i++)
      each_word_of(candidates[start + i], [](uint64_t& word) { word = 0; });
  }
}

}  // namespace keypeg::KEYPEG_KERNEL
