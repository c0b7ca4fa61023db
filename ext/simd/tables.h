// The loops of the tabled rules, with a byte lane for each guess. A line holds LINE_LANES guesses
// on every kernel, so each loop runs over as many vectors as fill one.
#pragma once

#include "adder.h"
#include "matching.h"
#include "sizes.h"

namespace keypeg::KEYPEG_KERNEL {

inline Vec is_zero(Vec a) { return equal(a, Vec{}); }

// What one letter of a secret adds to the marks, in each plane. Greens take its copies first, and
// the others go to the guess's pegs from the left.
inline void mark_letter(const Vec* has, int pegs, uint32_t places, uint8_t* out, size_t stride) {
  static constexpr uint8_t WEIGHT[PLANE_PEGS] = {1, 3, 9, 27, 81};
  Vec spare = splat(uint8_t(count_ones(places))), sum{};
  for (uint32_t rest = places; rest; rest &= rest - 1) spare = spare + has[lowest_one(rest)];
  for (int peg = 0, plane = (pegs - 1) / PLANE_PEGS, digit = (pegs - 1) % PLANE_PEGS; peg < pegs;
       peg++) {
    if (places >> peg & 1) {
      sum = sum + (has[peg] & splat(2 * WEIGHT[digit]));
    } else {
      const Vec yellow = has[peg] & ~is_zero(spare);
      spare = spare + yellow, sum = sum + (yellow & splat(WEIGHT[digit]));
    }
    if (!digit--) store(out + plane-- * stride, sum), sum = Vec{}, digit = PLANE_PEGS - 1;
  }
}

// The same for the match of counts: `pegs` for each bull, and one for each copy in common.
inline Vec count_letter(const Vec* has, int pegs, uint32_t places) {
  Vec bulls{}, copies{};
  for (int peg = 0; peg < pegs; peg++) {
    copies = copies + (has[peg] & splat(1));
    if (places >> peg & 1) bulls = bulls + (has[peg] & splat(uint8_t(pegs)));
  }
  return bulls + least(copies, splat(uint8_t(count_ones(places))));
}

inline void mark(const SecretLetters& secrets, const CacheLine* guesses, CacheLine* scratch,
                 CacheLine* out) {
  const int pegs = secrets.pegs;
  const size_t letters = secrets.letters, count = secrets.count;
  for (int lane = 0; lane < LINE_LANES; lane += WIDTH) {
    Vec has[MAX_MARKED];
    for (size_t i = 1; i < letters; i++) {
      const uint32_t symbol = secrets.symbol[i];
      if (i == 1 || symbol != secrets.symbol[i - 1])
        for (int peg = 0; peg < pegs; peg++)
          has[peg] = equal(load(guesses[2 * peg].bytes + lane), splat(uint8_t(symbol))) &
                     equal(load(guesses[2 * peg + 1].bytes + lane), splat(uint8_t(symbol >> 8)));
      if (secrets.replies)
        store(scratch[i].bytes + lane, count_letter(has, pegs, secrets.places[i]));
      else
        mark_letter(has, pegs, secrets.places[i], scratch[i].bytes + lane, letters * LINE_LANES);
    }
  }
  const int planes = secrets.replies ? 1 : (pegs - 1) / PLANE_PEGS + 1;
  for (int plane = 0; plane < planes; plane++, scratch += letters, out += count) {
    scratch[0] = CacheLine{};
    const uint32_t* own = secrets.of_secret;
    for (size_t i = 0; i < count; i++, own += pegs)
      for (int lane = 0; lane < LINE_LANES; lane += WIDTH) {
        Vec sum = load(scratch[own[0]].bytes + lane);
        for (int peg = 1; peg < pegs; peg++) sum = sum + load(scratch[own[peg]].bytes + lane);
        store(out[i].bytes + lane, sum);
      }
    for (size_t i = 0; secrets.replies && i < count; i++)
      look_up_line(secrets.replies, pegs * (pegs + 1) / 16 + 1, out[i]);
  }
}

// The rows that equal an earlier one, in each lane. It may stop once every lane has more than
// `most`.
inline Vec count_repeats(const CacheLine* lines, const uint32_t* rows, uint32_t count, int lane,
                         uint32_t most) {
  Vec row[MAX_COMPARED], repeats{};
  const Vec one = splat(1), full = splat(255);
  row[0] = load(lines[rows[0]].bytes + lane);
  for (uint32_t i = 1; i < count; i += 2) {  // Two rows at a time, to share the loads.
    const bool pair = i + 1 < count;
    const Vec a = load(lines[rows[i]].bytes + lane), b = load(lines[rows[i + pair]].bytes + lane);
    Vec a_differs = full, b_differs = pair ? a ^ b : Vec{};
    for (uint32_t j = 0; j < i; j++)
      a_differs = least(a_differs, a ^ row[j]), b_differs = least(b_differs, b ^ row[j]);
    row[i] = a, row[i + 1] = b;
    repeats = repeats + saturating_subtract(one, a_differs) +
              saturating_subtract(pair ? one : Vec{}, b_differs);
    if (i > most + 2 && !at_most(repeats, uint8_t(most))) break;
  }
  return repeats;
}

// A byte in each lane as one of 256 bits: of the lower or the upper byte of one of 16 pages.
struct ValueBits {
  static constexpr uint8_t BIT[24] = {0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, 128};
  static constexpr uint8_t ONLY[31] = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 255};
  Vec under, over, page;

