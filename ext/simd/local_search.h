// The loops of the local search, with a byte lane for each guess and a bit for each candidate.
#pragma once

#include "adder.h"
#include "sizes.h"

namespace keypeg::KEYPEG_KERNEL {

#if !defined(KEYPEG_LOOKUP_PAGES)
// table[index] in each byte, for indices below 16 * pages. An instruction set may have its own, for
// up to 8 pages, which reads 64 or 128 bytes of the table.
inline Vec lookup_pages(const uint8_t* table, int pages, Vec index) {
  return pages == 1 ? lookup(table, index) : wide_penalty_of(table, pages, index);
}
#endif

inline Vec select(Vec mask, Vec set, Vec clear) { return (mask & set) | (~mask & clear); }

// sizes[t * (t + 1) / 2 + b] counts the candidates with b bulls and t in common. The win is last.
constexpr int pair_at(int bulls, int common) { return common * (common + 1) / 2 + bulls; }

template <int K> struct Lanes {
  static constexpr bool UNROLLED = EXACT<K>;
  static constexpr int PAIRS = pair_at(K, K) + 1;
  int pegs;
  Vec symbol[K], slot[K];

  Lanes(const Sample& sample, const CacheLine* guesses, int lane)
      : pegs(UNROLLED ? K : sample.pegs) {
    const Vec step = splat(uint8_t(sample.symbols));
    repeat<K, UNROLLED>(pegs, [&](int peg) {
      Vec own = symbol[peg] = load(guesses[peg].bytes + lane);
      repeat<K, UNROLLED>(peg, [&](int other) {
        own = saturating_add(own, equal(symbol[other], symbol[peg]) & step);
      });
      slot[peg] = least(own, splat(uint8_t(16 * sample.slot_pages - 1)));
    });
  }

  // Calls f(pair, common) for each pair but the win.
  template <class F> void each_pair(F f) const {
    repeat<K + 1, UNROLLED>(pegs + 1, [&](int common) {
      repeat<K + 1, UNROLLED>(common + (common < pegs), [&](int bulls) { f(bulls, common); });
    });
  }

  // The sizes among the candidates from `start` to `end`, which are fewer than 256.
  void count(const Sample& sample, uint32_t start, uint32_t end, Vec* sizes) const {
    const int symbol_pages = sample.symbol_pages, slot_pages = sample.slot_pages;
    const size_t row = 16 * symbol_pages, stride = sample.stride;
    const uint8_t* octet = sample.octets + start / 8 * stride;
    each_pair([&](int bulls, int common) { sizes[pair_at(bulls, common)] = Vec{}; });
    sizes[pair_at(pegs, pegs)] = Vec{};
    for (uint32_t first = start; first < end; first += 8, octet += stride) {
      const PegCount<Vec, K> hits(pegs, [&](int peg) {
        return symbol_pages == 1 ? lookup(octet + peg * row, symbol[peg])
                                 : lookup_pages(octet + peg * row, 2, symbol[peg]);
      });
      const PegCount<Vec, K> shared(
          pegs, [&](int peg) { return lookup_pages(octet + pegs * row, slot_pages, slot[peg]); });
      Vec with_bulls[K + 1], in_class{};
      repeat<K + 1, UNROLLED>(pegs + 1, [&](int bulls) { with_bulls[bulls] = hits.is(bulls); });
      each_pair([&](int bulls, int common) {
        if (!bulls) in_class = shared.is(common);
        Vec& size = sizes[pair_at(bulls, common)];
        size = size + popcount(with_bulls[bulls] & in_class);
      });
      sizes[pair_at(pegs, pegs)] = sizes[pair_at(pegs, pegs)] | with_bulls[pegs];
    }
    sizes[0] = saturating_subtract(sizes[0], splat(-end & 7));  // An empty bit shares nothing.
  }

  void rate_small(const Sample& sample, uint32_t* costs) const {
    const int pages = int(sample.size) / 16 + 1;
    Vec sizes[PAIRS], high{}, low{};
    uint8_t bytes[WIDTH];
    uint16_t sums[WIDTH];
    const auto add = [&](Vec some, uint16_t weight) {
      store(bytes, some);
      for (int lane = 0; lane < WIDTH; lane++) sums[lane] += uint16_t(weight * bytes[lane]);
    };
    count(sample, 0, sample.size, sizes);
    for (int lane = 0; lane < WIDTH; lane++) sums[lane] = 0;
    if (!sample.low) {
      each_pair([&](int b, int t) { high = high + lookup(sample.high, sizes[pair_at(b, t)]); });
    } else {
      each_pair([&](int b, int t) {
        high = high + lookup_pages(sample.high, pages, sizes[pair_at(b, t)]);
        low = low + lookup_pages(sample.low, pages, sizes[pair_at(b, t)]);
        if (pair_at(b, t) % 17 == 16) add(low, 1), low = Vec{};
      });
      add(low, 1);
    }
    add(high, 16);
    add(equal(sizes[pair_at(pegs, pegs)], Vec{}) & splat(1), uint16_t(sample.miss));
    for (int lane = 0; lane < WIDTH; lane++) costs[lane] = sums[lane];
  }

  void rate_large(const Sample& sample, uint32_t* costs) const {
    uint16_t totals[PAIRS][WIDTH] = {};
    uint8_t bytes[WIDTH];
    Vec sizes[PAIRS], wins{};
    for (uint32_t start = 0, end; start < sample.size; start = end) {
      end = start + 248 < sample.size ? start + 248 : sample.size;
      count(sample, start, end, sizes);
      wins = wins | sizes[pair_at(pegs, pegs)];
      each_pair([&](int bulls, int common) {
        store(bytes, sizes[pair_at(bulls, common)]);
        for (int lane = 0; lane < WIDTH; lane++)
          totals[pair_at(bulls, common)][lane] += bytes[lane];
      });
    }
    store(bytes, wins);
    for (int lane = 0; lane < WIDTH; lane++) costs[lane] = bytes[lane] ? 0 : sample.miss;
    for (int pair = 0; pair < pair_at(pegs, pegs); pair++)
      for (int lane = 0; lane < WIDTH; lane++) costs[lane] += sample.wide[totals[pair][lane]];
  }
};

template <int K>
KEYPEG_FLATTEN KEYPEG_ONCE void rate_line(const Sample& sample, const CacheLine* guesses,
                                          uint32_t* costs) {
  for (int lane = 0; lane < LINE_LANES; lane += WIDTH) {
    const Lanes<K> lanes(sample, guesses, lane);
    if (sample.size < MAX_PAGED)
      lanes.rate_small(sample, costs + lane);
    else
      lanes.rate_large(sample, costs + lane);
  }
}

inline Rated cheapest(const Sample& sample, const CacheLine* guesses, int barred) {
  uint32_t costs[LINE_LANES], best = ~0u;
  for_pegs(sample.pegs, [&](auto most) {
    constexpr int K = decltype(most)::MOST;
    rate_line<(K < MAX_SEARCHED_PEGS ? K : MAX_SEARCHED_PEGS)>(sample, guesses, costs);
  });
  for (uint32_t lane = 0; lane < LINE_LANES; lane++) {
    const uint32_t rated = guesses[0].bytes[lane] == barred ? ~0u : costs[lane] << 6 | lane;
    best = rated < best ? rated : best;
  }
  return {best >> 6, best & 63};
}

inline void neighbours(const Changes& changes, int pegs, CacheLine* guesses) {
  // By a lane's kind: does it exchange its two pegs, and else, does it change only the first?
  static constexpr uint8_t SWAPS[16] = {255, 255, 255, 255, 255};
  static constexpr uint8_t ONCE[16] = {0, 0, 0, 0, 0, 255, 255, 255, 255, 255};
  for (int lane = 0; lane < LINE_LANES; lane += WIDTH) {
    const Vec first = load(changes.peg[0] + lane), second = load(changes.peg[1] + lane);
    const Vec kind = load(changes.kind + lane);
    const Vec swaps = lookup(SWAPS, kind), once = lookup(ONCE, kind);
    const Vec a = lookup(changes.guess, first), b = lookup(changes.guess, second);
    const Vec to_first = select(swaps, b, load(changes.symbol[0] + lane));
    Vec to_second = select(swaps, a, load(changes.symbol[1] + lane));
    if (changes.repeats) {
      to_second = select(once, b, to_second);
      for (int peg = 0; peg < pegs; peg++) {
        const Vec here = splat(uint8_t(peg)), old = splat(changes.guess[peg]);
        store(guesses[peg].bytes + lane,
              select(equal(first, here), to_first, select(equal(second, here), to_second, old)));
      }
      continue;
    }
    // With no repeats, a change exchanges two symbols wherever they are.
    const auto exchange = [](Vec symbol, Vec one, Vec other) {
      return symbol ^ ((one ^ other) & (equal(symbol, one) | equal(symbol, other)));
    };
    const Vec from_second = exchange(b, a, to_first);
    to_second = select(swaps | once, from_second, to_second);
    for (int peg = 0; peg < pegs; peg++)
      store(guesses[peg].bytes + lane,
            exchange(exchange(splat(changes.guess[peg]), a, to_first), from_second, to_second));
  }
}

}  // namespace keypeg::KEYPEG_KERNEL
