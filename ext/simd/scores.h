// The loops of the exact search, on blocks. bounds.pxd defines a guess's score.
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

// Sets the planes of each lane's shortfall, the top score less its own. Returns the candidates'
// lanes.
template <Rule RULE, int K>
KEYPEG_FLATTEN KEYPEG_ONCE Vec shortfall(const Board& board, const uint8_t* block,
                                         const uint32_t* candidates, uint32_t count, bool bonus,
                                         Vec* plane) {
  constexpr int MOST = reply_count(RULE, K);
  const int pegs = pegs_of<K>(board), replies = reply_count(RULE, pegs);
  Vec seen[MOST + 1];
  repeat<MOST, EXACT<K>>(replies, [&](int reply) { seen[reply] = Vec{}; });
  // Neighbours of one multiset share their symbols in common, so their bulls can be merged first.
  // On few pegs such runs are short, and not worth a branch.
  const bool merging = RULE == BULLS_COWS && K >= MERGE_FROM && board.words == 2;
  const auto multiset = [&](uint32_t i) { return board.packed[2 * size_t(candidates[i]) + 1]; };
  for (uint32_t i = 0; i < count; i++) {
    Vec answer[answer_size(K)];
    ask<K>(board, RULE, block, candidates[i], answer);
    while (merging && i + 1 < count && multiset(i + 1) == multiset(i)) {
      const auto bulls = bulls_of<K>(board, block, candidates[++i]);
      repeat<K + 1, EXACT<K>>(pegs + 1, [&](int b) { answer[b] = answer[b] | bulls.is(b); });
    }
    each_reply<K>(RULE, pegs, [&](int reply, int a, int b) {
      seen[reply] = seen[reply] | (answer[a] & answer[b]);
    });
  }
  const Vec wins = seen[replies - 1];
  seen[replies] = bonus ? wins : ~Vec{};
  if constexpr (EXACT<K>) {
    const Count<Vec, MOST + 1> missing(MOST + 1, [&](int reply) { return ~seen[reply]; });
    repeat<SCORE_PLANES>(missing.PLANES, [&](int b) { plane[b] = missing.plane[b]; });
  } else {
    for (int b = 0; b < score_planes(board); b++) plane[b] = Vec{};
    for (int reply = 0; reply <= replies; reply++)
      increment(plane, score_planes(board), ~seen[reply]);
  }
  return wins;
}

template <Rule RULE, int K>
int best_score(const Board& board, const uint8_t* block, const uint32_t* candidates, uint32_t count,
               Scoring scoring) {
  const int replies = reply_count(RULE, pegs_of<K>(board));
  Vec plane[SCORE_PLANES];
  const Vec wins = shortfall<RULE, K>(board, block, candidates, count, scoring.bonus, plane);
  if (scoring.candidates_only && !any(wins)) return 0;
  return replies + scoring.bonus -
         int(least_of(plane, bit_length(replies + 1), scoring.candidates_only ? wins : ~Vec{}));
}

template <Rule RULE, int K>
void score_block(const Board& board, const uint8_t* block, const uint32_t* candidates,
                 uint32_t count, Scoring scoring, uint64_t* out) {
  Vec plane[SCORE_PLANES];
  uint8_t* bytes = reinterpret_cast<uint8_t*>(out);
  store(bytes, shortfall<RULE, K>(board, block, candidates, count, scoring.bonus, plane));
  for (int b = 0; b < score_planes(board); b++) store(bytes + (b + 1) * WIDTH, plane[b]);
}

// Sets `excess` to size - knee, and returns the lanes where that is not negative.
inline Vec subtract(const Vec* size, int planes, uint32_t knee, Vec* excess) {
  Vec carry{};
  for (int b = 0; b < planes; b++) {
    excess[b] = size[b];
    carry = full_add(excess[b], splat(uint8_t(0 - ((0 - knee) >> b & 1))), carry);
  }
  return carry;
}

// Adds max(0, size - knee) to the sum, and tells whether any size reaches the knee.
inline bool add_excess(const Vec* size, int planes, uint32_t knee, Vec* sum, int sum_planes) {
  Vec excess[32], carry{};
  const Vec over = subtract(size, planes, knee, excess);
  if (!any(over)) return false;
  for (int b = 0; b < sum_planes; b++)
    carry = full_add(sum[b], b < planes ? excess[b] & over : Vec{}, carry);
  return true;
}