  explicit ValueBits(Vec value)
      : under(lookup(BIT + 8, value & splat(15))),
        over(lookup(BIT, value & splat(15))),
        page(shift_down<4>(value) & splat(15)) {}

  Vec is_in(int number) const { return lookup(ONLY + 15 - number, page); }
};

// The different bytes in each lane, of the 16 * N values from 16 * `first` on.
template <int N>
KEYPEG_FLATTEN Vec count_values(const CacheLine* lines, const uint32_t* rows, uint32_t count,
                                int lane, int first) {
  Vec seen[2 * N] = {}, sum{};
  for (uint32_t i = 0; i < count; i++) {
    const ValueBits value(load(lines[rows[i]].bytes + lane));
    repeat<N>(N, [&](int k) {
      const Vec here = value.is_in(first + k), under = value.under, over = value.over;
      seen[2 * k] = seen[2 * k] | (under & here), seen[2 * k + 1] = seen[2 * k + 1] | (over & here);
    });
  }
  repeat<2 * N>(2 * N, [&](int k) { sum = sum + popcount(seen[k]); });
  return sum;
}

// Calls f(pages, first) for runs of pages that hold so many values. `pages` is a type.
template <class F> void for_pages(int values, F f) {
  constexpr int AT_ONCE = WIDTH == 32 ? 4 : 8;  // By the registers that there are.
  for (int first = 0, left = (values + 15) / 16; left > 0;) {
    const auto run = [&](auto some) {
      constexpr int N = decltype(some)::MOST;
      if constexpr (N <= AT_ONCE)
        if (N <= left) return f(some, first), first += N, left -= N, true;
      return false;
    };
    run(Pegs<8>{}) || run(Pegs<7>{}) || run(Pegs<6>{}) || run(Pegs<5>{}) || run(Pegs<4>{}) ||
        run(Pegs<3>{}) || run(Pegs<2>{}) || run(Pegs<1>{});
  }
}

inline Vec count_all_values(const CacheLine* lines, const uint32_t* rows, uint32_t count, int lane,
                            int values) {
  Vec sum{};
  for_pages(values, [&](auto pages, int first) {
    sum = sum + count_values<decltype(pages)::MOST>(lines, rows, count, lane, first);
  });
  return sum;
}

inline uint64_t count_lane_parts(const CacheLine* lines, const uint32_t* rows, uint32_t count,
                                 int values, uint32_t floor, size_t ahead, CacheLine* parts) {
  if (floor >= count || floor >= MAX_TABLED) return 0;
  if (ahead)
    for (uint32_t i = 0; i < count; i++) KEYPEG_PREFETCH(lines + ahead + rows[i]);
  // Comparing takes about `count` steps a row, and the other way 5, and 3 for each 16 values.
  const bool comparing = count < MAX_COMPARED && count <= 12 + uint32_t(values) / 4;
  uint64_t above = 0;
  for (int lane = 0; lane < LINE_LANES; lane += WIDTH) {
    const Vec found =
        comparing ? saturating_subtract(splat(uint8_t(count)),
                                        count_repeats(lines, rows, count, lane, count - floor - 1))
                  : count_all_values(lines, rows, count, lane, values);
    store(parts->bytes + lane, found);
    above |= (~at_most(found, uint8_t(floor)) & ~uint64_t(0) >> (64 - WIDTH)) << lane;
  }
  return above;
}

