// Bit counts of one word. Static, so that each kernel keeps a copy for its own instruction set.
#pragma once

#include <stdint.h>

#if defined(_MSC_VER)
#include <intrin.h>
#endif

namespace keypeg {

static inline int count_ones(uint64_t x) {
#if defined(_MSC_VER) && defined(_M_X64) && defined(__AVX2__)
  return int(__popcnt64(x));
#elif defined(__GNUC__) && (defined(__POPCNT__) || !defined(__x86_64__))
  return __builtin_popcountll(x);
#else
  x -= x >> 1 & 0x5555555555555555;
  x = (x & 0x3333333333333333) + (x >> 2 & 0x3333333333333333);
  return int(((x + (x >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56);
#endif
}

// The position of the lowest one; x must not be zero.
static inline int lowest_one(uint64_t x) {
#if defined(_MSC_VER) && defined(_WIN64)
  unsigned long position;
  _BitScanForward64(&position, x);
  return int(position);
#elif defined(_MSC_VER)
  return count_ones(~x & (x - 1));
#else
  return __builtin_ctzll(x);
#endif
}

static constexpr int bit_length(uint64_t x) {
  int length = 0;
  for (; x; x >>= 1) length++;
  return length;
}

}  // namespace keypeg