inline int planes_of_sum(const Board& board, uint32_t count, const Sieve& sieve) {
  return bit_length(uint64_t(count) * sieve.knees + reply_count(board.rule, board.pegs) + 1);
}

// Writes the legal lanes whose sum is below the limit. Returns the least other sum, or -1.
inline int64_t judge(const Vec* sum, int planes, Vec legal, int64_t limit, uint64_t* passed) {
  Vec failed{};
  if (limit >> planes == 0) {
    failed = legal;
    for (int b = 0; b < planes; b++) failed = limit >> b & 1 ? failed & sum[b] : failed | sum[b];
    failed = failed & legal;
  }
  store(reinterpret_cast<uint8_t*>(passed), legal & ~failed);
  return any(failed) ? int64_t(least_of(sum, planes, failed)) : -1;
}

// Adds up a sieve's sum from the part sizes. Returns the candidates' lanes.
KEYPEG_ONCE inline Vec sum_parts(const Board& board, const uint8_t* block,
                                 const uint32_t* candidates, uint32_t count, const Sieve& sieve,
                                 Vec* size, Vec* sum, int sum_planes, Vec& too_large) {
  const int planes = bit_length(count | 8), win = reply_count(board.rule, board.pegs) - 1;
  count_parts(board, block, candidates, count, planes, size);
  for (int reply = 0; reply < win; reply++, size += planes) {
    Vec excess[32], seen{};
    for (int b = 0; b < planes; b++) seen = seen | size[b];
    if (sieve.scoring.bonus) increment(sum, score_planes(board), ~seen);
    if (sieve.largest < count)
      too_large = too_large | subtract(size, planes, sieve.largest + 1, excess);
  }
  const Vec wins = size[0];
  if (sieve.scoring.bonus) increment(sum + 1, score_planes(board) - 1, ~wins);
  for (int reply = 0; reply < win; reply++) {
    size -= planes;
    for (int i = 0; i < sieve.knees; i++)
      if (!add_excess(size, planes, sieve.knee[i], sum, sum_planes)) break;
  }
  return wins;
}

template <Rule RULE, int K>
int64_t bound_block(const Board& board, const uint8_t* block, const uint32_t* candidates,
                    uint32_t count, const Sieve& sieve, uint64_t* passed, uint8_t* scratch) {
  const int planes = planes_of_sum(board, count, sieve);
  Vec sum[SUM_PLANES], too_large{};
  for (int b = 0; b < planes; b++) sum[b] = Vec{};
  const Vec wins = sieve.scoring.bonus && !sieve.knees && sieve.largest >= count
                       ? shortfall<RULE, K>(board, block, candidates, count, true, sum)
                       : sum_parts(board, block, candidates, count, sieve,
                                   reinterpret_cast<Vec*>(scratch), sum, planes, too_large);

  const Vec legal = (sieve.scoring.candidates_only ? wins : ~Vec{}) & ~too_large;
  return judge(sum, planes, legal, sieve.limit, passed);
}

template <Rule RULE, int K>
KEYPEG_FLATTEN void split(const Board& board, const uint8_t* blocks, uint32_t count, uint32_t guess,
                          uint64_t* parts, size_t stride, uint32_t* sizes) {
  const int pegs = pegs_of<K>(board);
  for (size_t word = 0; word * 64 < count;
       word += WIDTH / 8, blocks += block_vectors(board) * WIDTH) {
    Vec answer[answer_size(K)];
    ask<K>(board, RULE, blocks, guess, answer);
    each_reply<K>(RULE, pegs, [&](int reply, int a, int b) {
      store(reinterpret_cast<uint8_t*>(parts + reply * stride + word), answer[a] & answer[b]);
    });
  }
  const size_t last = (count - 1) / 64;
  parts[last] &= ~uint64_t(0) >> (63 - (count - 1) % 64);  // Empty lanes get reply 0.
  repeat<reply_count(RULE, K), EXACT<K>>(reply_count(RULE, pegs), [&](int reply) {
    sizes[reply] = count_ones(parts[reply * stride + last]);
  });
  for (size_t word = 0; word < last; word++)
    for (int reply = 0; reply < reply_count(RULE, pegs); reply++)
      sizes[reply] += count_ones(parts[reply * stride + word]);
}

}  // namespace keypeg::KEYPEG_KERNEL
