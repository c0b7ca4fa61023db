// Some candidates, and what a guess on them must hold.
#pragma once

#include "claims.h"
#include "lanes.h"

namespace check {

using Spend = std::function<void(Number)>;  // Is told of the work done, and may throw to stop it.

constexpr size_t MOST_KEPT = 1 << 24;  // Codes, in the sets that are kept to save time.

struct Position {
  Codes candidates, demands;  // Ascending. In hard mode, a guess must have the demanded features.
  Number left = 0, lower = 0;
  bool count_guesses = false;

  Number size() const { return candidates.size(); }
  Number weight(const Game& game) const {
    Number sum = 0;
    for (Code code : candidates) sum += game.weight(code);
    return sum;
  }
  bool has(Code code) const {
    return std::binary_search(candidates.begin(), candidates.end(), code);
  }

  // A guess demands of later ones the features that it shares with the secret.
  void demand(const Game& game, Code guess, Code secret) {
    for (size_t k = 0; game.hard && k < 2 * game.pegs; k++) {
      const Code feature = game.features_of(guess)[k];
      const auto place = std::lower_bound(demands.begin(), demands.end(), feature);
      if (game.holds(secret, feature) && (place == demands.end() || *place != feature))
        demands.insert(place, feature);
    }
  }

  bool has_demands(const Codes& some) const {
    return std::includes(demands.begin(), demands.end(), some.begin(), some.end());
  }

  bool allows(const Game& game, Code guess) const {
    for (Code feature : demands)
      if (!game.holds(guess, feature)) return false;
    return !game.candidates_only || has(guess);
  }

  Position relabelled(const Game& game, const Relabelling& relabelling) const {
    require(relabelling.source.empty() || demands.empty(), "a relabelling changes the demands");
    Position image = *this;
    for (Code& code : image.candidates) {
      const Number weight = game.weight(code);
      require(game.weight(code = relabelling(game, code)) == weight,
              "a relabelling changes a weight");
    }
    std::sort(image.candidates.begin(), image.candidates.end());
    return image;
  }

  // LEMMA (anagrams). Where only the total is told, to exchange two anagrams changes no reply. So
  // there, a candidate is known by its multiset and its weight.
  static uint64_t name(const Game& game, Code code) {
    return game.rule == TOTAL ? uint64_t(game.weight(code)) << 24 | game.group_of[code] : code;
  }

  bool equals(const Game& game, const Position& other) const {
    const bool same =
        game.rule == TOTAL ? names(game) == other.names(game) : candidates == other.candidates;
    return same && demands == other.demands;
  }

  std::vector<uint64_t> names(const Game& game) const {
    std::vector<uint64_t> all;
    for (Code code : candidates) all.push_back(name(game, code));
    return std::sort(all.begin(), all.end()), all;
  }

  // It says where to look for an equal position, and decides nothing.
  uint64_t fingerprint(const Game& game) const {
    uint64_t sum = 0;
    for (Code code : candidates) sum += (name(game, code) + 7ull) * (name(game, code) ^ 0x9E3779B9);
    return std::accumulate(demands.begin(), demands.end(), sum);
  }
};

// Finds the position of a claim, from the longest of its beginnings that it has met before.
template <class Reply> struct Tracer {
  const Certificate& certificate;
  Scorer<Reply>& scorer;
  const Spend spend;
  std::multimap<Codes, Position> met{};  // By the guesses played.
  size_t kept = 0;
  Lines<Reply> column{};

  Position position_of(const Claim& claim) {
    Position p{claim.members, {}, claim.left, claim.lower, claim.count_guesses};
    std::sort(p.candidates.begin(), p.candidates.end());
    if (claim.members.empty()) p.candidates = fitting(claim.played, claim.witness);
    for (const Codes* played : {&certificate.played, &claim.played})
      for (Code guess : *played) p.demand(certificate.game, guess, claim.witness);
    const Codes& all = certificate.candidates;
    for (size_t i = 0; i < claim.members.size(); i++)
      require(std::binary_search(all.begin(), all.end(), p.candidates[i]) &&
                  p.allows(certificate.game, p.candidates[i]) &&
                  (!i || p.candidates[i - 1] != p.candidates[i]),
              "a member is no candidate, or comes twice");
    return spend(200 + 40 * p.size()), p;
  }

  Codes fitting(const Codes& played, Code witness) {
    Codes moves = played, rest;
    while (rest.empty() && !moves.empty()) {
      for (auto [each, end] = met.equal_range(moves); each != end; each++)
        if (each->second.has(witness)) rest = each->second.candidates;
      if (rest.empty()) moves.pop_back();
    }
    if (rest.empty()) rest = certificate.candidates;
    require(std::binary_search(rest.begin(), rest.end(), witness), "its witness is no candidate");
    while (moves.size() < played.size()) {
      scorer.score(&moves.emplace_back(played[moves.size()]), 1, rest, column),
          spend(5 * rest.size());
      const size_t row = std::lower_bound(rest.begin(), rest.end(), witness) - rest.begin();
      size_t size = 0;
      for (size_t i = 0; i < rest.size(); i++)
        rest[size] = rest[i], size += column[i].lane[0] == column[row].lane[0];
      rest.resize(size);
      if ((kept += size + moves.size() + 40) > MOST_KEPT) met.clear(), kept = 0;
      met.emplace(moves, Position{rest, {}});
    }
    return rest;
  }
};

// LEMMA (absent symbols). Those that no candidate has share no feature with any. So a guess on a
// board may use just the first of them; or the first few in turn, if it may not repeat one.
struct Absent {
  const Game& game;
  Row present{}, symbols{}, normal = Row(game.pegs);

  void find(const Codes& candidates) {
    present.assign(game.symbols, !game.board), symbols.clear();
    for (Code code : candidates)
      for (size_t peg = 0; peg < game.pegs; peg++) present[game.row(code)[peg]] = true;
    for (size_t symbol = 0; symbol < game.symbols; symbol++)
      if (!(present[symbol] |= int(symbol) == game.zero)) symbols.push_back(symbol);
  }

  // Does the guess use others? Then `normal` is the one that stands for it.
  bool needless(Code guess) {
    size_t next = 0, changed = 0;
    for (size_t peg = 0; peg < game.pegs && symbols.size() > 1; peg++) {
      const uint16_t symbol = game.row(guess)[peg];
      normal[peg] = present[symbol] ? symbol : symbols[next];
      changed += normal[peg] != symbol, next += !present[symbol] && !game.repeats;
    }
    return changed;
  }
};

}  // namespace check
