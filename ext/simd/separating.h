// The first guess that tells a few candidates all apart, found without counting its parts.
#pragma once

#include "replies.h"

namespace keypeg::KEYPEG_KERNEL {

// Of bit lanes, some of which are set.
inline int first_lane(Vec lanes) {
  uint64_t words[WIDTH / 8];
  store(reinterpret_cast<uint8_t*>(words), lanes);
  int word = 0;
  while (!words[word]) word++;
  return 64 * word + lowest_one(words[word]);
}

// Two candidates are told apart in the lanes where one of the counts that the rule tells differs.
template <bool BULLS, bool COMMON, int K>
KEYPEG_FLATTEN int64_t first_separating(const CodeArray& codes, const uint8_t* block,
                                        size_t block_count, const uint32_t* candidates,
                                        uint32_t count) {
  constexpr int PLANES = PegCount<Vec, K>::PLANES, TOLD = BULLS && COMMON ? 2 * PLANES : PLANES;
  for (size_t index = 0; index < block_count; index++, block += block_vectors(codes) * WIDTH) {
    Vec told[MAX_SEPARATED][TOLD], apart = ~Vec{};
    for (uint32_t i = 0; i < count && any(apart); i++) {
      if constexpr (BULLS) {
        const auto bulls = bulls_of<K>(codes, block, candidates[i]);
        repeat<PLANES>(PLANES, [&](int b) { told[i][b] = bulls.plane[b]; });
      }
      if constexpr (COMMON) {
        const auto common = common_of<K>(codes, block, candidates[i]);
        repeat<PLANES>(PLANES, [&](int b) { told[i][TOLD - PLANES + b] = common.plane[b]; });
      }
      for (uint32_t j = 0; j < i; j++) {
        Vec differ{};
        repeat<TOLD>(TOLD, [&](int b) { differ = differ | (told[i][b] ^ told[j][b]); });
        apart = apart & differ;
      }
    }
    if (any(apart)) return int64_t(index * 8 * WIDTH) + first_lane(apart);
  }
  return -1;
}

}  // namespace keypeg::KEYPEG_KERNEL
