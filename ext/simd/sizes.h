// Part sizes in byte lanes: their penalties, and the way to and from 32-bit lanes.
#pragma once

#include <string.h>

namespace keypeg::KEYPEG_KERNEL {

constexpr uint32_t BYTE_MAX = 255;

inline uint32_t penalty_of(const Penalties& penalties, uint32_t size) {
  const uint32_t over = size > penalties.offset ? size - penalties.offset : 0;
  return penalties.of[over < 15 ? over : 15];
}

inline Vec penalty_of(const Penalties& penalties, Vec size) {
  const Vec offset = splat(uint8_t(penalties.offset < BYTE_MAX ? penalties.offset : BYTE_MAX));
  return lookup(penalties.of, least(saturating_subtract(size, offset), splat(15)));
}

// For indices below 16 * pages; others get none.
inline Vec wide_penalty_of(const uint8_t* wide, uint32_t pages, Vec index) {
  const Vec low = index & splat(15), high = shift_down<4>(index) & splat(15);
  Vec penalty{};
  for (uint32_t page = 0; page < pages; page++)
    penalty = penalty | (lookup(wide + 16 * page, low) & equal(high, splat(uint8_t(page))));
  return penalty;
}

inline Vec penalty_of(const Penalties& penalties, const uint32_t* size) {
  const int offset = int(penalties.offset);
  uint8_t index[WIDTH];
  for (int lane = 0; lane < WIDTH; lane++) {
    const int over = int(size[lane]) - offset, above = over < 0 ? 0 : over;
    index[lane] = uint8_t(above > 15 ? 15 : above);
  }
  return lookup(penalties.of, load(index));
}

// A float's bits, read as a number, are nearly its log; a cubic in the mantissa mends the rest.
// Finite at zero.
inline float rough_log2(float x) {
  int32_t bits;
  memcpy(&bits, &x, sizeof bits);
  constexpr float UNIT = 0x1p-23f, A = 0.42286f * UNIT, B = -0.57925f * UNIT * UNIT,
                  C = 0.15639f * UNIT * UNIT * UNIT;
  const float m = float(bits & 0x7FFFFF);
  return (float(bits) * UNIT - 127) + m * (A + m * (B + m * C));
}

inline uint64_t least_largest(const uint32_t* sizes, uint64_t lanes, int replies) {
  uint32_t largest[WIDTH] = {}, least = ~uint32_t(0);
  for (int reply = 0; reply < replies; reply++, sizes += WIDTH)
    for (int lane = 0; lane < WIDTH; lane++)
      largest[lane] = sizes[lane] > largest[lane] ? sizes[lane] : largest[lane];
  for (uint64_t left = lanes; left; left &= left - 1)
    least = largest[lowest_one(left)] < least ? largest[lowest_one(left)] : least;
  uint8_t over[WIDTH];
  for (int lane = 0; lane < WIDTH; lane++) over[lane] = largest[lane] > least;
  return lanes & at_most(load(over), 0);
}

inline uint64_t within_cost(const uint32_t* sizes, uint64_t lanes, int replies, Curve curve,
                            float most) {
  if (curve == LARGEST) return least_largest(sizes, lanes, replies);
  float sum[WIDTH] = {};
  const auto add_up = [&](auto factor) {
    for (int reply = 0; reply < replies; reply++)
      for (int lane = 0; lane < WIDTH; lane++) {
        const float size = float(int32_t(sizes[reply * WIDTH + lane]));
        sum[lane] += size * factor(size);
      }
  };
  if (curve == N_LOG_N)
    add_up([](float size) { return rough_log2(size); });
  else
    add_up([](float size) { return size; });
  uint8_t over[WIDTH];
  for (int lane = 0; lane < WIDTH; lane++) over[lane] = sum[lane] > most;
  return lanes & at_most(load(over), 0);
}

inline uint64_t within_penalties(const uint32_t* sizes, uint64_t lanes, int replies,
                                 const Penalties& penalties, int limit) {
  const uint32_t shift = penalties.shift;
  Vec sum{};
  for (int reply = 0; lanes && reply < replies; reply++, sizes += WIDTH) {
    uint8_t bytes[WIDTH];
    for (int lane = 0; lane < WIDTH; lane++) bytes[lane] = uint8_t(wide_index(sizes[lane], shift));
    const Vec index = load(bytes);
    uint32_t pages = 1;
    while (pages < penalties.pages && lanes & ~at_most(index, uint8_t(16 * pages - 1))) pages *= 2;
    sum = saturating_add(sum, wide_penalty_of(penalties.wide, pages, index));
    lanes &= at_most(sum, uint8_t(limit));
  }
  return lanes;
}

inline void fill(uint32_t* size, uint32_t value) {
  for (int lane = 0; lane < WIDTH; lane++) size[lane] = value;
}

// Sets size[lane] to combine(size[lane], byte).
template <class F> void widen(uint32_t* size, Vec bytes, F combine) {
  uint8_t byte[WIDTH];
  store(byte, bytes);
  for (int lane = 0; lane < WIDTH; lane++) size[lane] = combine(size[lane], byte[lane]);
}

inline void assign(uint32_t* size, Vec bytes) {
  widen(size, bytes, [](uint32_t, uint32_t byte) { return byte; });
}

inline void add(uint32_t* size, Vec bytes) {
  widen(size, bytes, [](uint32_t old, uint32_t byte) { return old + byte; });
}

}  // namespace keypeg::KEYPEG_KERNEL