// A part above `largest` begins in one of the first rows.
inline uint64_t parts_within(const CacheLine* lines, const uint32_t* rows, uint32_t count,
                             uint32_t largest, uint64_t live) {
  uint64_t passed = 0;
  for (int lane = 0; lane < LINE_LANES; lane += WIDTH) {
    uint64_t left = live >> lane & ~uint64_t(0) >> (64 - WIDTH);
    const auto row = [&](uint32_t i) { return load(lines[rows[i]].bytes + lane); };
    for (uint32_t i = 0; left && i + largest < count; i++) {
      const Vec first = row(i), one = splat(1);
      Vec others{};
      for (uint32_t j = i + 1; j < count; j++) others = others + least(one, first ^ row(j));
      left &= ~at_most(others, uint8_t(count - i - largest - 1));
    }
    passed |= left << lane;
  }
  return passed;
}

// Each part is counted at the first pivot that it has. Bytes hold the counts of 255 lines.
inline void count_joined(const CacheLine* lines, uint32_t count, uint32_t* joined) {
  constexpr int PIVOTS = 16, AT_ONCE = WIDTH == 32 ? 4 : 8;  // By the registers that there are.
  for (int lane = 0; lane < LINE_LANES; lane += WIDTH) {
    Vec pivots[PIVOTS];
    for (int k = 0; k < PIVOTS; k++)
      pivots[k] = load(lines[size_t(count) * k / PIVOTS].bytes + lane);
    for (int first = 0; first < PIVOTS; first += AT_ONCE) {
      uint16_t sizes[AT_ONCE][WIDTH] = {};
      for (uint32_t start = 0; start < count; start += 255) {
        const uint32_t run = count - start < 255 ? count - start : 255;
        Vec others[AT_ONCE] = {};
        for (uint32_t i = start; i < start + run; i++) {
          const Vec row = load(lines[i].bytes + lane), one = splat(1);
          repeat<AT_ONCE>(AT_ONCE, [&](int k) {
            others[k] = others[k] + least(one, row ^ pivots[first + k]);
          });
        }
        for (int k = 0; k < AT_ONCE; k++) {
          Vec met{};
          for (int j = 0; j < first + k; j++) met = met | equal(pivots[j], pivots[first + k]);
          uint8_t size[WIDTH];
          store(size, saturating_subtract(splat(uint8_t(run)), others[k] | met));
          for (int i = 0; i < WIDTH; i++) sizes[k][i] += size[i];
        }
      }
      for (int k = 0; k < AT_ONCE; k++)
        for (int i = 0; i < WIDTH; i++) joined[lane + i] += sizes[k][i] * (sizes[k][i] - 1u) / 2;
    }
  }
}

// Each part is counted at its first row.
inline uint64_t filter_lines(const CacheLine* lines, uint32_t count, const Penalties& penalties,
                             int limit, uint64_t live) {
  uint64_t passed = 0;
  for (int lane = 0; lane < LINE_LANES; lane += WIDTH) {
    uint64_t left = live >> lane & ~uint64_t(0) >> (64 - WIDTH);
    const auto row = [&](uint32_t i) { return load(lines[i].bytes + lane); };
    Vec sum{};
    for (uint32_t i = 0; left && i < count; i += 2) {  // Two rows at a time, to share the loads.
      const Vec a = row(i), b = row(i + 1 < count ? i + 1 : i), one = splat(1);
      Vec a_new = one, b_new = least(one, a ^ b);
      Vec a_others = b_new, b_others{};
      for (uint32_t j = 0; j < i; j++)
        a_new = least(a_new, a ^ row(j)), b_new = least(b_new, b ^ row(j));
      for (uint32_t j = i + 2; j < count; j++)
        a_others = a_others + least(one, a ^ row(j)), b_others = b_others + least(one, b ^ row(j));
      const Vec a_size = saturating_subtract(splat(uint8_t(count - i)), a_others);
      const Vec b_size = saturating_subtract(splat(uint8_t(count - i - 1)), b_others);
      const uint32_t pages = (count - i) / 16 + 1;
      sum = saturating_add(sum, wide_penalty_of(penalties.wide, pages, a_size) & ~is_zero(a_new));
      sum = saturating_add(sum, wide_penalty_of(penalties.wide, pages, b_size) & ~is_zero(b_new));
      left &= at_most(sum, uint8_t(limit));
    }
    passed |= left << lane;
  }
  return passed;
}

}  // namespace keypeg::KEYPEG_KERNEL
