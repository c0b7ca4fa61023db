// Checks claims, each on its own. If all hold, so does the first, which is the statement. Read
// game.h, claims.h, lanes.h, position.h and caps.h first, in that order.
#pragma once

#include "caps.h"

namespace check {

template <class Reply> struct Checker {
  const Certificate& certificate;
  const Spend spend;
  const Game& game = certificate.game;
  const Number step = certificate.count_guesses;  // What a guess costs for each candidate.
  Claim claim{};
  Subset whole{};  // The claim's position.
  Batches<Reply> batches{game, whole, Code(step), spend};
  Scorer<Reply>& scorer = batches.scorer;
  std::unordered_multimap<uint64_t, size_t> premises{};  // Their places, by fingerprint.
  std::vector<bool> done{};                              // [guess]
  std::vector<Position> kept{};                          // The first of the premises.
  Tracer<Reply> tracer{certificate, scorer, spend};
  std::vector<Subset> parts{};
  Lines<Reply> column{};

  void check(size_t index) {
    claim = certificate.reader(index).claim(true);
    static_cast<Position&>(whole) = tracer.position_of(claim);
    whole.rows.resize(whole.size()), std::iota(whole.rows.begin(), whole.rows.end(), 0);
    start(whole, claim.left, game.replies + step);
    if (whole.lower >= claim.lower) return;
    for (batches.arrange(); whole.best < whole.cap;) tighten(whole);
    if (whole.lower >= claim.lower) return;
    require(claim.left > 0, "it does not follow from counting");
    read_premises(index);
    if (index > 0 || certificate.first < 0) return check_guesses();
    require_for(certificate.first, reaches(certificate.first, -1, true));
  }

  // LEMMA (counting). The first guess finds one candidate at most, and the first two find one in
  // each of its parts, so those two numbers add up to the cap at most. Within d + 1 guesses, a tree
  // finds one, and what d guesses find in each other part. A total is the sum, over d from 0, of
  // the candidates that are not found within d.
  Number least(Number size, Number left, Number cap) const {
    Number found = std::min<Number>(left, 1);
    Number total = std::max<Number>(0, 2 * size - 1) + std::max<Number>(0, size - cap + 1);
    for (Number d = 2; d <= left && found < size; d++) {
      found = d == 2 ? std::min(cap, game.replies) : 1 + std::min(cap, game.replies - 1) * found;
      if (d > 2) total += std::max<Number>(0, size - found);
    }
    if (!step) return std::max<Number>(0, size - found);
    return found < size ? NO_TREE : std::min(total, NO_TREE);
  }

  void start(Subset& p, Number left, Number cap) const {
    p.left = left, p.cap = std::min(cap, p.size() + step), p.lower = least(p.size(), left, p.cap);
    p.best = std::min<Number>(p.size(), 2) + step, p.caps.clear();
  }

  void tighten(Subset& p) {
    batches.tighten(p), p.lower = std::max(p.lower, least(p.size(), p.left, p.cap));
  }

  // LEMMA (every guess). A position costs the least of its legal guesses.
  // LEMMA (even parts). `least` is convex in the size, so of so many parts, even ones cost least.
  void check_guesses() {
    std::vector<Number> cost(whole.size() + 1);
    for (Number size = 0; size <= whole.size(); size++)
      cost[size] = least(size, whole.left - 1, whole.cap);
    const auto even = [&](Code size, Code cuts) {
      return size % cuts * cost[(size + cuts - 1) / cuts] +
             (cuts - size % cuts) * cost[size / cuts];
    };
    const Number needed = claim.lower - step * whole.size();  // Of the parts.
    done.assign(game.count, false);
    for (Code guess : claim.hints) check_guess(guess, -1);
    Line<uint16_t> classes[33];  // To count too few only weakens a bound.
    Line<Number> counted{};
    for (size_t batch = 0, line = -1; batch < batches.size(); batch++) {
      Number sum = -cost[1];  // One part may be the win.
      if (!batches.grouped()) sum += even(whole.size(), batches.caps[batch]);
      if (batches.grouped() && batch % LANES == 0)
        count(batches.common[batch / LANES], whole.rows, game.pegs + 1, classes);
      for (size_t each = 0; batches.grouped() && each <= game.pegs; each++)
        sum += even(classes[each].lane[batch % LANES], batches.class_replies(each));
      for (size_t i = batches.starts[batch]; sum < needed && i < batches.starts[batch + 1]; i++) {
        const Code guess = batches.guesses[i];
        if (done[guess] || batches.absent.needless(guess)) continue;
        if (std::exchange(line, i / LANES) != i / LANES)
          counted = scorer.costs(batches.replies(line), whole.rows, cost.data()),
          spend(50 * whole.size());
        if (counted.lane[i % LANES] < needed) check_guess(guess, i);
      }
    }
  }

  // The guesses that the symmetries lead to all cost the same, so any one of them will do.
  void check_guess(Code guess, Number place) {
    if (done[guess]) return;
    Codes same{guess};
    done[guess] = true;
    for (size_t i = 0; i < same.size(); i++)
      for (const Relabelling& symmetry : claim.symmetries) {
        Code image = symmetry(game, same[i]);
        if (batches.absent.needless(image)) image = game.number(batches.absent.normal.data());
        if (!done[image]) done[image] = true, same.push_back(image);
        spend(100);
      }
    const auto shown = [&](Code each) { return reaches(each, each == guess ? place : -1, false); };
    require_for(guess, std::any_of(same.begin(), same.end(), shown));
  }

  static void require_for(Code guess, bool holds) {
    if (!holds) require(false, ("it is not shown for the guess #" + std::to_string(guess)).c_str());
  }

  // LEMMA (parts). A guess costs its step for each candidate, and what its parts cost with one
  // guess fewer. One that leaves the set whole may be dropped from any tree, unless it is `forced`.
  bool reaches(Code guess, Number place, bool forced) {
    if (place < 0) scorer.score(&guess, 1, whole.candidates, column);
    const Lines<Reply>& replies = place < 0 ? column : batches.replies(place / LANES);
    const size_t lane = place < 0 ? 0 : place % LANES;
    auto found = scorer.parts(replies, whole.rows, lane);
    spend(100 + 10 * whole.size());
    if (found.size() == 1 && found[0].first != game.win && !forced) return true;
    std::sort(found.begin(), found.end(),
              [&](auto a, auto b) { return step ? a.second < b.second : a.second > b.second; });
    if (parts.size() < found.size()) parts.resize(found.size());
    for (size_t i = 0; i < found.size(); i++)
      scorer.tally[found[i].first] = i, parts[i].candidates.clear(), parts[i].rows.clear();
    for (Code row : whole.rows) {
      Subset& part = parts[scorer.tally[replies[row].lane[lane]]];
      part.candidates.push_back(whole.candidates[row]), part.rows.push_back(row);
    }
    for (auto [reply, size] : found) scorer.tally[reply] = 0;
    Number sum = step * whole.size();
    for (size_t i = 0; i < found.size(); i++) {
      Subset& part = parts[i];
      part.demands = whole.demands, part.demand(game, guess, part.candidates[0]);
      start(part, whole.left - 1, whole.cap);
      sum += part.lower = found[i].first == game.win ? 0 : std::max(part.lower, premise_for(part));
    }
    while (sum < claim.lower) {  // The highest cap is the cheapest to lower.
      Subset* next = nullptr;
      for (size_t i = 0; i < found.size(); i++) {
        Subset& part = parts[i];
        if (part.best < part.cap && (!next || part.cap > next->cap) &&
            part.lower < least(part.size(), part.left, part.best))
          next = &part;
      }
      if (!next) break;
      sum -= next->lower, tighten(*next), sum += next->lower;
    }
    return sum >= claim.lower;
  }

  void read_premises(size_t index) {
    for (const Relabelling& symmetry : claim.symmetries) {
      require(whole.relabelled(game, symmetry).candidates == whole.candidates,
              "a relabelling does not keep its candidates");
      spend(100 * whole.size());
    }
    premises.clear(), kept.clear();
    for (size_t place = 0, size = 0; place < claim.premises.size(); place++) {
      const size_t number = claim.premises[place].first;
      require(index < number && number < certificate.size(), "it rests on no later claim");
      Position known = premise(place);
      premises.emplace(known.fingerprint(game), place);
      if ((size += known.size() + 20) < MOST_KEPT) kept.push_back(std::move(known));
    }
  }

  Position premise(size_t place) {
    const auto& [number, relabelling] = claim.premises[place];
    if (place < kept.size()) return kept[place];
    return tracer.position_of(certificate.reader(number).claim(false))
        .relabelled(game, relabelling);
  }

  // LEMMA (premises). A claim holds for the same position with fewer guesses left; or with any
  // number, if it had one for each candidate.
  Number premise_for(const Position& part) {
    Number lower = 0;
    if (part.size() <= 2 || premises.empty()) return lower;
    for (auto [each, end] = premises.equal_range(part.fingerprint(game)); each != end; each++) {
      const Position known = premise(each->second);
      if (known.equals(game, part) && known.left >= std::min(part.left, part.size()))
        lower = std::max(lower, known.lower);
    }
    return lower;
  }
};

// For one thread: what is wrong with the claim of this number, or nothing.
using Check = std::function<std::string(size_t)>;

template <class Reply> Check checker_with(const Certificate& certificate, Spend spend) {
  const std::shared_ptr<Checker<Reply>> checker(new Checker<Reply>{certificate, spend});
  checker->batches.group(certificate.candidates.size());
  return [checker](size_t index) {
    try {
      return checker->check(index), std::string();
    } catch (const std::invalid_argument& flaw) {
      return std::string(flaw.what());
    }
  };
}

inline Check new_checker(const Certificate& certificate, int (*spend)(void*, Number), void* token) {
  const auto spent = [=](Number work) {
    if (spend(token, work)) throw std::runtime_error("stopped");
  };
  if (certificate.game.win < 250) return checker_with<uint8_t>(certificate, spent);
  if (certificate.game.win < 1 << 16) return checker_with<uint16_t>(certificate, spent);
  return checker_with<uint64_t>(certificate, spent);
}

}  // namespace check
