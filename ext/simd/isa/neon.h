// The vector vocabulary on 64-bit Arm; portable.h says what each word means.
#pragma once

#include <arm_neon.h>

namespace keypeg::KEYPEG_KERNEL {

constexpr int WIDTH = 16, UNROLLED_PEGS = 8;

struct Vec {
  uint8x16_t v;
};

inline Vec load(const uint8_t* from) { return {vld1q_u8(from)}; }
inline void store(uint8_t* to, Vec a) { vst1q_u8(to, a.v); }
inline Vec splat(uint8_t byte) { return {vdupq_n_u8(byte)}; }

inline Vec operator&(Vec a, Vec b) { return {vandq_u8(a.v, b.v)}; }
inline Vec operator|(Vec a, Vec b) { return {vorrq_u8(a.v, b.v)}; }
inline Vec operator^(Vec a, Vec b) { return {veorq_u8(a.v, b.v)}; }
template <int N> Vec shift_up(Vec a) { return {vshlq_n_u8(a.v, N)}; }
template <int N> Vec shift_down(Vec a) { return {vshrq_n_u8(a.v, N)}; }
inline bool any(Vec a) { return vmaxvq_u32(vreinterpretq_u32_u8(a.v)) != 0; }

inline Vec operator+(Vec a, Vec b) { return {vaddq_u8(a.v, b.v)}; }
inline Vec least(Vec a, Vec b) { return {vminq_u8(a.v, b.v)}; }
inline Vec greatest(Vec a, Vec b) { return {vmaxq_u8(a.v, b.v)}; }
inline Vec equal(Vec a, Vec b) { return {vceqq_u8(a.v, b.v)}; }
inline Vec saturating_subtract(Vec a, Vec b) { return {vqsubq_u8(a.v, b.v)}; }
inline Vec saturating_add(Vec a, Vec b) { return {vqaddq_u8(a.v, b.v)}; }

inline Vec lookup(const uint8_t* table, Vec index) {
  return {vqtbl1q_u8(vld1q_u8(table), index.v)};
}
inline Vec popcount(Vec a) { return {vcntq_u8(a.v)}; }
inline uint32_t sum_of_bytes(Vec a) { return vaddlvq_u8(a.v); }

inline uint64_t at_most(Vec a, uint8_t limit) {
  static constexpr uint8_t BIT[16] = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
  const uint8x16_t bits = vandq_u8(vcleq_u8(a.v, vdupq_n_u8(limit)), vld1q_u8(BIT));
  return vaddv_u8(vget_low_u8(bits)) | uint64_t(vaddv_u8(vget_high_u8(bits))) << 8;
}

}  // namespace keypeg::KEYPEG_KERNEL
