// A small set's own candidates as guesses. They would leave most lanes of a vector empty, so each
// is taken alone, against 64 candidates in the bits of a word.
#pragma once

#include "answer.h"

namespace keypeg::KEYPEG_KERNEL {

template <Rule RULE, int K>
KEYPEG_FLATTEN void count_own(const Board& given, const uint32_t* candidates, uint32_t count,
                              uint64_t* at, uint32_t* sizes) {
  const Board board = given;  // A copy, since the stores below could alias the original.
  const int pegs = pegs_of<K>(board), replies = reply_count(RULE, pegs);
  const size_t symbols = board.symbols;
  uint64_t* const has = at + pegs * symbols;
  const auto each_word_of = [&](uint32_t code, auto f) {
    const uint16_t* feature = features_of(board, pegs, code);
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
      const uint16_t* feature = features_of(board, pegs, candidates[guess]);
      const Count<uint64_t, K> bulls(pegs, [&](int i) { return at[i * symbols + feature[i]]; });
      const Count<uint64_t, K> common(pegs, [&](int i) { return has[feature[pegs + i]]; });
      uint64_t answer[answer_size(K)] = {};
      repeat<K + 1, EXACT<K>>(pegs + 1, [&](int i) {
        answer[i] = i ? bulls.is(i) : bulls.is(0) & all;
        answer[pegs + 1 + i] = common.is(i);
      });
      answer[2 * pegs + 2] = all & ~answer[pegs];
      uint32_t* size = sizes + guess / WIDTH * replies * WIDTH + guess % WIDTH;
      each_reply<K>(RULE, pegs, [&](int reply, int a, int b) {
        size[reply * WIDTH] = (size[reply * WIDTH] & kept) + count_ones(answer[a] & answer[b]);
      });
    }

    for (uint32_t i = 0; i < some; i++)
      each_word_of(candidates[start + i], [](uint64_t& word) { word = 0; });
  }
}

}  // namespace keypeg::KEYPEG_KERNEL
