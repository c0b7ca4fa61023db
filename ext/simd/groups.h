// Candidates are bits and guesses are byte lanes: the loops for groups, under a rule `in_classes`.
//
// One lookup tells, for each guess, which of 8 candidates match it at a peg. Within a class, a
// part is told by the bulls alone, and class t has no more than t of them.
#pragma once

#include "codes.h"
#include "sizes.h"

namespace keypeg::KEYPEG_KERNEL {

template <int K>
KEYPEG_FLATTEN void fill_bits(const CodeArray& codes, CandidateBits& bits,
                              const uint32_t* candidates, size_t start, size_t count) {
  const int pegs = pegs_of<K>(codes);
  const size_t slots = codes.slots, table_bytes = size_t(pegs) * TABLE_SYMBOLS;
  uint8_t* const at = bits.at + start / 8 * table_bytes;
  uint64_t* const has = bits.has + start / 64 * slots;
  memset(at, 0, (count + 7) / 8 * table_bytes);
  memset(has, 0, (count + 63) / 64 * slots * sizeof *has);
  candidates += start;
  for (size_t i = 0; i < count; i++) {
    uint16_t symbol[K];  // A copy, since the stores below could alias the original.
    memcpy(symbol, features_of(codes, pegs, candidates[i]), 2 * pegs);
    repeat<K, EXACT<K>>(pegs, [&](int peg) {
      at[i / 8 * table_bytes + peg * TABLE_SYMBOLS + symbol[peg]] |= uint8_t(1 << i % 8);
    });
  }
  for (size_t i = 0; i < count; i += 64) {
    uint32_t *first = bits.run_first + bits.runs, *size = bits.run_size + bits.runs;
    const uint32_t some = uint32_t(count - i < 64 ? count - i : 64);
    const uint32_t runs = find_runs(codes, candidates + i, some, first, size);
    mark_slots<K>(codes, first, size, runs, has + i / 64 * slots);
    if (bits.size <= BYTE_MAX) bits.runs += runs;
  }
}

inline uint8_t even_penalty(const Penalties& penalties, uint32_t size, uint32_t parts) {
  const uint32_t share = size / parts, larger = size % parts;
  const uint32_t sum =
      larger * penalty_of(penalties, share + 1) + (parts - larger) * penalty_of(penalties, share);
  return uint8_t(sum < BYTE_MAX ? sum : BYTE_MAX);
}

template <int K>
KEYPEG_FLATTEN void fit_penalties(const CodeArray& codes, const Penalties& given,
                                  Penalties* by_class) {
  const int pegs = pegs_of<K>(codes);
  const uint32_t offset = given.offset;
  Penalties penalties = given;
  penalties.offset = 0;
  repeat<K + 1, EXACT<K>>(pegs + 1, [&](int t) {
    const uint32_t parts = class_size(pegs, t);
    uint8_t* penalty = by_class[t].of;
    by_class[t].offset = offset * parts, by_class[t].pages = 0;
    repeat<16>(16, [&](int size) { penalty[size] = even_penalty(penalties, size, parts); });
    // The last entry stands for all larger sizes. The penalty is monotone, so two ends bound it.
    const uint8_t end = even_penalty(penalties, 16 * parts, parts);
    penalty[15] = end < penalty[15] ? end : penalty[15];
  });
}

template <int K>
KEYPEG_FLATTEN uint64_t filter_groups(const CodeArray& codes, const CandidateBits& bits,
                                      const uint8_t* has, size_t stride, const Penalties* by_class,
                                      int limit) {
  const int pegs = pegs_of<K>(codes);
  Vec size[K + 1] = {}, penalty{};
  for (uint32_t run = 0; run < bits.runs; run++) {
    const uint16_t* slots = codes.features + (size_t(bits.run_first[run]) * 2 + 1) * pegs;
    const Vec weight = splat(uint8_t(bits.run_size[run]));
    Vec common{};
    repeat<K, EXACT<K>>(pegs, [&](int i) { common = common + load(has + slots[i] * stride); });
    repeat<K + 1, EXACT<K>>(
        pegs + 1, [&](int t) { size[t] = size[t] + (equal(common, splat(uint8_t(t))) & weight); });
  }
  repeat<K + 1, EXACT<K>>(pegs + 1, [&](int t) {
    const Penalties& own = by_class[t];
    penalty = saturating_add(penalty, own.pages ? wide_penalty_of(own.wide, own.pages, size[t])
                                                : penalty_of(own, size[t]));
  });
  return at_most(penalty, uint8_t(limit));
}

template <int K>
void sort_into_classes(const CodeArray& codes, CandidateBits& bits, const uint16_t* slots) {
  const int pegs = pegs_of<K>(codes);
  const size_t words = bits.words;
  uint32_t size[K + 1] = {};
  for (size_t w = 0; w < words; w++) {
    const uint64_t* has = bits.has + w * codes.slots;
    const PegCount<uint64_t, K> common(pegs, [&](int peg) { return has[slots[peg]]; });
    repeat<K, EXACT<K>>(pegs, [&](int i) {
      size[i + 1] += count_ones(bits.members[(i + 1) * words + w] = common.is(i + 1));
    });
  }
  uint32_t rest = bits.size;
  repeat<K, EXACT<K>>(pegs, [&](int i) { rest -= bits.member_count[i + 1] = size[i + 1]; });
  bits.member_count[0] = rest;
  bits.opened = 0;
}

template <int K>
KEYPEG_FLATTEN int classify(const CodeArray& codes, CandidateBits& bits, const uint16_t* slots,
                            const Penalties& penalties) {
  const int pegs = pegs_of<K>(codes);
  int total = 0;
  if (slots) sort_into_classes<K>(codes, bits, slots);
  bool zero = !penalties.of[0];  // Under a limit on the largest part, these mostly are.
  repeat<K + 1, EXACT<K>>(pegs + 1, [&](int t) {
    zero &= bits.member_count[t] <= penalties.offset * class_size(pegs, t);
    bits.least[t] = 0;
  });
  if (zero) return 0;
  repeat<K + 1, EXACT<K>>(pegs + 1, [&](int t) {
    total += bits.least[t] = even_penalty(penalties, bits.member_count[t], class_size(pegs, t));
  });
  return total;
}

// The class with the most candidates for each part, which is the likeliest to exceed a limit. Class
// 0 comes last, after all that are not `taken`.
template <int K> int most_crowded(int pegs, const uint32_t* member_count, uint64_t taken) {
  uint64_t best = 0;
  repeat<K, EXACT<K>>(pegs, [&](int i) {
    const uint64_t t = i + 1, crowd = member_count[t] * (4096 / (t + 1));
    const uint64_t key = (crowd << 8 | t) & ((taken >> t & 1) - 1);
    best = key > best ? key : best;
  });
  return uint8_t(best);
}

template <int K> void open_class(int pegs, CandidateBits& bits) {
  const int step = bits.opened++;
  uint64_t taken = 0;
  for (int i = 0; i < step; i++) taken |= uint64_t(1) << bits.order[i];
  const int t = bits.order[step] = uint8_t(most_crowded<K>(pegs, bits.member_count, taken));

  const uint32_t words = bits.words;
  const uint64_t* members = bits.members + size_t(t) * words;
  uint32_t* list = bits.bytes + size_t(step) * 8 * words;
  uint32_t listed = 0;
  for (uint32_t w = 0; w < words; w++) {
    const uint64_t word = members[w];
    repeat<8>(8, [&](int i) { list[listed] = 8 * w + i, listed += uint8_t(word >> 8 * i) != 0; });
  }
  bits.listed[step] = listed;
}

// The parts of one class, which has at most TOP bulls.
template <int K, int TOP> struct Class {
  int pegs, common;
  const CandidateBits& bits;
  const Vec* guess;

  // Calls f(bulls, reply) for each part that has a bull.
  template <class F> void each_part(F f) const {
    repeat<TOP, EXACT<K>>(common, [&](int i) {
      if (common < pegs || i + 2 != pegs) f(i + 1, class_reply(pegs, i + 1, common));
    });
  }

  // Counts the members in these bytes by their bulls, modulo 256.
  void count(const uint32_t* byte, const uint32_t* end, Vec* size) const {
    const uint8_t* members =
        reinterpret_cast<const uint8_t*>(bits.members + size_t(common) * bits.words);
    each_part([&](int bulls, int) { size[bulls] = Vec{}; });
    for (; byte < end; byte++) {
      const uint8_t* at = bits.at + size_t(*byte) * pegs * TABLE_SYMBOLS;
      const Vec member = splat(members[*byte]);
      const PegCount<Vec, K, TOP> hits(
          pegs, [&](int peg) { return lookup(at + peg * TABLE_SYMBOLS, guess[peg]); });
      each_part(
          [&](int bulls, int) { size[bulls] = size[bulls] + popcount(hits.is(bulls) & member); });
    }
  }

  // The lanes that have no part above `largest`. The class's size must fit a byte.
  uint64_t within(int step, uint32_t largest) const {
    const uint32_t* byte = bits.bytes + size_t(step) * 8 * bits.words;
    Vec size[TOP + 1], rest = splat(uint8_t(bits.member_count[common])), most{};
    count(byte, byte + bits.listed[step], size);
    each_part([&](int bulls, int) {
      rest = saturating_subtract(rest, size[bulls]);
      most = greatest(most, size[bulls]);
    });
    return at_most(greatest(most, rest), uint8_t(largest));
  }

  // Returns the penalty of the class. Its sizes go to `narrow` if they fit a byte, else to `wide`.
  Vec rate(int step, const Penalties& penalties, Vec* narrow, uint32_t* wide) const {
    const uint32_t *byte = bits.bytes + size_t(step) * 8 * bits.words,
                   *end = byte + bits.listed[step];
    const int no_bull = class_reply(pegs, 0, common);
    Vec size[TOP + 1], penalty{};
    if (bits.member_count[common] <= BYTE_MAX) {
      Vec rest = splat(uint8_t(bits.member_count[common]));
      count(byte, end, size);
      each_part([&](int bulls, int reply) {
        rest = saturating_subtract(rest, narrow[reply] = size[bulls]);
        penalty = saturating_add(penalty, penalty_of(penalties, size[bulls]));
      });
      return saturating_add(penalty, penalty_of(penalties, narrow[no_bull] = rest));
    }
    each_part([&](int, int reply) { fill(wide + reply * WIDTH, 0); });
    while (byte < end) {
      const uint32_t* stop = end - byte > BYTE_MAX / 8 ? byte + BYTE_MAX / 8 : end;
      count(byte, stop, size);
      each_part([&](int bulls, int reply) { add(wide + reply * WIDTH, size[bulls]); });
      byte = stop;
    }
    uint32_t rest[WIDTH];
    fill(rest, bits.member_count[common]);
    each_part([&](int, int reply) {
      for (int lane = 0; lane < WIDTH; lane++) rest[lane] -= wide[reply * WIDTH + lane];
      penalty = saturating_add(penalty, penalty_of(penalties, wide + reply * WIDTH));
    });
    for (int lane = 0; lane < WIDTH; lane++) wide[no_bull * WIDTH + lane] = rest[lane];
    return saturating_add(penalty, penalty_of(penalties, rest));
  }
};

// Calls f with class `common`, as a constant where the loops unroll.
template <int K, int T = 1, class F>
auto with_class(int pegs, int common, const CandidateBits& bits, const Vec* guess, F f) {
  if constexpr (!EXACT<K>)
    return f(Class<K, K>{pegs, common, bits, guess});
  else if constexpr (T == K)
    return f(Class<K, K>{K, K, bits, guess});
  else if (common == T)
    return f(Class<K, T>{K, T, bits, guess});
  else
    return with_class<K, T + 1>(pegs, common, bits, guess, f);
}

inline Vec wide_class_penalty(int pegs, int common, uint32_t members, const Penalties& penalties,
                              const Vec* narrow) {
  const Vec* size = narrow + class_reply(pegs, 0, common);
  Vec sum{};
  for (int part = 0; part < class_size(pegs, common); part++)
    sum = saturating_add(sum, wide_penalty_of(penalties.wide, members / 16 + 1, size[part]));
  return sum;
}

template <int K>
KEYPEG_FLATTEN uint64_t filter_group(const CodeArray& codes, CandidateBits& bits,
                                     const uint8_t* symbols, size_t stride,
                                     const Penalties& penalties, int slack, uint64_t live,
                                     uint32_t* sizes) {
  const int pegs = pegs_of<K>(codes);
  Vec guess[K], narrow[class_replies(K)], penalty{};
  repeat<K, EXACT<K>>(pegs, [&](int peg) { guess[peg] = load(symbols + peg * stride); });

  for (int step = 0; step < pegs; step++) {
    if (step == bits.opened) open_class<K>(pegs, bits);
    const int common = bits.order[step];
    const auto rate = [&](auto part) { return part.rate(step, penalties, narrow, sizes); };
    Vec own = with_class<K>(pegs, common, bits, guess, rate);
    if (penalties.pages && !penalties.shift)
      own = wide_class_penalty(pegs, common, bits.member_count[common], penalties, narrow);
    penalty = saturating_add(penalty, own);
    slack += bits.least[common];
    live &= at_most(penalty, uint8_t(slack));
    if (!live) return 0;
  }

  fill(sizes, bits.member_count[0]);
  for (int common = 1, reply = 1; common <= pegs; common++)
    for (int parts = common + (common < pegs); parts--; reply++)
      if (bits.member_count[common] <= BYTE_MAX) assign(sizes + reply * WIDTH, narrow[reply]);
  return live;
}

}  // namespace keypeg::KEYPEG_KERNEL
