// Bounds on weighted costs. A candidate that has a heavier one in its part is a REPEAT; of two that
// weigh the same, the earlier is taken as the heavier.
#pragma once

#include "caps.h"

namespace check {

template <class Reply> struct Weigher {
  Batches<Reply>& batches;
  const Game& game = batches.game;
  const Subset& whole = batches.whole;
  Codes rows{};  // Of the last set that was sorted, the heaviest first.

  Number weight_at(Code row) const { return game.weight(whole.candidates[row]); }

  void sort(const Subset& p) {
    rows = p.rows;
    std::stable_sort(rows.begin(), rows.end(),
                     [&](Code a, Code b) { return weight_at(a) > weight_at(b); });
  }

  // LEMMA (weights). A tree's weighted cost is the sum, over k, of its plain cost on the k heaviest
  // candidates, times the amount by which the k-th outweighs the next.
  template <class Least> Number by_rank(const Subset& p, Least least) {
    if (least(p.size()) >= NO_TREE) return NO_TREE;
    Number sum = 0;
    sort(p);
    for (Number k = 1; k <= p.size(); k++)
      sum = std::min(NO_TREE, sum + weight_at(rows[k - 1]) * (least(k) - least(k - 1)));
    return sum;
  }

  // LEMMA (repeats). Two guesses find no more than the heaviest of each part of the first. So this
  // is the least, over the legal guesses, of their repeats' weight, less `for_win` times their own.
  Number least_repeats(const Subset& p, Number for_win) {
    Number least = NO_TREE;
    sort(p);
    for (size_t i = 0; i < batches.guesses.size(); i += LANES) {
      const Line<Number> repeats = weigh(batches.replies(i / LANES), for_win);
      for (size_t lane = 0; lane < LANES && i + lane < batches.guesses.size(); lane++)
        if (repeats.lane[lane] < least && p.allows(game, batches.guesses[i + lane]))
          least = repeats.lane[lane];
    }
    return least;
  }

  // That of each lane, for the last set that was sorted.
  WIDE Line<Number> weigh(const Lines<Reply>& replies, Number for_win) const {
    Line<Number> sum{};
    batches.spend(50 + rows.size() * (10 + rows.size()));
    for (size_t k = 0; k < rows.size(); k++) {
      const Line<Reply> own = replies[rows[k]], fresh = is_fresh(replies.data(), rows, k);
      const Number weight = weight_at(rows[k]), gain = for_win * weight;
      for (size_t i = 0; i < LANES; i++)
        sum.lane[i] += (fresh.lane[i] ? 0 : weight) - (own.lane[i] == Reply(game.win) ? gain : 0);
    }
    return sum;
  }
};

}  // namespace check
