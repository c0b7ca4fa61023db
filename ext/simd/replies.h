// One code's replies to many others at once, a bit lane for each.
#pragma once

#include "codes.h"

namespace keypeg::KEYPEG_KERNEL {

// The matches of a code are a row of lane masks: the lanes with 0 ... pegs bulls, then those with
// 0 ... pegs symbols in common.
constexpr int matches_size(int pegs) { return 2 * pegs + 2; }

template <class Rule>
constexpr bool NEEDS_COMMON = Rule::properties().tells_common || !Rule::properties().tells_bulls;

// Calls f(reply, lanes) for each reply, where lanes(matches) gives the lanes that get it.
template <class Rule, int K = MAX_PEGS, class F> void each_reply(int pegs, F f) {
  constexpr Properties IS = Rule::properties();
  const int common = pegs + 1, win = Rule::replies(pegs) - 1;
  const auto each_pair = [&](auto visit) {
    repeat<K + 1, EXACT<K>>(pegs + 1, [&](int t) {
      repeat<K, EXACT<K>>(t < pegs ? t + 1 : pegs - 1, [&](int b) { visit(b, t); });
    });
  };
  if constexpr (IS.tells_bulls && IS.tells_common) {
    each_pair([&](int b, int t) {
      f(Rule::reply(pegs, b, t), [=](const auto* match) { return match[b] & match[common + t]; });
    });
  } else if constexpr (IS.tells_bulls) {
    repeat<K, EXACT<K>>(pegs, [&](int b) {
      f(Rule::reply(pegs, b, b), [=](const auto* match) { return match[b]; });
    });
  } else if constexpr (IS.tells_common) {
    repeat<K + 1, EXACT<K>>(pegs + 1, [&](int t) {
      f(Rule::reply(pegs, 0, t),
        [=](const auto* match) { return match[common + t] & ~match[pegs]; });
    });
  } else {  // A reply may stand for any pairs of counts.
    for (int reply = 0; reply < win; reply++)
      f(reply, [&](const auto* match) {
        auto lanes = match[0] ^ match[0];
        for (int t = 0; t <= pegs; t++)
          for (int b = 0; b <= t && b < pegs; b++)
            if (Rule::reply(pegs, b, t) == reply) lanes = lanes | (match[b] & match[common + t]);
        return lanes;
      });
  }
  f(win, [=](const auto* match) { return match[pegs]; });
}

template <int K>
PegCount<Vec, K> bulls_of(const CodeArray& codes, const uint8_t* block, uint32_t code) {
  const int pegs = pegs_of<K>(codes);
  const uint16_t* symbol = features_of(codes, pegs, code);
  const size_t peg_bytes = size_t(codes.symbols) * WIDTH;
  return {pegs, [&](int i) { return load(block + i * peg_bytes + size_t(symbol[i]) * WIDTH); }};
}

template <int K>
PegCount<Vec, K> common_of(const CodeArray& codes, const uint8_t* block, uint32_t code) {
  const int pegs = pegs_of<K>(codes);
  const uint16_t* slot = features_of(codes, pegs, code) + pegs;
  const uint8_t* slots = block + pegs * size_t(codes.symbols) * WIDTH;
  return {pegs, [&](int i) { return load(slots + size_t(slot[i]) * WIDTH); }};
}

// Calls f(0) ... f(pegs). `Count::is` takes many times longer unless its value is a constant.
template <int K, class F> void each_count(int pegs, F f) {
  repeat<K + 1, (K < MAX_PEGS)>(pegs + 1, f);
}

// Writes the matches of a code with the lanes of a block.
template <int K>
void match_code(const CodeArray& codes, const uint8_t* block, uint32_t code, bool with_common,
                Vec* match) {
  const int pegs = pegs_of<K>(codes);
  const auto bulls = bulls_of<K>(codes, block, code);
  each_count<K>(pegs, [&](int i) { match[i] = bulls.is(i); });
  if (!with_common) return;
  const auto common = common_of<K>(codes, block, code);
  each_count<K>(pegs, [&](int i) { match[pegs + 1 + i] = common.is(i); });
}

// Writes the matches of `count` codes, a row each.
template <int K>
KEYPEG_FLATTEN void match_codes(const CodeArray& codes, const uint8_t* block,
                                const uint32_t* numbers, int count, bool with_common,
                                Vec* matches) {
  for (int i = 0; i < count; i++)
    match_code<K>(codes, block, numbers[i], with_common,
                  matches + i * matches_size(pegs_of<K>(codes)));
}

}  // namespace keypeg::KEYPEG_KERNEL
