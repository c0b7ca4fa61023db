// The guesses that cut a few candidates in just two, found without counting every part.
#pragma once

#include "replies.h"
#include "separating.h"

namespace keypeg::KEYPEG_KERNEL {

// One part is that of the first candidate, and the other that of the first one to differ from it.
template <bool COMMON, int K>
KEYPEG_FLATTEN void find_two_parts(const CodeArray& codes, const uint8_t* block,
                                   const uint32_t* candidates, uint32_t count, int* first) {
  constexpr int PLANES = PegCount<Vec, K>::PLANES, TOLD = COMMON ? 2 * PLANES : PLANES;
  constexpr int SIZE_PLANES = bit_length(MAX_HALVED);
  const auto tell = [&](uint32_t candidate, Vec* told) {
    const auto bulls = bulls_of<K>(codes, block, candidate);
    repeat<PLANES>(PLANES, [&](int b) { told[b] = bulls.plane[b]; });
    if constexpr (COMMON) {
      const auto common = common_of<K>(codes, block, candidate);
      repeat<PLANES>(PLANES, [&](int b) { told[PLANES + b] = common.plane[b]; });
    }
  };
  Vec one[TOLD], other[TOLD] = {}, told[TOLD], size[SIZE_PLANES] = {}, has_other{}, has_third{};
  tell(candidates[0], one);
  for (uint32_t i = 1; i < count; i++) {
    Vec not_one{}, not_other{};
    tell(candidates[i], told);
    repeat<TOLD>(TOLD, [&](int b) { not_one = not_one | (told[b] ^ one[b]); });
    repeat<TOLD>(TOLD, [&](int b) {
      other[b] = other[b] | (told[b] & not_one & ~has_other);
      not_other = not_other | (told[b] ^ other[b]);
    });
    has_other = has_other | not_one, has_third = has_third | (not_one & not_other);
    Vec carry = not_one;
    repeat<SIZE_PLANES>(SIZE_PLANES, [&](int b) { carry = full_add(size[b], carry, Vec{}); });
  }
  const auto with_size = [&](uint32_t wanted) {
    Vec lanes = ~has_third;
    repeat<SIZE_PLANES>(SIZE_PLANES,
                        [&](int b) { lanes = lanes & (wanted >> b & 1 ? size[b] : ~size[b]); });
    return lanes;
  };
  for (uint32_t smaller = 1; 2 * smaller <= count; smaller++) {
    if (first[smaller] >= 0) continue;
    const Vec lanes = with_size(smaller) | with_size(count - smaller);
    if (any(lanes)) first[smaller] = first_lane(lanes);
  }
}

}  // namespace keypeg::KEYPEG_KERNEL
