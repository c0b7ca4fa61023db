// The claims of a certificate, read from its bytes. docs/certificates.md has the layout.
#pragma once

#include "game.h"

namespace check {

// What a position with no tree is taken to cost. Any number is sound, and these add up safely.
constexpr Number NO_TREE = Number(1) << 42;
constexpr Number MOST_MEMBERS = 64;  // In a subset.

// Peg p takes the symbol of peg source[p], renamed by its own row of names, or by the only row.
struct Relabelling {
  Row source, names;  // Both are empty for the identity.

  Code operator()(const Game& game, Code code) const {
    uint16_t image[32];
    for (size_t peg = 0, rows = names.size() > game.symbols; peg < source.size(); peg++)
      image[peg] = names[rows * peg * game.symbols + game.row(code)[source[peg]]];
    return source.empty() ? code : game.number(image);
  }
};

using Premise = std::pair<size_t, Relabelling>;  // The number of a later claim.

// The `members`, or with none the candidates that reply to the guesses `played` as the `witness`
// does, cost at least `lower` with `left` guesses to go. The rest is what it takes to show that.
struct Claim {
  Number left, lower;
  Code witness;
  Codes played;
  bool count_guesses;  // Is a tree's cost its total, or the secrets that it misses?
  Codes members{}, hints{};
  std::vector<Relabelling> symmetries{};
  std::vector<Premise> premises{}, subsets{};
};

struct Reader {
  const Game& game;
  const uint8_t *at, *end;
  int version;
  bool count_guesses;  // In version 1, for all claims.

  Number number(Number most) {
    Number value = 0;
    for (int shift = 0; shift == 0 || at[-1] & 128; shift += 7) {
      require(at < end && shift < 49, "it is cut short or damaged");
      value |= Number(*at++ & 127) << shift;
    }
    require(value <= most, "it holds a number that is out of range");
    return value;
  }

  template <class Read> auto list(Number most, Read read) {
    std::vector<decltype(read())> items;
    for (Number count = number(most); count; count--) items.push_back(read());
    return items;
  }

  void permutation(size_t size, Row& out) {
    std::vector<bool> seen(size);
    for (size_t i = 0; i < size; i++) seen[out.emplace_back(number(size - 1))] = true;
    require(!std::count(seen.begin(), seen.end(), false), "a relabelling merges pegs or symbols");
  }

  // LEMMA (relabelling). One that maps the guesses onto themselves and keeps every partition maps
  // each tree onto one of the same cost. To reorder pegs and rename symbols keeps the shared
  // features; and so does to rename at each peg apart, as far as bulls tell.
  Relabelling relabelling() {
    Relabelling read;
    const size_t rows = number(game.pegs);
    if (!rows) return read;
    permutation(game.pegs, read.source);
    for (size_t row = 0; row < rows; row++) permutation(game.symbols, read.names);
    const bool per_peg = rows == game.pegs && game.rule == BULLS && game.repeats;
    const bool leads = game.zero < 0 || (!read.source[0] && read.names[game.zero] == game.zero);
    require(game.board && (rows == 1 || per_peg) && leads, "a relabelling changes the game");
    return read;
  }

  Claim claim(bool whole) {
    const auto code = [&] { return Code(number(game.count - 1)); };
    Claim read{number(NO_TREE), number(NO_TREE), code(), list(1000, code), count_guesses};
    if (version > 1) read.count_guesses = number(1), read.members = list(MOST_MEMBERS, code);
    if (!whole) return read;
    read.hints = list(game.count, code);
    read.symmetries = list(game.all_features(), [&] { return relabelling(); });
    const auto premise = [&] { return Premise{number(NO_TREE), relabelling()}; };
    read.premises = list(1 << 22, premise);
    if (version > 1) read.subsets = list(1 << 20, premise);
    return read;
  }
};

struct Certificate {  // Threads share it.
  Game game;
  Codes candidates, played;            // Those that fit the clues, ascending; and their guesses.
  Number first;                        // The guess that the first claim is about, or -1 for all.
  bool count_guesses;                  // Of the first claim.
  int version;
  std::vector<const uint8_t*> starts;  // Of each claim, and then the end.

  size_t size() const { return starts.size() - 1; }
  Reader reader(size_t claim) const {
    return {game, starts[claim], starts[claim + 1], version, count_guesses};
  }

  void open(const uint8_t* data, size_t bytes, Number left, Number lower) {
    starts = {data};
    game.prepare();
    Reader all{game, data, data + bytes, version, count_guesses};
    const Claim root = Reader(all).claim(false);
    require(root.played.empty() && root.members.empty() && root.count_guesses == count_guesses &&
                root.left == left && root.lower == lower,
            "it is not what the certificate states");
    for (; all.at < all.end; starts.push_back(all.at)) all.claim(true);
  }
};

}  // namespace check
