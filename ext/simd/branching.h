// The loops of the exact search, on blocks. search/search.pxd defines a guess's branching.
#pragma once

#include "blocks.h"

namespace keypeg::KEYPEG_KERNEL {

constexpr int SUM_PLANES = 40, MERGE_FROM = 5;

// The least number among the lanes of `mask`, which must hold some.
inline uint64_t least_of(const Vec* plane, int planes, Vec mask) {
  uint64_t value = 0;
  for (int b = planes; b--;) {
    const Vec zero = mask & ~plane[b];
    const bool some = any(zero);
    value = 2 * value + !some;
    mask = zero | (mask & splat(uint8_t(some - 1)));
  }
  return value;
}

inline void increment(Vec* plane, int planes, Vec lanes) {
  for (int b = 0; b < planes; b++) lanes = full_add(plane[b], lanes, Vec{});
}

// Sets the planes of each lane's shortfall, the top branching less its own. Returns the candidates'
// lanes.
template <class Rule, int K>
KEYPEG_FLATTEN KEYPEG_ONCE Vec shortfall(const CodeArray& codes, const uint8_t* block,
                                         const uint32_t* candidates, uint32_t count, bool bonus,
                                         Vec* plane) {
  constexpr int MOST = Rule::replies(K);
  const int pegs = pegs_of<K>(codes), replies = Rule::replies(pegs);
  Vec seen[MOST + 1];
  repeat<MOST, EXACT<K>>(replies, [&](int reply) { seen[reply] = Vec{}; });
  // Neighbours of one multiset share their symbols in common, so their bulls can be merged first.
  // On few pegs such runs are short, and not worth a branch.
  const bool merging = Rule::properties().in_classes && K >= MERGE_FROM && codes.words == 2;
  const auto multiset = [&](uint32_t i) { return codes.packed[2 * size_t(candidates[i]) + 1]; };
  for (uint32_t i = 0; i < count; i++) {
    Vec match[matches_size(K)];
    match_code<K>(codes, block, candidates[i], NEEDS_COMMON<Rule>, match);
    while (merging && i + 1 < count && multiset(i + 1) == multiset(i)) {
      const auto bulls = bulls_of<K>(codes, block, candidates[++i]);
      each_count<K>(pegs, [&](int b) { match[b] = match[b] | bulls.is(b); });
    }
    each_reply<Rule, K>(pegs,
                        [&](int reply, auto lanes) { seen[reply] = seen[reply] | lanes(match); });
  }
  const Vec wins = seen[replies - 1];
  seen[replies] = bonus ? wins : ~Vec{};
  const Count<Vec, MOST + 1, MOST + 1, !EXACT<K>> missing(replies + 1,
                                                          [&](int reply) { return ~seen[reply]; });
  repeat<BRANCHING_PLANES>(missing.PLANES, [&](int b) { plane[b] = missing.plane[b]; });
  return wins;
}

template <class Rule, int K>
int best_branching(const CodeArray& codes, const uint8_t* block, const uint32_t* candidates,
                   uint32_t count, Branching branching) {
  const int replies = Rule::replies(pegs_of<K>(codes));
  Vec plane[BRANCHING_PLANES];
  const Vec wins = shortfall<Rule, K>(codes, block, candidates, count, branching.bonus, plane);
  if (branching.candidates_only && !any(wins)) return 0;
  return replies + branching.bonus -
         int(least_of(plane, bit_length(replies + 1), branching.candidates_only ? wins : ~Vec{}));
}

template <class Rule, int K>
void branch_block(const CodeArray& codes, const uint8_t* block, const uint32_t* candidates,
                  uint32_t count, Branching branching, uint64_t* out) {
  Vec plane[BRANCHING_PLANES];
  uint8_t* bytes = reinterpret_cast<uint8_t*>(out);
  store(bytes, shortfall<Rule, K>(codes, block, candidates, count, branching.bonus, plane));
  for (int b = 0; b < branching_planes(codes); b++) store(bytes + (b + 1) * WIDTH, plane[b]);
}

// Sets `excess` to size - breakpoint, and returns the lanes where that is not negative.
inline Vec subtract(const Vec* size, int planes, uint32_t breakpoint, Vec* excess) {
  Vec carry{};
  for (int b = 0; b < planes; b++) {
    excess[b] = size[b];
    carry = full_add(excess[b], splat(uint8_t(0 - ((0 - breakpoint) >> b & 1))), carry);
  }
  return carry;
}

// Adds max(0, size - breakpoint) to the sum, and tells whether any size reaches the breakpoint.
inline bool add_excess(const Vec* size, int planes, uint32_t breakpoint, Vec* sum, int sum_planes) {
  Vec excess[32], carry{};
  const Vec over = subtract(size, planes, breakpoint, excess);
  if (!any(over)) return false;
  for (int b = 0; b < sum_planes; b++)
    carry = full_add(sum[b], b < planes ? excess[b] & over : Vec{}, carry);
  return true;
}

inline int planes_of_sum(const CodeArray& codes, uint32_t count, const BoundFilter& filter) {
  return bit_length(uint64_t(count) * filter.breakpoints + codes.replies + 1);
}

// Writes the legal lanes whose sum is below the limit. Returns the least other sum, or -1.
inline int64_t below_limit(const Vec* sum, int planes, Vec legal, int64_t limit, uint64_t* passed) {
  Vec failed{};
  if (limit >> planes == 0) {
    failed = legal;
    for (int b = 0; b < planes; b++) failed = limit >> b & 1 ? failed & sum[b] : failed | sum[b];
    failed = failed & legal;
  }
  store(reinterpret_cast<uint8_t*>(passed), legal & ~failed);
  return any(failed) ? int64_t(least_of(sum, planes, failed)) : -1;
}

// Adds up a filter's sum from the part sizes. Returns the candidates' lanes.
template <class Rule>
KEYPEG_ONCE Vec sum_parts(const CodeArray& codes, const uint8_t* block, const uint32_t* candidates,
                          uint32_t count, const BoundFilter& filter, Vec* size, Vec* sum,
                          int sum_planes, Vec& too_large) {
  const int planes = planes_for(count), win = codes.replies - 1;
  count_parts<Rule>(codes, block, candidates, count, size);
  for (int reply = 0; reply < win; reply++, size += planes) {
    Vec excess[32], seen{};
    for (int b = 0; b < planes; b++) seen = seen | size[b];
    if (filter.branching.bonus) increment(sum, branching_planes(codes), ~seen);
    if (filter.largest < count)
      too_large = too_large | subtract(size, planes, filter.largest + 1, excess);
  }
  const Vec wins = size[0];
  if (filter.branching.bonus) increment(sum + 1, branching_planes(codes) - 1, ~wins);
  for (int reply = 0; reply < win; reply++) {
    size -= planes;
    for (int i = 0; i < filter.breakpoints; i++)
      if (!add_excess(size, planes, filter.breakpoint[i], sum, sum_planes)) break;
  }
  return wins;
}

template <class Rule, int K>
int64_t bound_block(const CodeArray& codes, const uint8_t* block, const uint32_t* candidates,
                    uint32_t count, const BoundFilter& filter, uint64_t* passed, uint8_t* scratch) {
  const int planes = planes_of_sum(codes, count, filter);
  Vec sum[SUM_PLANES], too_large{};
  for (int b = 0; b < planes; b++) sum[b] = Vec{};
  const Vec wins = filter.branching.bonus && !filter.breakpoints && filter.largest >= count
                       ? shortfall<Rule, K>(codes, block, candidates, count, true, sum)
                       : sum_parts<Rule>(codes, block, candidates, count, filter,
                                         reinterpret_cast<Vec*>(scratch), sum, planes, too_large);

  const Vec legal = (filter.branching.candidates_only ? wins : ~Vec{}) & ~too_large;
  return below_limit(sum, planes, legal, filter.limit, passed);
}

template <class Rule, int K>
KEYPEG_FLATTEN void split(const CodeArray& codes, const uint8_t* blocks, uint32_t count,
                          uint32_t guess, uint64_t* parts, size_t stride, uint32_t* sizes) {
  const int pegs = pegs_of<K>(codes);
  for (size_t word = 0; word * 64 < count;
       word += WIDTH / 8, blocks += block_vectors(codes) * WIDTH) {
    Vec match[matches_size(K)];
    match_code<K>(codes, blocks, guess, NEEDS_COMMON<Rule>, match);
    each_reply<Rule, K>(pegs, [&](int reply, auto lanes) {
      store(reinterpret_cast<uint8_t*>(parts + reply * stride + word), lanes(match));
    });
  }
  const size_t last = (count - 1) / 64;
  // Empty lanes have nothing in common with the guess.
  parts[Rule::reply(pegs, 0, 0) * stride + last] &= ~uint64_t(0) >> (63 - (count - 1) % 64);
  repeat<Rule::replies(K), EXACT<K>>(Rule::replies(pegs), [&](int reply) {
    sizes[reply] = count_ones(parts[reply * stride + last]);
  });
  for (size_t word = 0; word < last; word++)
    for (int reply = 0; reply < Rule::replies(pegs); reply++)
      sizes[reply] += count_ones(parts[reply * stride + word]);
}

}  // namespace keypeg::KEYPEG_KERNEL
