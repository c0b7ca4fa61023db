// The first guess of a group that has no part above a given size, under a rule `in_classes`. That
// is all that Knuth's strategy asks, and the most crowded class nearly always settles it.
#pragma once

#include "groups.h"

namespace keypeg::KEYPEG_KERNEL {

inline uint64_t first_lanes(size_t count) {
  return ~uint64_t(0) >> (64 - (count < WIDTH ? count : WIDTH));
}

template <int K> bool classes_fit(int pegs, const uint32_t* member_count, uint32_t largest) {
  bool fit = true;
  repeat<K + 1, EXACT<K>>(
      pegs + 1, [&](int t) { fit &= member_count[t] <= uint64_t(largest) * class_size(pegs, t); });
  return fit;
}

template <int K>
KEYPEG_FLATTEN size_t first_within(const CodeArray& codes, CandidateBits& bits,
                                   const GroupLanes& group, uint32_t largest) {
  const int pegs = pegs_of<K>(codes);
  const size_t count = group.count, stride = group.stride;
  const uint8_t* const symbols = group.symbols;
  repeat<K, EXACT<K>>(pegs, [&](int peg) { KEYPEG_PREFETCH(group.next + peg * stride); });
  sort_into_classes<K>(codes, bits, group.slots);
  if (!classes_fit<K>(pegs, bits.member_count, largest)) return count;

  Vec guess[K];
  const auto load_guesses = [&](size_t lane) {
    repeat<K, EXACT<K>>(pegs, [&](int peg) { guess[peg] = load(symbols + peg * stride + lane); });
  };
  open_class<K>(pegs, bits);
  for (size_t lane = 0; lane < count; lane += WIDTH) {
    uint64_t live = with_class<K>(pegs, bits.order[0], bits, guess, [&](auto crowded) {
      for (; lane < count; lane += WIDTH) {
        load_guesses(lane);
        if (const uint64_t within = crowded.within(0, largest) & first_lanes(count - lane))
          return within;
      }
      return uint64_t(0);
    });
    for (int step = 1; live && step < pegs; step++) {
      if (step == bits.opened) open_class<K>(pegs, bits);
      if (bits.member_count[bits.order[step]] > largest)
        live &= with_class<K>(pegs, bits.order[step], bits, guess,
                              [&](auto other) { return other.within(step, largest); });
    }
    if (live) return lane + lowest_one(live);
  }
  return count;
}

// The candidates as the lanes of blocks, in the classes of one group.
template <int K> struct BlockClasses {
  const int pegs;
  const size_t symbols, block_bytes, blocks;
  const uint8_t* const first_block;
  uint8_t* const members;  // [class - 1][block]
  uint32_t member_count[K + 1];

  BlockClasses(const CodeArray& codes, const CandidateBlocks& candidates, const uint16_t* slots)
      : pegs(pegs_of<K>(codes)),
        symbols(codes.symbols),
        block_bytes(block_vectors(codes) * WIDTH),
        blocks((candidates.size - 1) / (8 * WIDTH) + 1),
        first_block(candidates.blocks),
        members(candidates.scratch) {
    member_count[0] = candidates.size;
    count_lanes(pegs, member_count + 1, [&](size_t block) {
      const PegCount<Vec, K> common(pegs, [&](int i) { return at(block, pegs, slots[i]); });
      return [this, common, block](int i) {
        store(members + (i * blocks + block) * WIDTH, common.is(i + 1));
        return common.is(i + 1);
      };
    });
    repeat<K, EXACT<K>>(pegs, [&](int i) { member_count[0] -= member_count[i + 1]; });
  }

  // The lanes that have a symbol at a peg. The slots follow the last peg.
  Vec at(size_t block, int peg, size_t symbol) const {
    return load(first_block + block * block_bytes + (peg * symbols + symbol) * WIDTH);
  }

  Vec members_of(int common, size_t block) const {
    return load(members + ((common - 1) * blocks + block) * WIDTH);
  }

  // Sets count[i] to the lanes of lanes_of(block)(i) in all the blocks, for each i below `kinds`.
  template <class F> void count_lanes(int kinds, uint32_t* count, F lanes_of) const {
    repeat<K, EXACT<K>>(kinds, [&](int i) { count[i] = 0; });
    for (size_t block = 0; block < blocks;) {
      const size_t stop = blocks - block > BYTE_MAX / 8 ? block + BYTE_MAX / 8 : blocks;
      Vec sum[K] = {};
      for (; block < stop; block++) {
        const auto lanes = lanes_of(block);
        repeat<K, EXACT<K>>(kinds, [&](int i) { sum[i] = sum[i] + popcount(lanes(i)); });
      }
      repeat<K, EXACT<K>>(kinds, [&](int i) { count[i] += sum_of_bytes(sum[i]); });
    }
  }

  // Writes the parts of a class by one guess to sizes[reply], and returns the largest.
  uint32_t cut(int common, const uint8_t* guess, size_t stride, uint32_t* sizes) const {
    uint32_t symbol[K], size[K] = {}, rest = member_count[common], largest = 0;
    repeat<K, EXACT<K>>(pegs, [&](int peg) { symbol[peg] = guess[peg * stride]; });
    count_lanes(common, size, [&](size_t block) {
      const PegCount<Vec, K> bulls(pegs, [&](int peg) { return at(block, peg, symbol[peg]); });
      return [bulls, own = members_of(common, block)](int i) { return bulls.is(i + 1) & own; };
    });
    repeat<K, EXACT<K>>(common, [&](int i) {
      rest -= sizes[class_reply(pegs, i + 1, common)] = size[i];
      largest = size[i] > largest ? size[i] : largest;
    });
    sizes[class_reply(pegs, 0, common)] = rest;
    return rest > largest ? rest : largest;
  }
};

// With no part above `largest`, all but that many of a class have a bull, all but twice that many
// have two, and so on. A guess's bulls on a whole class are a sum over its pegs, so a lookup for
// each peg rules out the guesses that have too few.
template <int K> struct BullsNeeded {
  uint8_t bulls[K][TABLE_SYMBOLS] = {};  // In some unit, rounded up...
  uint8_t needed = 0;                    // ...and down.

  void fill(const BlockClasses<K>& classes, int common, const GroupLanes& group, uint32_t largest) {
    uint64_t total = 0, used = 0;
    for (uint32_t rest = classes.member_count[common]; rest > largest;) total += rest -= largest;
    if (!total) return;
    const int pegs = classes.pegs, shift = bit_length(total >> 8);
    needed = uint8_t(total >> shift);
    repeat<K, EXACT<K>>(pegs,
                        [&](int peg) { used |= uint64_t(1) << group.symbols[peg * group.stride]; });
    for (; used; used &= used - 1) {
      const int symbol = lowest_one(used);
      uint32_t count[K];
      classes.count_lanes(pegs, count, [&](size_t block) {
        return [&classes, block, symbol, own = classes.members_of(common, block)](int peg) {
          return classes.at(block, peg, symbol) & own;
        };
      });
      repeat<K, EXACT<K>>(pegs, [&](int peg) {
        const uint32_t units = (count[peg] >> shift) + (shift > 0);
        bulls[peg][symbol] = uint8_t(units < BYTE_MAX ? units : BYTE_MAX);
      });
    }
  }

  uint64_t passing(int pegs, const uint8_t* symbols, size_t stride) const {
    Vec lacking = splat(needed);
    repeat<K, EXACT<K>>(pegs, [&](int peg) {
      lacking = saturating_subtract(lacking, lookup(bulls[peg], load(symbols + peg * stride)));
    });
    return at_most(lacking, 0);
  }
};

// The guesses that a relabelling moves to an earlier code, which splits the candidates alike.
template <int K>
uint64_t lowered(int pegs, const Relabelling& map, const uint8_t* symbols, size_t stride) {
  uint64_t lower = 0, tied = ~uint64_t(0);
  repeat<K, EXACT<K>>(pegs, [&](int peg) {
    const Vec own = load(symbols + peg * stride);
    const Vec image = lookup(map.name, load(symbols + map.source[peg] * stride));
    lower |= tied & ~at_most(saturating_subtract(own, image), 0);
    tied &= at_most(own ^ image, 0);
  });
  return lower;
}

template <int K>
KEYPEG_FLATTEN size_t first_within_blocks(const CodeArray& codes, const CandidateBlocks& candidates,
                                          const GroupLanes& group, uint32_t largest,
                                          uint32_t* sizes) {
  const int pegs = pegs_of<K>(codes);
  const auto firsts = [&](size_t start) {
    uint64_t live = first_lanes(group.count - start);
    for (size_t i = 0; live && i < candidates.symmetry_count; i++)
      live &= ~lowered<K>(pegs, candidates.symmetries[i], group.symbols + start, group.stride);
    return live;
  };
  size_t start = 0;
  while (start < group.count && !firsts(start)) start += WIDTH;
  if (start >= group.count) return group.count;

  const BlockClasses<K> classes(codes, candidates, group.slots);
  if (!classes_fit<K>(pegs, classes.member_count, largest)) return group.count;
  const int crowded = most_crowded<K>(pegs, classes.member_count, 0);
  BullsNeeded<K> needed;
  int unfiltered = 6;  // So many guesses are rated sooner than its tables are filled.
  sizes[0] = classes.member_count[0];
  for (; start < group.count; start += WIDTH) {
    uint64_t live = firsts(start);
    if (unfiltered >= 0 && (unfiltered -= count_ones(live)) < 0)
      needed.fill(classes, crowded, group, largest);
    if (live) live &= needed.passing(pegs, group.symbols + start, group.stride);
    for (; live; live &= live - 1) {
      const size_t lane = start + lowest_one(live);
      uint64_t taken = 0;
      int common = crowded;
      while (classes.cut(common, group.symbols + lane, group.stride, sizes) <= largest) {
        common = most_crowded<K>(pegs, classes.member_count, taken |= uint64_t(1) << common);
        if (!common) return lane;
      }
    }
  }
  return group.count;
}

}  // namespace keypeg::KEYPEG_KERNEL
