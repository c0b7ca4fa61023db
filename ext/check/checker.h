// Checks claims, each on its own. If all hold, so does the first, which is the statement. Read
// game.h, claims.h, lanes.h, position.h, caps.h and weights.h first, in that order.
#pragma once

#include "weights.h"

namespace check {

template <class Reply> struct Checker {
  const Certificate& certificate;
  const Spend spend;
  const Game& game = certificate.game;
  Claim claim{};
  Subset whole{};       // The claim's position.
  Number step = 0;      // What a guess costs for each candidate.
  Number peel = 0;      // Of the whole; or its size, where that serves as well.
  Batches<Reply> batches{game, whole, spend};
  Scorer<Reply>& scorer = batches.scorer;
  Weigher<Reply> weigher{batches};
  bool weighted = false;  // Is the claim's cost? Misses are, only if the first claim counts them.
  std::unordered_multimap<uint64_t, size_t> premises{};  // Their places, by fingerprint.
  std::vector<bool> done{};                              // [guess]
  std::vector<Position> kept{};                          // The first of the premises.
  std::vector<Subset> subsets{};
  Tracer<Reply> tracer{certificate, scorer, spend};
  std::vector<Subset> parts{};
  Lines<Reply> column{};
  Codes sorted{};  // The rows of the whole, by their parts.

  void check(size_t index) {
    claim = certificate.reader(index).claim(true);
    static_cast<Position&>(whole) = tracer.position_of(claim);
    whole.rows.resize(whole.size()), std::iota(whole.rows.begin(), whole.rows.end(), 0);
    batches.bonus = step = claim.count_guesses, peel = whole.size();
    weighted = game.weights && (step || !certificate.count_guesses);
    start(whole, claim.left, game.replies + step);
    read_subsets(index);
    if (whole.lower >= claim.lower || follows_from_subset(claim.left, nullptr, 0, 0)) return;
    for (batches.arrange(); whole.best < whole.cap;) tighten(whole);
    if (whole.lower >= claim.lower) return;
    find_peel();
    if (counting(whole) >= claim.lower || by_repeats(whole) >= claim.lower) return;
    require(claim.left > 0, "it does not follow from counting");
    read_premises(index);
    if (!index && certificate.first >= 0)
      return require_for(certificate.first, reaches(certificate.first, -1, true));
    done.assign(game.count, false);
    for (Code guess : claim.hints) check_guess(guess, -1);
    weighted ? check_weighted_guesses() : check_guesses();
  }

  // LEMMA (counting). The first guess finds one candidate at most, and the first two find one in
  // each of its parts, so those two numbers add up to the cap at most. Within d + 1 guesses, a tree
  // finds one, and what d guesses find in each other part. A total is the sum, over d from 0, of
  // the candidates that are not found within d.
  // LEMMA (peeling). Each of d guesses but the last takes at most the peel out of the largest part,
  // and the last finds one of the rest.
  Number least(Number size, Number left, Number cap) const {
    Number found = std::min<Number>(left, 1), total = first_three(size, cap);
    for (Number d = 2; d <= left && found < size; d++) {
      found = std::min(counted(d, found, cap), 1 + (d - 1) * peel);
      if (d > 2) total += std::max<Number>(0, size - found);
    }
    if (!step) return std::max<Number>(0, size - found);
    return found < size ? NO_TREE : std::min(total, NO_TREE);
  }

  static Number first_three(Number size, Number cap) {
    return std::max<Number>(0, 2 * size - 1) + std::max<Number>(0, size - cap + 1);
  }

  Number counted(Number guesses, Number with_one_fewer, Number cap) const {
    if (guesses == 2) return std::min(cap, game.replies);
    return 1 + std::min(cap, game.replies - 1) * with_one_fewer;
  }

  // It is sought only as far as it could lower what counting gives.
  void find_peel() {
    Number useful = 0, found = counted(2, 1, whole.cap);
    for (Number d = 3; d <= whole.left && found < whole.size(); d++) {
      found = std::min(counted(d, found, whole.cap), whole.size());
      useful = std::max(useful, (found - 2) / (d - 1));
    }
    if (const Number most = useful ? batches.peel(useful) : 1; most <= useful) peel = most;
  }

  Number counting(const Subset& p) {
    const auto of_size = [&](Number size) { return least(size, p.left, p.cap); };
    return weighted ? weigher.by_rank(p, of_size) : of_size(p.size());
  }

  // What the first three guesses cost by the repeats, and the later ones by counting.
  Number by_repeats(const Subset& p) {
    if (!weighted || (step ? p.left < 3 : p.left != 2)) return 0;
    const auto later = [&](Number size) {
      return step * least(size, p.left, p.cap) - step * first_three(size, p.cap);
    };
    const Number repeats = weigher.least_repeats(p, step);
    return std::min(NO_TREE, 2 * step * p.weight(game) + repeats + weigher.by_rank(p, later));
  }

  void start(Subset& p, Number left, Number cap) {
    p.left = left, p.cap = std::min(cap, p.size() + step), p.lower = counting(p);
    p.best = std::min<Number>(p.size(), 2) + step, p.caps.clear();
  }

  void tighten(Subset& p) {
    batches.tighten(p), p.lower = std::max(p.lower, counting(p));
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
    Line<uint16_t> classes[36];  // To count too few only weakens a bound.
    for (size_t batch = 0, line = -1; batch < batches.size(); batch++) {
      Number sum = -cost[1];  // One part may be the win.
      if (!batches.grouped()) sum += even(whole.size(), batches.caps[batch]);
      if (batches.grouped() && batch % LANES == 0)
        count(batches.common[batch / LANES], whole.rows, game.commons, classes);
      for (size_t each = 0; batches.grouped() && each <= game.pegs; each++)
        sum += even(classes[each].lane[batch % LANES], batches.class_replies(each));
      for (size_t i = batches.starts[batch]; sum < needed && i < batches.starts[batch + 1]; i++) {
        const Code guess = batches.guesses[i];
        if (done[guess] || batches.absent.needless(guess)) continue;
        const bool anew = std::exchange(line, i / LANES) != i / LANES;
        if (anew) spend(50 * whole.size());
        if (scorer.cost_of(batches.replies(line), whole.rows, i % LANES, cost.data(), anew) < needed)
          check_guess(guess, i);
      }
    }
  }

  void check_weighted_guesses() {
    const bool repeats_cost = step || claim.left == 2;
    const Number needed = claim.lower - 2 * step * whole.weight(game);  // Of the repeats.
    for (size_t start = 0; start < batches.guesses.size(); start += LANES) {
      weigher.sort(whole);
      const Line<Number> repeats = weigher.weigh(batches.replies(start / LANES), step);
      for (size_t i = start; i < std::min(start + LANES, batches.guesses.size()); i++)
        if (!repeats_cost || repeats.lane[i % LANES] < needed) check_guess(batches.guesses[i], i);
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
    if (follows_from_subset(whole.left - 1, &replies, lane, guess)) return true;
    auto found = scorer.parts(replies, whole.rows, lane);
    spend(100 + 10 * whole.size());
    if (found.size() == 1 && found[0].first != game.win && !forced) return true;
    std::sort(found.begin(), found.end(),
              [&](auto a, auto b) { return step ? a.second < b.second : a.second > b.second; });
    if (parts.size() < found.size()) parts.resize(found.size());
    sorted.resize(whole.size());
    for (size_t i = 0, start = 0; i < found.size(); start += found[i++].second)
      scorer.tally[found[i].first] = start;
    for (Code row : whole.rows) sorted[scorer.tally[replies[row].lane[lane]]++] = row;
    for (size_t i = 0; i < found.size(); i++) {
      const auto end = sorted.begin() + scorer.tally[found[i].first];
      parts[i].rows.assign(end - found[i].second, end), parts[i].candidates.resize(found[i].second);
      for (size_t k = 0; k < found[i].second; k++)
        parts[i].candidates[k] = whole.candidates[parts[i].rows[k]];
    }
    for (auto [reply, size] : found) scorer.tally[reply] = 0;
    Number sum = step * (weighted ? whole.weight(game) : whole.size());
    for (size_t i = 0; i < found.size(); i++) {
      Subset& part = parts[i];
      part.demands = whole.demands, part.demand(game, guess, part.candidates[0]);
      start(part, whole.left - 1, whole.cap);
      sum += part.lower = found[i].first == game.win ? 0 : std::max(part.lower, premise_for(part));
    }
    const auto weigh_parts = [&] {
      for (size_t i = found.size(); i-- && sum < claim.lower;) {
        const Number lower = parts[i].size() > 2 ? by_repeats(parts[i]) : 0;
        if (lower > parts[i].lower) sum += lower - std::exchange(parts[i].lower, lower);
      }
    };
    if (weighted) weigh_parts();
    while (sum < claim.lower) {  // The highest cap is the cheapest to lower.
      Subset* next = nullptr;
      for (size_t i = 0; i < found.size(); i++) {
        Subset& part = parts[i];
        if (part.best < part.cap && (!next || part.cap > next->cap) &&
            (weighted ? part.size() > 2 : part.lower < least(part.size(), part.left, part.best)))
          next = &part;
      }
      if (!next) break;
      sum -= next->lower, tighten(*next), sum += next->lower;
    }
    if (weighted) weigh_parts();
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
      require_later(index, claim.premises[place]);
      Position known = premise(place);
      require(known.count_guesses == claim.count_guesses, "it rests on a cost of another kind");
      premises.emplace(known.fingerprint(game), place);
      if ((size += known.size() + 20) < MOST_KEPT) kept.push_back(std::move(known));
    }
  }

  void require_later(size_t index, const Premise& premise) const {
    require(index < premise.first && premise.first < certificate.size(),
            "it rests on no later claim");
  }

  Position position_of(const Premise& premise) {
    return tracer.position_of(certificate.reader(premise.first).claim(false))
        .relabelled(game, premise.second);
  }

  Position premise(size_t place) {
    return place < kept.size() ? kept[place] : position_of(claim.premises[place]);
  }

  // Keeps those that reach the claim, each with a row of its own in the whole for each candidate.
  void read_subsets(size_t index) {
    std::multimap<uint64_t, Code> rows;
    subsets.clear();
    for (size_t row = 0; row < whole.rows.size() && !claim.subsets.empty(); row++)
      rows.emplace(Position::name(game, whole.candidates[row]), row);
    for (const Premise& premise : claim.subsets) {
      require_later(index, premise);
      Subset known{position_of(premise), {}, 0, 0, {}};
      require(!game.candidates_only && !known.count_guesses && known.size() <= MOST_MEMBERS,
              "it may not rest on such a subset");
      for (Code code : known.candidates) {
        auto [each, end] = rows.equal_range(Position::name(game, code));
        while (each != end && std::count(known.rows.begin(), known.rows.end(), each->second))
          each++;
        require(each != end, "a subset has other candidates");
        known.rows.push_back(each->second);
      }
      if (known.lower >= (step ? 1 : claim.lower)) subsets.push_back(std::move(known));
    }
  }

  // LEMMA (subsets). A tree for a position is one for each subset with no more demands, and misses
  // no more there. So is a tree after a guess that leaves the subset whole, if there are `replies`.
  bool follows_from_subset(Number left, const Lines<Reply>* replies, size_t lane, Code guess) {
    spend(3 * subsets.size());
    for (const Subset& known : subsets) {
      const auto reply = [&](Code row) { return replies ? (*replies)[row].lane[lane] : Reply(); };
      const auto apart = [&](Code row) { return reply(row) != reply(known.rows[0]); };
      if (std::any_of(known.rows.begin(), known.rows.end(), apart) || known.left < left) continue;
      Position after{{}, whole.demands};
      if (replies) after.demand(game, guess, whole.candidates[known.rows[0]]);
      if (reply(known.rows[0]) != game.win && after.has_demands(known.demands)) return true;
    }
    return false;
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
