// The vector vocabulary on AVX-512; portable.h says what each word means.
#pragma once

// GCC 12 warns of the undefined vectors in its own header, at each of hundreds of uses.
#if __GNUC__ == 12
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wuninitialized"
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <immintrin.h>
#if __GNUC__ == 12
#pragma GCC diagnostic pop
#endif

namespace keypeg::KEYPEG_KERNEL {

constexpr int WIDTH = 64, UNROLLED_PEGS = 8;

struct Vec {
  __m512i v;
};

inline Vec load(const uint8_t* from) { return {_mm512_loadu_si512(from)}; }
inline void store(uint8_t* to, Vec a) { _mm512_storeu_si512(to, a.v); }
inline Vec splat(uint8_t byte) { return {_mm512_set1_epi8(char(byte))}; }

inline Vec operator&(Vec a, Vec b) { return {_mm512_and_si512(a.v, b.v)}; }
inline Vec operator|(Vec a, Vec b) { return {_mm512_or_si512(a.v, b.v)}; }
inline Vec operator^(Vec a, Vec b) { return {_mm512_xor_si512(a.v, b.v)}; }
template <int N> Vec shift_up(Vec a) { return {_mm512_slli_epi64(a.v, N)}; }
template <int N> Vec shift_down(Vec a) { return {_mm512_srli_epi64(a.v, N)}; }
inline bool any(Vec a) { return _mm512_test_epi64_mask(a.v, a.v) != 0; }

inline Vec operator+(Vec a, Vec b) { return {_mm512_add_epi8(a.v, b.v)}; }
inline Vec least(Vec a, Vec b) { return {_mm512_min_epu8(a.v, b.v)}; }
inline Vec greatest(Vec a, Vec b) { return {_mm512_max_epu8(a.v, b.v)}; }
inline Vec equal(Vec a, Vec b) { return {_mm512_movm_epi8(_mm512_cmpeq_epi8_mask(a.v, b.v))}; }
inline Vec saturating_subtract(Vec a, Vec b) { return {_mm512_subs_epu8(a.v, b.v)}; }
inline Vec saturating_add(Vec a, Vec b) { return {_mm512_adds_epu8(a.v, b.v)}; }

inline Vec lookup(const uint8_t* table, Vec index) {
  const __m128i entries = _mm_loadu_si128(reinterpret_cast<const __m128i*>(table));
  return {_mm512_shuffle_epi8(_mm512_broadcast_i32x4(entries), index.v)};
}

#if defined(KEYPEG_BASE)  // Only avx512popcnt permutes bytes across a whole vector.
#define KEYPEG_LOOKUP_PAGES
inline Vec lookup_pages(const uint8_t* table, int pages, Vec index) {
  if (pages <= 4) return {_mm512_permutexvar_epi8(index.v, load(table).v)};
  return {_mm512_permutex2var_epi8(load(table).v, index.v, load(table + 64).v)};
}
#endif

inline Vec popcount(Vec a) {
#if defined(KEYPEG_BASE)  // Only avx512popcnt has one.
  return {_mm512_popcnt_epi8(a.v)};
#else
  static constexpr uint8_t ONES[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
  return lookup(ONES, a & splat(15)) + lookup(ONES, shift_down<4>(a) & splat(15));
#endif
}

inline uint32_t sum_of_bytes(Vec a) {
  return uint32_t(_mm512_reduce_add_epi64(_mm512_sad_epu8(a.v, _mm512_setzero_si512())));
}

inline uint64_t at_most(Vec a, uint8_t limit) {
  return _mm512_cmple_epu8_mask(a.v, splat(limit).v);
}

}  // namespace keypeg::KEYPEG_KERNEL
