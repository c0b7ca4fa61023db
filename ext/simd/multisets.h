// Whole groups as bit lanes, for bulls and cows. The candidates that have t symbols in common with
// a group form its class t, and no guess of the group cuts that into more parts than there are
// replies with that t.
#pragma once

#include "scores.h"

namespace keypeg::KEYPEG_KERNEL {

// The win is among them.
constexpr int class_replies(int pegs, int t) { return t < pegs ? t + 1 : pegs; }

// A class has no more parts than candidates, so a cap adds up min(size, replies) over the classes.
template <int K>
KEYPEG_FLATTEN int cap_own_groups(const Board& board, const uint32_t* candidates, uint32_t count) {
  const int pegs = pegs_of<K>(board);
  uint32_t first[MOST_OWN + 1], size[MOST_OWN + 1];
  const uint32_t runs = find_runs(board, candidates, count, first, size);
  const uint64_t all = (uint64_t(1) << count) - 1;  // A lane for each candidate.
  uint64_t has[K * TABLE_SYMBOLS];
  for (int slot = 0; slot < board.slots; slot++) has[slot] = 0;
  mark_slots<K>(board, first, size, runs, has);
  int cap = 0;
  for (uint32_t run = 0; run < runs; run++) {
    const uint16_t* slots = features_of(board, pegs, first[run]) + pegs;
    const Count<uint64_t, K> common(pegs, [&](int i) { return has[slots[i]]; });
    int parts = 0;
    repeat<K + 1, EXACT<K>>(pegs + 1, [&](int t) {
      const int members = count_ones(common.is(t) & all), replies = class_replies(pegs, t);
      parts += members < replies ? members : replies;
    });
    cap = parts > cap ? parts : cap;
  }
  return cap;
}

// The same sum, for every group.
template <int K>
KEYPEG_FLATTEN int cap_groups(const Board& board, const uint8_t* blocks, size_t block_count,
                              const uint32_t* candidates, uint32_t count, bool bonus,
                              uint64_t* caps, uint32_t* scratch) {
  constexpr int WIN = reply_count(BULLS_COWS, K) - 1;
  const int pegs = pegs_of<K>(board), win = reply_count(BULLS_COWS, pegs) - 1;
  uint32_t *first = scratch, *size = scratch + count + 1;
  const uint32_t runs = find_runs(board, candidates, count, first, size);
  // Calls f(t, j) for each class t and each j below its replies, from the top.
  const auto each_count = [&](auto f) {
    repeat<K + 1, EXACT<K>>(pegs + 1, [&](int t) {
      const int top = class_replies(pegs, t) - 1;
      repeat<K, EXACT<K>>(top + 1, [&](int down) { f(t, top - down); });
    });
  };
  // over[t][K + j]: the lanes whose class t has more than j candidates. All do for a negative j.
  Vec over[K + 1][2 * K];
  for (auto& row : over) repeat<K>(K, [&](int j) { row[j] = ~Vec{}; });
  int cap = 0;
  for (size_t index = 0; index < block_count; index++) {
    const uint8_t* block = blocks + index * block_vectors(board) * WIDTH;
    each_count([&](int t, int j) { over[t][K + j] = Vec{}; });
    for (uint32_t run = 0; run < runs; run++) {
      const auto common = common_of<K>(board, block, first[run]);
      const int from = K - int(size[run] < K ? size[run] : K);
      each_count([&](int t, int j) {
        over[t][K + j] = over[t][K + j] | (common.is(t) & (j ? over[t][from + j] : ~Vec{}));
      });
    }
    Vec parts[WIN + 1];
    each_count([&](int t, int j) { parts[t * (t + 1) / 2 + j] = over[t][K + j]; });
    Count<Vec, WIN, WIN + 2> score(win, [&](int reply) { return parts[reply]; });
    repeat<SCORE_PLANES>(bit_length(win + 2), [&](int b) {
      store(reinterpret_cast<uint8_t*>(caps) + (b * block_count + index) * WIDTH, score.plane[b]);
    });
    increment(score.plane, score.PLANES, parts[win]);
    if (bonus) increment(score.plane, score.PLANES, over[pegs][K]);
    repeat<SCORE_PLANES>(score.PLANES, [&](int b) { score.plane[b] = ~score.plane[b]; });
    const int most = (1 << score.PLANES) - 1 - int(least_of(score.plane, score.PLANES, ~Vec{}));
    cap = most > cap ? most : cap;
  }
  return cap;
}

// The parts of a class exceed a knee by no less than the class exceeds what they hold within it.
inline int64_t bound_groups(const Board& board, const uint8_t* block, const uint32_t* candidates,
                            uint32_t count, const Sieve& sieve, uint64_t* passed,
                            uint8_t* scratch) {
  const int pegs = board.pegs, planes = bit_length(count | 8);
  const int sum_planes = planes_of_sum(board, count, sieve);
  Vec sum[SUM_PLANES], excess[32], too_large{}, *size = reinterpret_cast<Vec*>(scratch);
  for (int b = 0; b < sum_planes; b++) sum[b] = Vec{};
  Board totals = board;
  totals.rule = TOTAL;
  count_parts(totals, block, candidates, count, planes, size);
  for (int t = 0; t <= pegs; t++, size += planes) {
    const int replies = class_replies(pegs, t), win = t == pegs;
    const auto held = [&](uint64_t each) { return (replies - win) * each + win; };
    const auto above = [&](uint64_t n) {
      return n < count ? subtract(size, planes, uint32_t(n + 1), excess) : Vec{};
    };
    for (int n = 0; sieve.scoring.bonus && n < replies + win; n++)
      increment(sum, sum_planes, ~above(n < replies ? n : 0));
    too_large = too_large | above(held(sieve.largest));
    for (int i = 0; i < sieve.knees && held(sieve.knee[i]) < count; i++)
      add_excess(size, planes, uint32_t(held(sieve.knee[i])), sum, sum_planes);
  }
  return judge(sum, sum_planes, ~too_large, sieve.limit, passed);
}

// GCC makes a vector transpose of this, given `__restrict` on the parameter.
inline void join_strips(const Board& board, const Strip* const* strips, Strip* __restrict block) {
  constexpr int STRIPS = WIDTH / sizeof(Strip);
  const Strip* from[STRIPS];
  repeat<STRIPS>(STRIPS, [&](int i) { from[i] = strips[i]; });
  const size_t vectors = block_vectors(board);
  for (size_t v = 0; v < vectors; v++)
    repeat<STRIPS>(STRIPS, [&](int i) { block[v * STRIPS + i] = from[i][v]; });
}

}  // namespace keypeg::KEYPEG_KERNEL
