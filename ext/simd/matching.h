// Scoring codes as they stand in an array, with a byte lane for each pair. A code meets few others
// here, so packing would not repay. kernel.h says what a pair's match is.
#pragma once

#include "adder.h"

namespace keypeg::KEYPEG_KERNEL {

// A line of codes: for each peg, each byte of their symbols.
template <class Symbol> struct CodeLine {
  static constexpr int BYTES = sizeof(Symbol);
  CacheLine line[MAX_PEGS][BYTES];

  // Gives a lane to each of some codes.
  void spread(const Symbol* codes, size_t pegs, int count) {
    for (size_t peg = 0; peg < pegs; peg++)
      for (int byte = 0; byte < BYTES; byte++) {
        uint8_t* to = line[peg][byte].bytes;
        const Symbol* from = codes + peg;
        int lane = 0;
        for (; lane + 8 <= count; lane += 8)  // Unrolled, it is over twice as quick.
          repeat<8>(8, [&](int i) { to[lane + i] = uint8_t(*from >> 8 * byte), from += pegs; });
        for (; lane < LINE_LANES; lane++)
          to[lane] = lane < count ? uint8_t(codes[lane * pegs + peg] >> 8 * byte) : 0;
      }
  }

  // Gives every lane to one code.
  void fill(const Symbol* code, size_t pegs) {
    for (size_t peg = 0; peg < pegs; peg++)
      for (int byte = 0; byte < BYTES; byte++)
        for (int lane = 0; lane < LINE_LANES; lane += WIDTH)
          store(line[peg][byte].bytes + lane, splat(uint8_t(code[peg] >> 8 * byte)));
  }

  Vec same(int peg, const CodeLine& other, int other_peg, int lane) const {
    const auto in = [&](int byte) {
      return equal(load(line[peg][byte].bytes + lane),
                   load(other.line[other_peg][byte].bytes + lane));
    };
    return in(0) & in(BYTES - 1);
  }
};

// The matches of a line, as digits of some radix, the most significant first.
struct Digits {
  CacheLine digit[MAX_MARKED / PLANE_PEGS];
  int count, radix;

