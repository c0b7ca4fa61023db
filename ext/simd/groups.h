// Candidates are bits and guesses are byte lanes: the loops for guesses grouped by multiset.
//
// One lookup tells, for each guess, which of 8 candidates match it at a peg. Within a class, a
// part is told by the bulls alone, and class t has no more than t of them.
#pragma once

#include "codes.h"
#include "sizes.h"

namespace keypeg::KEYPEG_KERNEL {

template <int K>
KEYPEG_FLATTEN void fill_pile(const Board& board, Pile& pile, const uint32_t* candidates,
                              size_t start, size_t count) {
  const int pegs = pegs_of<K>(board);
  const size_t slots = board.slots, table_bytes = size_t(pegs) * TABLE_SYMBOLS;
  uint8_t* const at = pile.at + start / 8 * table_bytes;
  uint64_t* const has = pile.has + start / 64 * slots;
  memset(at, 0, (count + 7) / 8 * table_bytes);
  memset(has, 0, (count + 63) / 64 * slots * sizeof *has);
  candidates += start;
  for (size_t i = 0; i < count; i++) {
    uint16_t symbol[K];  // A copy, since the stores below could alias the original.
    memcpy(symbol, features_of(board, pegs, candidates[i]), 2 * pegs);
    repeat<K, EXACT<K>>(pegs, [&](int peg) {
      at[i / 8 * table_bytes + peg * TABLE_SYMBOLS + symbol[peg]] |= uint8_t(1 << i % 8);
    });
  }
  for (size_t i = 0; i < count; i += 64) {
    uint32_t *first = pile.run_first + pile.runs, *size = pile.run_size + pile.runs;
    const uint32_t some = uint32_t(count - i < 64 ? count - i : 64);
    const uint32_t runs = find_runs(board, candidates + i, some, first, size);
    mark_slots<K>(board, first, size, runs, has + i / 64 * slots);
    if (pile.size <= BYTE_MAX) pile.runs += runs;
  }
}

// The most parts of a class.
inline uint32_t parts_of(int pegs, int common) { return common < pegs ? common + 1 : pegs; }

inline uint8_t even_penalty(const Screen& screen, uint32_t size, uint32_t parts) {
  const uint32_t share = size / parts, larger = size % parts;
  const uint32_t sum =
      larger * penalty_of(screen, share + 1) + (parts - larger) * penalty_of(screen, share);
  return uint8_t(sum < BYTE_MAX ? sum : BYTE_MAX);
}

template <int K>
KEYPEG_FLATTEN void fit_screens(const Board& board, const Screen& given, Screen* screens) {
  const int pegs = pegs_of<K>(board);
  const uint32_t offset = given.offset;
  Screen screen = given;
  screen.offset = 0;
  repeat<K + 1, EXACT<K>>(pegs + 1, [&](int t) {
    const uint32_t parts = parts_of(pegs, t);
    uint8_t* penalty = screens[t].penalty;
    screens[t].offset = offset * parts;
    repeat<16>(16, [&](int size) { penalty[size] = even_penalty(screen, size, parts); });
    // The last entry stands for all larger sizes. The penalty is monotone, so two ends bound it.
    const uint8_t end = even_penalty(screen, 16 * parts, parts);
    penalty[15] = end < penalty[15] ? end : penalty[15];
  });
}

template <int K>
KEYPEG_FLATTEN uint64_t sift_groups(const Board& board, const Pile& pile, const uint8_t* has,
                                    size_t stride, const Screen* screens, int limit) {
  const int pegs = pegs_of<K>(board);
  Vec size[K + 1] = {}, penalty{};
  for (uint32_t run = 0; run < pile.runs; run++) {
    const uint16_t* slots = board.features + (size_t(pile.run_first[run]) * 2 + 1) * pegs;
    const Vec weight = splat(uint8_t(pile.run_size[run]));
    Vec common{};
    repeat<K, EXACT<K>>(pegs, [&](int i) { common = common + load(has + slots[i] * stride); });
    repeat<K + 1, EXACT<K>>(
        pegs + 1, [&](int t) { size[t] = size[t] + (equal(common, splat(uint8_t(t))) & weight); });
  }
  repeat<K + 1, EXACT<K>>(
      pegs + 1, [&](int t) { penalty = saturating_add(penalty, penalty_of(screens[t], size[t])); });
  return at_most(penalty, uint8_t(limit));
}

template <int K> void sort_into_classes(const Board& board, Pile& pile, const uint16_t* slots) {
  const int pegs = pegs_of<K>(board);
  const size_t words = pile.words;
  uint32_t size[K + 1] = {};
  for (size_t w = 0; w < words; w++) {
    const uint64_t* has = pile.has + w * board.slots;
    const Count<uint64_t, K> common(pegs, [&](int peg) { return has[slots[peg]]; });
    repeat<K, EXACT<K>>(pegs, [&](int i) {
      size[i + 1] += count_ones(pile.members[(i + 1) * words + w] = common.is(i + 1));
    });
  }
  uint32_t rest = pile.size;
  repeat<K, EXACT<K>>(pegs, [&](int i) { rest -= pile.class_size[i + 1] = size[i + 1]; });
  pile.class_size[0] = rest;
  pile.opened = 0;
}

template <int K>
KEYPEG_FLATTEN int classify(const Board& board, Pile& pile, const uint16_t* slots,
                            const Screen& screen) {
  const int pegs = pegs_of<K>(board);
  int total = 0;
  if (slots) sort_into_classes<K>(board, pile, slots);
  bool zero = !screen.penalty[0];  // Under a limit on the largest part, the floors mostly are.
  repeat<K + 1, EXACT<K>>(pegs + 1, [&](int t) {
    zero &= pile.class_size[t] <= screen.offset * parts_of(pegs, t);
    pile.floor[t] = 0;
  });
  if (zero) return 0;
  repeat<K + 1, EXACT<K>>(pegs + 1, [&](int t) {
    total += pile.floor[t] = even_penalty(screen, pile.class_size[t], parts_of(pegs, t));
  });
  return total;
}

// Opens the class with the most candidates for each part, as the likeliest to fail the screen.
template <int K> void open_class(int pegs, Pile& pile) {
  const int step = pile.opened++;
  uint64_t taken = 0, best = 0;
  for (int i = 0; i < step; i++) taken |= uint64_t(1) << pile.order[i];
  repeat<K, EXACT<K>>(pegs, [&](int i) {
    const uint64_t t = i + 1, crowd = pile.class_size[t] * (4096 / (t + 1));
    const uint64_t key = (crowd << 8 | t) & ((taken >> t & 1) - 1);
    best = key > best ? key : best;
  });
  const int t = pile.order[step] = uint8_t(best);

  const uint32_t words = pile.words;
  const uint64_t* members = pile.members + size_t(t) * words;
  uint32_t* list = pile.bytes + size_t(step) * 8 * words;
  uint32_t listed = 0;
  for (uint32_t w = 0; w < words; w++) {
    const uint64_t word = members[w];
    repeat<8>(8, [&](int i) { list[listed] = 8 * w + i, listed += uint8_t(word >> 8 * i) != 0; });
  }
  pile.listed[step] = listed;
}

// The parts of one class, which has at most TOP bulls.
template <int K, int TOP> struct Class {
  int pegs, common;
  const Pile& pile;
  const Vec* guess;

  // Calls f(bulls, reply) for each part that has a bull.
  template <class F> void each_part(F f) const {
    repeat<TOP, EXACT<K>>(common, [&](int i) {
      if (common < pegs || i + 2 != pegs) f(i + 1, reply_of(BULLS_COWS, pegs, i + 1, common));
    });
  }

  // Counts the members in these bytes by their bulls, modulo 256.
  void count(const uint32_t* byte, const uint32_t* end, Vec* size) const {
    const uint8_t* members =
        reinterpret_cast<const uint8_t*>(pile.members + size_t(common) * pile.words);
    each_part([&](int bulls, int) { size[bulls] = Vec{}; });
    for (; byte < end; byte++) {
      const uint8_t* at = pile.at + size_t(*byte) * pegs * TABLE_SYMBOLS;
      const Vec member = splat(members[*byte]);
      const Count<Vec, K, TOP> hits(
          pegs, [&](int peg) { return lookup(at + peg * TABLE_SYMBOLS, guess[peg]); });
      each_part(
          [&](int bulls, int) { size[bulls] = size[bulls] + popcount(hits.is(bulls) & member); });
    }
  }

  // Returns the penalty of the class. Its sizes go to `narrow` if they fit a byte, else to `wide`.
  Vec rate(int step, const Screen& screen, Vec* narrow, uint32_t* wide) const {
    const uint32_t *byte = pile.bytes + size_t(step) * 8 * pile.words,
                   *end = byte + pile.listed[step];
    const int no_bull = reply_of(BULLS_COWS, pegs, 0, common);
    Vec size[TOP + 1], penalty{};
    if (pile.class_size[common] <= BYTE_MAX) {
      Vec rest = splat(uint8_t(pile.class_size[common]));
      count(byte, end, size);
      each_part([&](int bulls, int reply) {
        rest = saturating_subtract(rest, narrow[reply] = size[bulls]);
        penalty = saturating_add(penalty, penalty_of(screen, size[bulls]));
      });
      return saturating_add(penalty, penalty_of(screen, narrow[no_bull] = rest));
    }
    each_part([&](int, int reply) { fill(wide + reply * WIDTH, 0); });
    while (byte < end) {
      const uint32_t* stop = end - byte > BYTE_MAX / 8 ? byte + BYTE_MAX / 8 : end;
      count(byte, stop, size);
      each_part([&](int bulls, int reply) { add(wide + reply * WIDTH, size[bulls]); });
      byte = stop;
    }
    uint32_t rest[WIDTH];
    fill(rest, pile.class_size[common]);
    each_part([&](int, int reply) {
      for (int lane = 0; lane < WIDTH; lane++) rest[lane] -= wide[reply * WIDTH + lane];
      penalty = saturating_add(penalty, penalty_of(screen, wide + reply * WIDTH));
    });
    for (int lane = 0; lane < WIDTH; lane++) wide[no_bull * WIDTH + lane] = rest[lane];
    return saturating_add(penalty, penalty_of(screen, rest));
  }
};

// Calls f with class `common`, as a constant where the loops unroll.
template <int K, int T = 1, class F>
Vec with_class(int pegs, int common, const Pile& pile, const Vec* guess, F f) {
  if constexpr (!EXACT<K>)
    return f(Class<K, K>{pegs, common, pile, guess});
  else if constexpr (T == K)
    return f(Class<K, K>{K, K, pile, guess});
  else if (common == T)
    return f(Class<K, T>{K, T, pile, guess});
  else
    return with_class<K, T + 1>(pegs, common, pile, guess, f);
}

template <int K>
KEYPEG_FLATTEN uint64_t sift_group(const Board& board, Pile& pile, const uint8_t* symbols,
                                   size_t stride, const Screen& screen, int slack, uint64_t live,
                                   uint32_t* sizes) {
  const int pegs = pegs_of<K>(board);
  Vec guess[K], narrow[reply_count(BULLS_COWS, K)], penalty{};
  repeat<K, EXACT<K>>(pegs, [&](int peg) { guess[peg] = load(symbols + peg * stride); });

  for (int step = 0; step < pegs; step++) {
    if (step == pile.opened) open_class<K>(pegs, pile);
    const int common = pile.order[step];
    const auto rate = [&](auto part) { return part.rate(step, screen, narrow, sizes); };
    penalty = saturating_add(penalty, with_class<K>(pegs, common, pile, guess, rate));
    slack += pile.floor[common];
    live &= at_most(penalty, uint8_t(slack));
    if (!live) return 0;
  }

  fill(sizes, pile.class_size[0]);
  for (int common = 1, reply = 1; common <= pegs; common++)
    for (int parts = common + (common < pegs); parts--; reply++)
      if (pile.class_size[common] <= BYTE_MAX) assign(sizes + reply * WIDTH, narrow[reply]);
  return live;
}

}  // namespace keypeg::KEYPEG_KERNEL
