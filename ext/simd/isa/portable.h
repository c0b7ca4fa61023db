// The vector vocabulary in plain C++. Each instruction set's header defines these same names.
#pragma once

#include <string.h>

namespace keypeg::KEYPEG_KERNEL {

constexpr int WIDTH = 16;         // Bytes in a vector.
constexpr int UNROLLED_PEGS = 0;  // The most pegs that get unrolled loops of their own.

struct Vec {
  uint64_t word[2];
};

template <class F> inline Vec by_word(Vec a, Vec b, F f) {
  return {{f(a.word[0], b.word[0]), f(a.word[1], b.word[1])}};
}

inline Vec load(const uint8_t* from) {
  Vec out;
  memcpy(&out, from, WIDTH);
  return out;
}
inline void store(uint8_t* to, Vec a) { memcpy(to, &a, WIDTH); }

template <class F> inline Vec by_byte(Vec a, Vec b, F f) {
  uint8_t x[WIDTH], y[WIDTH];
  store(x, a), store(y, b);
  for (int i = 0; i < WIDTH; i++) x[i] = uint8_t(f(x[i], y[i]));
  return load(x);
}

inline Vec splat(uint8_t byte) {
  return {{byte * 0x0101010101010101ull, byte * 0x0101010101010101ull}};
}

// Bit operations. A shift may move bits between the bytes of a 64-bit word.
inline Vec operator&(Vec a, Vec b) {
  return by_word(a, b, [](uint64_t x, uint64_t y) { return x & y; });
}
inline Vec operator|(Vec a, Vec b) {
  return by_word(a, b, [](uint64_t x, uint64_t y) { return x | y; });
}
inline Vec operator^(Vec a, Vec b) {
  return by_word(a, b, [](uint64_t x, uint64_t y) { return x ^ y; });
}
template <int N> Vec shift_up(Vec a) { return {{a.word[0] << N, a.word[1] << N}}; }
template <int N> Vec shift_down(Vec a) { return {{a.word[0] >> N, a.word[1] >> N}}; }
inline bool any(Vec a) { return (a.word[0] | a.word[1]) != 0; }

// Arithmetic on unsigned bytes.
inline Vec operator+(Vec a, Vec b) {
  return by_byte(a, b, [](uint8_t x, uint8_t y) { return x + y; });
}
inline Vec least(Vec a, Vec b) {
  return by_byte(a, b, [](uint8_t x, uint8_t y) { return x < y ? x : y; });
}
inline Vec greatest(Vec a, Vec b) {
  return by_byte(a, b, [](uint8_t x, uint8_t y) { return x > y ? x : y; });
}
inline Vec equal(Vec a, Vec b) {
  return by_byte(a, b, [](uint8_t x, uint8_t y) { return x == y ? 255 : 0; });
}
inline Vec saturating_subtract(Vec a, Vec b) {
  return by_byte(a, least(a, b), [](uint8_t x, uint8_t y) { return x - y; });
}
inline Vec saturating_add(Vec a, Vec b) { return a + least(b, a ^ splat(255)); }

inline Vec popcount(Vec a) {
  return by_word(a, a, [](uint64_t x, uint64_t) {
    x -= x >> 1 & 0x5555555555555555;
    x = (x & 0x3333333333333333) + (x >> 2 & 0x3333333333333333);
    return (x + (x >> 4)) & 0x0F0F0F0F0F0F0F0F;
  });
}

inline uint32_t sum_of_bytes(Vec a) {
  constexpr uint64_t EVEN = 0x00FF00FF00FF00FF;
  uint64_t sums = 0;
  for (uint64_t word : a.word) sums += (word & EVEN) + (word >> 8 & EVEN);
  return uint32_t(sums * 0x0001000100010001 >> 48);
}

// table[index] in each byte, for indices below 16.
inline Vec lookup(const uint8_t* table, Vec index) {
  return by_word(index, index, [table](uint64_t x, uint64_t) {
    uint64_t out = 0;
    for (int shift = 0; shift < 64; shift += 8) out |= uint64_t(table[x >> shift & 15]) << shift;
    return out;
  });
}

// Bit i tells that byte i is at most the limit.
inline uint64_t at_most(Vec a, uint8_t limit) {
  uint8_t x[WIDTH];
  store(x, a);
  uint64_t lanes = 0;
  for (int i = 0; i < WIDTH; i++) lanes |= uint64_t(x[i] <= limit) << i;
  return lanes;
}

}  // namespace keypeg::KEYPEG_KERNEL
