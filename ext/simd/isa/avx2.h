// The vector vocabulary on AVX2; portable.h says what each word means.
#pragma once

#include <immintrin.h>

namespace keypeg::KEYPEG_KERNEL {

constexpr int WIDTH = 32, UNROLLED_PEGS = 8;

struct Vec {
  __m256i v;
};

inline Vec load(const uint8_t* from) {
  return {_mm256_loadu_si256(reinterpret_cast<const __m256i*>(from))};
}
inline void store(uint8_t* to, Vec a) { _mm256_storeu_si256(reinterpret_cast<__m256i*>(to), a.v); }
inline Vec splat(uint8_t byte) { return {_mm256_set1_epi8(char(byte))}; }

inline Vec operator&(Vec a, Vec b) { return {_mm256_and_si256(a.v, b.v)}; }
inline Vec operator|(Vec a, Vec b) { return {_mm256_or_si256(a.v, b.v)}; }
inline Vec operator^(Vec a, Vec b) { return {_mm256_xor_si256(a.v, b.v)}; }
template <int N> Vec shift_up(Vec a) { return {_mm256_slli_epi64(a.v, N)}; }
template <int N> Vec shift_down(Vec a) { return {_mm256_srli_epi64(a.v, N)}; }
inline bool any(Vec a) { return !_mm256_testz_si256(a.v, a.v); }

inline Vec operator+(Vec a, Vec b) { return {_mm256_add_epi8(a.v, b.v)}; }
inline Vec least(Vec a, Vec b) { return {_mm256_min_epu8(a.v, b.v)}; }
inline Vec greatest(Vec a, Vec b) { return {_mm256_max_epu8(a.v, b.v)}; }
inline Vec equal(Vec a, Vec b) { return {_mm256_cmpeq_epi8(a.v, b.v)}; }
inline Vec saturating_subtract(Vec a, Vec b) { return {_mm256_subs_epu8(a.v, b.v)}; }
inline Vec saturating_add(Vec a, Vec b) { return {_mm256_adds_epu8(a.v, b.v)}; }

inline Vec lookup(const uint8_t* table, Vec index) {
  const __m128i entries = _mm_loadu_si128(reinterpret_cast<const __m128i*>(table));
  return {_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(entries), index.v)};
}

inline Vec popcount(Vec a) {
  static constexpr uint8_t ONES[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
  return lookup(ONES, a & splat(15)) + lookup(ONES, shift_down<4>(a) & splat(15));
}

inline uint32_t sum_of_bytes(Vec a) {
  const __m256i four = _mm256_sad_epu8(a.v, _mm256_setzero_si256());
  const __m128i two =
      _mm_add_epi64(_mm256_castsi256_si128(four), _mm256_extracti128_si256(four, 1));
  return uint32_t(_mm_cvtsi128_si32(_mm_add_epi64(two, _mm_unpackhi_epi64(two, two))));
}

inline uint64_t at_most(Vec a, uint8_t limit) {
  return uint32_t(_mm256_movemask_epi8(equal(least(a, splat(limit)), a).v));
}

}  // namespace keypeg::KEYPEG_KERNEL
