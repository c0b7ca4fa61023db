// Scoring codes as they stand in an array, under any rule. Each code meets few others here, so
// packing would not repay. The loops run over lanes of a fixed number, which compilers vectorise.
//
// A pair's MATCH is all that a rule needs of it. It is one of:
//   counts   bulls * (pegs + 1) + cows
//   marks    a number in base 3, the first peg most significant: 0 neither, 1 elsewhere, 2 in place
//   table    the entry [secret][guess], for codes of one peg
#pragma once

#include <stddef.h>
#include <stdint.h>

#include <type_traits>

#include "../rules.h"

namespace keypeg {

constexpr int MATCH_LANES = 64;

struct Matching {
  bool marks;
  const uint16_t* table;
  size_t secrets, guesses;  // The table's shape.
};

#define KEYPEG_EACH_LANE for (int i = 0; i < LANES; i++)

// A peg of the guess is credited if the secret has more copies of its symbol than other pegs claim
// first: those to its left, and under MARKS those that are in place.
template <bool MARKS, int LANES, class T>
void match_pegs(int pegs, const T (*secret)[LANES], const T (*guess)[LANES], uint32_t* out) {
  T bull[MAX_PEGS][LANES], bulls[LANES] = {}, sum[LANES] = {};
  for (int at = 0; at < pegs; at++) KEYPEG_EACH_LANE bull[at][i] = secret[at][i] == guess[at][i];
  for (int peg = 0; peg < pegs; peg++) {
    const T* symbol = guess[peg];
    std::make_signed_t<T> spare[LANES];
    KEYPEG_EACH_LANE spare[i] = bull[peg][i];
    for (int at = 0; at < peg; at++)
      KEYPEG_EACH_LANE spare[i] += (secret[at][i] == symbol[i]) - (guess[at][i] == symbol[i]);
    for (int at = peg + 1; at < pegs; at++)
      KEYPEG_EACH_LANE spare[i] += (secret[at][i] == symbol[i]) & ~(MARKS & bull[at][i]);
    if constexpr (MARKS) {
      KEYPEG_EACH_LANE sum[i] = T(3 * sum[i] + bull[peg][i] + (bull[peg][i] | (spare[i] > 0)));
      if ((pegs - 1 - peg) % 5) continue;  // Five marks fit a byte.
      KEYPEG_EACH_LANE out[i] = (peg < 5 ? 0 : 243 * out[i]) + sum[i], sum[i] = 0;
    } else {
      KEYPEG_EACH_LANE bulls[i] += bull[peg][i], sum[i] += spare[i] > 0;
    }
  }
  if constexpr (!MARKS) KEYPEG_EACH_LANE out[i] = uint16_t(bulls[i] * pegs + sum[i]);
}

// Both codes are [peg][lane].
template <int LANES, class T>
void match_lanes(const Matching& how, int pegs, const T (*secret)[LANES], const T (*guess)[LANES],
                 uint32_t* out) {
  if (!how.table)
    return how.marks ? match_pegs<true>(pegs, secret, guess, out)
                     : match_pegs<false>(pegs, secret, guess, out);
  KEYPEG_EACH_LANE {  // Another thread may have written to the array since it was checked.
    const size_t row = secret[0][i], column = guess[0][i];
    out[i] = row < how.secrets && column < how.guesses ? how.table[row * how.guesses + column] : 0;
  }
}

#undef KEYPEG_EACH_LANE

inline uint32_t match_one(const Matching& how, int pegs, const uint16_t* secret,
                          const uint16_t* guess) {
  uint16_t codes[2][MAX_PEGS][1];
  uint32_t match;
  for (int peg = 0; peg < pegs; peg++)
    codes[0][peg][0] = secret[peg], codes[1][peg][0] = guess[peg];
  match_lanes(how, pegs, codes[0], codes[1], &match);
  return match;
}

// Two arrays of codes, and where the value of each pair's match goes.
struct MatchArrays {
  int pegs, symbol_bytes, value_bytes;
  const void *secrets, *guesses;
  const uint32_t* values;  // By match; or null, for the match itself.
  void* out;
  size_t columns;  // Of `out`, if it is a table.
};

// Gives a lane to each of some codes.
template <class T>
void spread_codes(const T* codes, size_t pegs, int count, T (*lanes)[MATCH_LANES]) {
  for (size_t peg = 0; peg < pegs; peg++) {
    for (int i = 0; i < count; i++) lanes[peg][i] = codes[i * pegs + peg];
    for (int i = count; i < MATCH_LANES; i++) lanes[peg][i] = 0;
  }
}

// Gives every lane to one code.
template <class T> void splat_code(const T* code, size_t pegs, T (*lanes)[MATCH_LANES]) {
  for (size_t peg = 0; peg < pegs; peg++) {
    const T symbol = code[peg];
    for (T& lane : lanes[peg]) lane = symbol;
  }
}

template <class T, class Value>
void match_block(const Matching& how, const MatchArrays& arrays, size_t row, int rows,
                 size_t column, int columns) {
  const size_t pegs = arrays.pegs, width = arrays.columns;
  const T* secrets = static_cast<const T*>(arrays.secrets) + row * pegs;
  const T* guesses = static_cast<const T*>(arrays.guesses) + (columns ? column : row) * pegs;
  Value* out = static_cast<Value*>(arrays.out) + (columns ? row * width + column : row);
  alignas(64) T secret[MAX_PEGS][MATCH_LANES], guess[MAX_PEGS][MATCH_LANES];

  const auto write = [&](Value* to, size_t step, int count) {
    uint32_t match[MATCH_LANES];
    match_lanes(how, int(pegs), secret, guess, match);
    if (const uint32_t* values = arrays.values)
      for (int i = 0; i < count; i++) to[i * step] = Value(values[match[i]]);
    else
      for (int i = 0; i < count; i++) to[i * step] = Value(match[i]);
  };
  if (!columns) {
    spread_codes(secrets, pegs, rows, secret), spread_codes(guesses, pegs, rows, guess);
    write(out, 1, rows);
  } else if (rows <= columns) {  // The longer side gets the lanes.
    spread_codes(guesses, pegs, columns, guess);
    for (int i = 0; i < rows; i++)
      splat_code(secrets + i * pegs, pegs, secret), write(out + i * width, 1, columns);
  } else {
    spread_codes(secrets, pegs, rows, secret);
    for (int i = 0; i < columns; i++)
      splat_code(guesses + i * pegs, pegs, guess), write(out + i, width, rows);
  }
}

// Scores up to MATCH_LANES secrets against as many guesses; with no `columns`, each against the
// guess in its own row.
inline void match_rows(const Matching& how, const MatchArrays& arrays, size_t row, int rows,
                       size_t column, int columns) {
  using Block = void (*)(const Matching&, const MatchArrays&, size_t, int, size_t, int);
  static constexpr Block BY_BYTES[2][3] = {
      {match_block<uint8_t, uint8_t>, match_block<uint8_t, uint16_t>,
       match_block<uint8_t, uint32_t>},
      {match_block<uint16_t, uint8_t>, match_block<uint16_t, uint16_t>,
       match_block<uint16_t, uint32_t>}};
  BY_BYTES[arrays.symbol_bytes / 2][arrays.value_bytes / 2](how, arrays, row, rows, column,
                                                            columns);
}

}  // namespace keypeg
