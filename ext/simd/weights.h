// The weight of the candidates that a guess leaves with a heavier one, for a line of guesses.
#pragma once

#include "tables.h"

namespace keypeg::KEYPEG_KERNEL {

// A sum of 16 bits in each lane. It stops rising once its high byte is full.
struct WideSum {
  Vec low, high;

  void add(Vec where, uint16_t weight) {
    const Vec addend = where & splat(uint8_t(weight));
    low = low + addend;
    const Vec carry = least(saturating_subtract(addend, low), splat(1));
    high = saturating_add(high, (where & splat(uint8_t(weight >> 8))) + carry);
  }

  uint64_t may_be_within(uint32_t most) const { return at_most(high, uint8_t(most >> 8)); }

  uint64_t within(uint32_t most) const {
    const uint64_t below = most >> 8 ? at_most(high, uint8_t((most >> 8) - 1)) : 0;
    return below | (may_be_within(most) & at_most(low, uint8_t(most)));
  }
};

// These two stop once every lane is above `most`. The first takes two rows at a time.
inline WideSum weigh_by_comparing(const CacheLine* lines, const uint32_t* rows,
                                  const uint16_t* weights, uint32_t count, int lane, WideSum sum,
                                  uint32_t most) {
  Vec row[2 * MAX_COMPARED];
  row[0] = load(lines[rows[0]].bytes + lane);
  for (uint32_t i = 1; i < count; i += 2) {
    const bool pair = i + 1 < count;
    const Vec a = load(lines[rows[i]].bytes + lane), b = load(lines[rows[i + pair]].bytes + lane);
    Vec a_differs = splat(255), b_differs = a ^ b;
    for (uint32_t j = 0; j < i; j++)
      a_differs = least(a_differs, a ^ row[j]), b_differs = least(b_differs, b ^ row[j]);
    row[i] = a, row[i + 1] = b;
    sum.add(is_zero(a_differs), weights[i]);
    if (pair) sum.add(is_zero(b_differs), weights[i + 1]);
    if (!sum.may_be_within(most)) break;
  }
  return sum;
}

// Of the rows whose values are in the N pages from `first` on.
template <int N>
KEYPEG_FLATTEN WideSum weigh_by_marking(const CacheLine* lines, const uint32_t* rows,
                                        const uint16_t* weights, uint32_t count, int lane,
                                        int first, WideSum sum, uint32_t most) {
  Vec seen[2 * N] = {};
  for (uint32_t i = 0; i < count; i++) {
    const ValueBits value(load(lines[rows[i]].bytes + lane));
    Vec under{}, over{};  // The bits so far of its own page.
    repeat<N>(N, [&](int k) {
      const Vec here = value.is_in(first + k);
      under = under | (seen[2 * k] & here), over = over | (seen[2 * k + 1] & here);
      seen[2 * k] = seen[2 * k] | (value.under & here);
      seen[2 * k + 1] = seen[2 * k + 1] | (value.over & here);
    });
    sum.add(~is_zero((under & value.under) | (over & value.over)), weights[i]);
    if (i % 4 == 3 && !sum.may_be_within(most)) break;
  }
  return sum;
}

inline uint64_t weigh_repeats(const CacheLine* lines, const uint32_t* rows, const uint16_t* weights,
                              uint32_t count, int values, uint32_t start, uint32_t limit,
                              size_t ahead, CacheLine* sums) {
  if (start >= limit) return 0;
  if (ahead)
    for (uint32_t i = 0; i < count; i++) KEYPEG_PREFETCH(lines + ahead + rows[i]);
  const bool comparing = count < 2 * MAX_COMPARED && count <= 14 + uint32_t(values) / 3;
  uint64_t below = 0;
  for (int lane = 0; lane < LINE_LANES; lane += WIDTH) {
    WideSum sum{splat(uint8_t(start)), splat(uint8_t(start >> 8))};
    if (comparing)
      sum = weigh_by_comparing(lines, rows, weights, count, lane, sum, limit - 1);
    else
      for_pages(values, [&](auto pages, int first) {
        sum = weigh_by_marking<decltype(pages)::MOST>(lines, rows, weights, count, lane, first, sum,
                                                      limit - 1);
      });
    store(sums->bytes + lane, sum.high);
    below |= sum.within(limit - 1) << lane;
  }
  return below;
}

}  // namespace keypeg::KEYPEG_KERNEL