  uint32_t match(int lane) const {
    uint32_t match = digit[0].bytes[lane];
    for (int i = 1; i < count; i++) match = match * radix + digit[i].bytes[lane];
    return match;
  }
};

// A peg of the guess is credited if the secret has more copies of its symbol than other pegs claim
// first: those to its left, and under MARKS those that are in place.
template <bool MARKS, class Line>
void match_line(int pegs, const Line& secret, const Line& guess, Digits& out) {
  const bool one_digit = pegs * (pegs + 1) < 256;
  out.count = MARKS ? (pegs - 1) / PLANE_PEGS + 1 : one_digit ? 1 : 2;
  out.radix = MARKS ? 243 : pegs;
  for (int lane = 0; lane < LINE_LANES; lane += WIDTH) {
    Vec bull[MAX_PEGS], bulls{}, sum{};
    for (int peg = 0; peg < pegs; peg++) bull[peg] = guess.same(peg, secret, peg, lane);
    for (int peg = 0, digit = 0, left = (pegs - 1) % PLANE_PEGS; peg < pegs; peg++) {
      Vec held = splat(MAX_PEGS) + bull[peg], claimed = splat(MAX_PEGS);  // Both count down.
      for (int at = 0; at < peg; at++) {
        held = held + guess.same(peg, secret, at, lane);
        claimed = claimed + guess.same(peg, guess, at, lane);
      }
      for (int at = peg + 1; at < pegs; at++)
        held = held + (guess.same(peg, secret, at, lane) & (MARKS ? ~bull[at] : ~Vec{}));
      const Vec credited = least(saturating_subtract(claimed, held), splat(1));
      if constexpr (MARKS) {
        sum = sum + sum + sum + (bull[peg] & splat(2)) + (~bull[peg] & credited);
        if (!left--)
          store(out.digit[digit++].bytes + lane, sum), sum = Vec{}, left = PLANE_PEGS - 1;
      } else {
        bulls = bulls + (bull[peg] & splat(uint8_t(one_digit ? pegs : 1))), sum = sum + credited;
      }
    }
    if constexpr (!MARKS) {
      store(out.digit[0].bytes + lane, one_digit ? bulls + sum : bulls);
      store(out.digit[1].bytes + lane, sum);
    }
  }
}

// Replaces each byte by its value, 16 values to a lookup.
inline void look_up_line(const uint8_t* values, int pages, CacheLine& line) {
  for (int lane = 0; lane < LINE_LANES; lane += WIDTH) {
    const Vec match = load(line.bytes + lane);
    const Vec low = match & splat(15), high = shift_down<4>(match) & splat(15);
    Vec value{};
    for (int page = 0; page < pages; page++)
      value = value | (lookup(values + 16 * page, low) & equal(high, splat(uint8_t(page))));
    store(line.bytes + lane, value);
  }
}

template <class F>
void write_values(const Matching& job, size_t first, size_t step, int count, F f) {
  const auto write = [&](auto zero) {
    using Value = decltype(zero);
    Value* out = static_cast<Value*>(job.out) + first;
    for (int i = 0; i < count; i++) out[i * step] = Value(f(i));
  };
  job.value_bytes == 1   ? write(uint8_t())
  : job.value_bytes == 2 ? write(uint16_t())
                         : write(uint32_t());
}

template <class Line>
KEYPEG_ONCE void score_line(const Matching& job, const Line& secret, const Line& guess,
                            size_t first, size_t step, int count) {
  Digits found;
  job.marks ? match_line<true>(job.pegs, secret, guess, found)
            : match_line<false>(job.pegs, secret, guess, found);
  const uint32_t* values = job.values;
  const uint8_t* bytes = found.digit[0].bytes;
  if (job.pages && WIDTH > 16) {  // On narrow vectors, many pages are slower than a plain load.
    look_up_line(job.byte_values, job.pages, found.digit[0]);
    write_values(job, first, step, count, [=](int i) { return bytes[i]; });
  } else if (values && found.count == 1) {
    write_values(job, first, step, count, [=](int i) { return values[bytes[i]]; });
  } else {
    write_values(job, first, step, count,
                 [&](int i) { return values ? values[found.match(i)] : found.match(i); });
  }
}

// Another thread may have written to the arrays since they were checked, so each index is capped.
template <class Symbol>
void look_up_pairs(const Matching& job, const Symbol* secrets, const Symbol* guesses, size_t first,
                   int rows, int columns) {
  const uint16_t* table = job.table;
  const size_t height = job.table_rows, width = job.table_columns;
  const auto row = [=](size_t secret) { return table + (secret < height ? secret : 0) * width; };
  const auto entry = [=](const uint16_t* of, size_t guess) {
    return of[guess < width ? guess : 0];
  };
  if (columns <= 1) {
    const size_t step = columns ? job.columns : 1, moves = !columns;
    write_values(job, first, step, rows,
                 [=](int i) { return entry(row(secrets[i]), guesses[i * moves]); });
  } else {
    for (int i = 0; i < rows; i++) {
      const uint16_t* of = row(secrets[i]);
      write_values(job, first + i * job.columns, 1, columns,
                   [=](int j) { return entry(of, guesses[j]); });
    }
  }
}

template <class Symbol>
void match_symbols(const Matching& job, size_t row, int rows, size_t column, int columns) {
  const size_t pegs = job.pegs, first = columns ? row * job.columns + column : row;
  const Symbol* secrets = static_cast<const Symbol*>(job.secrets) + row * pegs;
  const Symbol* guesses = static_cast<const Symbol*>(job.guesses) + (columns ? column : row) * pegs;
  if (job.table) return look_up_pairs(job, secrets, guesses, first, rows, columns);
  CodeLine<Symbol> secret, guess;
  if (!columns) {
    secret.spread(secrets, pegs, rows), guess.spread(guesses, pegs, rows);
    score_line(job, secret, guess, first, 1, rows);
  } else if (rows <= columns) {  // The longer side gets the lanes.
    guess.spread(guesses, pegs, columns);
    for (int i = 0; i < rows; i++) {
      secret.fill(secrets + i * pegs, pegs);
      score_line(job, secret, guess, first + i * job.columns, 1, columns);
    }
  } else {
    secret.spread(secrets, pegs, rows);
    for (int i = 0; i < columns; i++) {
      guess.fill(guesses + i * pegs, pegs);
      score_line(job, secret, guess, first + i, job.columns, rows);
    }
  }
}

inline void match(const Matching& job, size_t row, int rows, size_t column, int columns) {
  (job.symbol_bytes == 1 ? match_symbols<uint8_t> : match_symbols<uint16_t>)(job, row, rows, column,
                                                                             columns);
}

}  // namespace keypeg::KEYPEG_KERNEL
