// Caps. A guess's BRANCHING on some candidates is its number of parts, plus one if it may win and
// guesses are counted. A CAP is a bound on the branching of every legal guess.
//
// A guess PEELS off the candidates outside its largest part. The PEEL is the most that any does.
//
// LEMMA (inheritance). On a subset, no guess branches or peels more, and none becomes legal.
// LEMMA (groups). The guesses of one multiset have the same number of symbols in common with each
// candidate, which sorts those into CLASSES. A class has no more parts than candidates or replies.
#pragma once

#include "position.h"

namespace check {

struct Subset : Position {
  Codes rows;        // The places of its candidates in the whole set.
  Number cap, best;  // Some guess reaches `best`, so the cap will fall no further.
  Codes caps;        // [batch]; 0 once its guesses are tried.
};

// The guesses on one whole set, in BATCHES with a cap each: a board's groups, or else lines of the
// legal guesses, sorted by their branching.
template <class Reply> struct Batches {
  const Game& game;
  const Subset& whole;
  const Spend spend;
  Code bonus = 0;
  Scorer<Reply> scorer{game};
  Absent absent{game}, absent_in_subset{game};
  Codes guesses{}, starts{}, caps{}, firsts{};  // With groups, `firsts` has a guess of each.
  std::vector<Lines<Reply>> common{}, table{};  // For each line of groups; for some of guesses...
  Codes line_in{};                              // ...which these are.
  size_t room = 0;                              // No slot of the table has more rows.

  void group(size_t candidates) {
    if (game.group_of.empty() || !game.board || game.candidates_only || game.pegs < 4) return;
    if (game.weights) return;
    std::map<Code, Codes> groups;
    for (Code code = 0; code < game.count; code++) groups[game.group_of[code]].push_back(code);
    if (groups.size() * candidates * sizeof(Reply) > 1 << 30) return;
    for (auto& [number, codes] : groups)
      starts.push_back(guesses.size()), firsts.push_back(codes[0]),
          guesses.insert(guesses.end(), codes.begin(), codes.end());
    starts.push_back(guesses.size());
    common.resize(lines_for(size())), caps.resize(common.size() * LANES);
  }

  bool grouped() const { return !firsts.empty(); }
  size_t size() const { return starts.size() - 1; }

  Code class_replies(size_t in_common) const {
    return game.rule == TOTAL ? 1 + (in_common == game.pegs) : std::min(in_common + 1, game.pegs);
  }

  void arrange() {  // For a new whole set.
    const size_t rows = whole.size(), slots = (1 << 26) / sizeof(Line<Reply>) / rows + 1;
    if (rows > room || 4 * rows < room) table.clear(), room = rows;
    table.resize(std::min(slots, lines_for(game.count)));
    line_in.assign(table.size(), -1), absent.find(whole.candidates);
    for (size_t line = 0; line < common.size(); line++)
      score(firsts, line, common[line], game.pegs);
    if (grouped()) return;
    std::vector<Codes> by_branching(whole.cap + 1);
    guesses.clear(), starts.clear(), caps.clear();
    for (Code guess = 0; guess < game.count; guess++)
      if (whole.allows(game, guess) && !absent.needless(guess)) guesses.push_back(guess);
    Line<Code> branching;
    for (size_t i = 0; i < guesses.size(); i++) {
      if (i % LANES == 0)
        branching = scorer.branching(score(guesses, i / LANES, table[0]), whole.rows, bonus);
      by_branching[branching.lane[i % LANES]].push_back(guesses[i]);
    }
    for (size_t level = by_branching.size(), i = 0; level--;)
      for (Code guess : by_branching[level]) {
        if (i % LANES == 0) starts.push_back(i), caps.push_back(level);
        guesses[i++] = guess;
      }
    starts.push_back(guesses.size());
  }

  const Lines<Reply>& score(const Codes& codes, size_t line, Lines<Reply>& out, size_t from = 0) {
    spend(1000 + 30 * whole.size());
    return scorer.score(&codes[line * LANES], std::min(LANES, codes.size() - line * LANES),
                        whole.candidates, out, from),
           out;
  }

  const Lines<Reply>& replies(size_t line) {
    const size_t slot = line < table.size() ? line : line % table.size();
    return std::exchange(line_in[slot], line) == line ? table[slot]
                                                      : score(guesses, line, table[slot]);
  }

  // That of the whole set; or any number above `most`, if it is so high.
  Number peel(Number most) {
    Number peel = 0;
    for (size_t i = 0; i < guesses.size() && peel <= most; i++) {
      Code largest = 0;
      for (auto [reply, size] : scorer.parts(replies(i / LANES), whole.rows, i % LANES))
        largest = std::max(largest, size);
      peel = std::max(peel, whole.size() - largest), spend(3 * whole.size());
    }
    return peel;
  }

  // Lower a cap: first to the highest of the batches', and then by trying the guesses of those.
  void tighten(Subset& p) {
    if (p.caps.empty())
      p.caps = caps, cap_groups(p);
    else
      try_batches(p);
    p.cap = std::min<Number>(p.cap, std::max<Number>(p.best, highest(p.caps)));
  }

  WIDE void cap_groups(Subset& p) const {
    Line<uint16_t> sizes[36];
    for (size_t line = 0; line < common.size(); line++) {
      Line<uint16_t> cap{};
      count(common[line], p.rows, game.commons, sizes);
      for (size_t each = 0; each <= game.pegs; each++) {
        const uint16_t most = class_replies(each), win = each == game.pegs ? bonus : 0;
        for (size_t i = 0; i < LANES; i++)
          cap.lane[i] += std::min(sizes[each].lane[i], most) + std::min(sizes[each].lane[i], win);
      }
      std::copy_n(cap.lane, LANES, &p.caps[line * LANES]);
    }
  }

  void try_batches(Subset& p) {
    absent_in_subset.find(p.candidates);
    for (size_t batch = 0, line = 0; batch < size() && p.best < p.cap; batch++) {
      if (p.caps[batch] < p.cap) continue;
      p.caps[batch] = 0;
      if (grouped() && absent_in_subset.needless(firsts[batch])) continue;
      for (line = std::max(line, starts[batch] / LANES); line * LANES < starts[batch + 1]; line++) {
        const Line<Code> branching = scorer.branching(replies(line), p.rows, bonus);
        spend(50 + 30 * p.size());
        if (highest(branching.lane) <= p.best) continue;
        for (size_t i = line * LANES, end = std::min(i + LANES, guesses.size()); i < end; i++)
          if (branching.lane[i % LANES] > p.best && p.allows(game, guesses[i]))
            p.best = branching.lane[i % LANES];
      }
    }
  }
};

}  // namespace check
