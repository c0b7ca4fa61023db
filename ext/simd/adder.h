// Bit-sliced counting: plane b holds bit b of a separate number in every bit position.
#pragma once

#include "bits.h"

#if defined(_MSC_VER)
#define KEYPEG_UNROLL
#define KEYPEG_FLATTEN
#define KEYPEG_PREFETCH(address) void(address)
#define KEYPEG_ONCE __declspec(noinline)
#else
#define KEYPEG_UNROLL _Pragma("GCC unroll 64")
#define KEYPEG_PREFETCH(address) __builtin_prefetch(address)
#define KEYPEG_FLATTEN __attribute__((flatten))
#define KEYPEG_ONCE __attribute__((noinline))  // Too large to copy into each caller.
#endif

namespace keypeg::KEYPEG_KERNEL {

// Loops are templates on K, the most pegs that they serve. Small ones serve exactly K, and unroll.
template <int K> constexpr bool EXACT = K <= UNROLLED_PEGS;
template <int K> int pegs_of(const CodeArray& codes) { return EXACT<K> ? K : codes.pegs; }

template <int K> struct Pegs { static constexpr int MOST = K; };

// Returns f(Pegs<K>), for the K that serves this many pegs. Each K is a copy of every loop to
// compile, so those that do not unroll are few.
template <int K = EXACT<2> ? 2 : 8, class F> auto for_pegs(int pegs, F f) {
  constexpr int NEXT = EXACT<K + 1> ? K + 1 : K < 15 ? 15 : MAX_PEGS;
  if constexpr (K < MAX_PEGS)
    if (EXACT<K> ? pegs != K : pegs > K) return for_pegs<NEXT>(pegs, f);
  return f(Pegs<K>{});
}

// Calls f(0) ... f(count - 1), where count is at most MOST.
template <int MOST, bool UNROLLED = true, class F> void repeat(int count, F f) {
  if constexpr (UNROLLED) {
    KEYPEG_UNROLL
    for (int i = 0; i < MOST; i++)
      if (i < count) f(i);
  } else {
    for (int i = 0; i < count; i++) f(i);
  }
}

inline Vec operator~(Vec a) { return a ^ splat(255); }

// Adds a and b to sum, and returns the carry.
template <class Bits> Bits full_add(Bits& sum, Bits a, Bits b) {
  const Bits half = a ^ b, carry = (a & b) | (half & sum);
  sum = sum ^ half;
  return carry;
}

// Adds up N inputs of one bit, where the sum fits in PLANES planes.
template <int N, int PLANES, class Bits> void add_bits(const Bits* in, Bits* plane) {
  Bits sum = in[0];
  if constexpr (PLANES == 1) {
    repeat<N>(N, [&](int i) { sum = sum | in[i]; });
  } else {
    Bits carries[N / 2];
    repeat<N>((N - 1) / 2,
              [&](int i) { carries[i] = full_add(sum, in[2 * i + 1], in[2 * i + 2]); });
    if constexpr (N % 2 == 0) carries[N / 2 - 1] = full_add(sum, in[N - 1], Bits{});
    add_bits<N / 2, PLANES - 1>(carries, plane + 1);
  }
  *plane = sum;
}

// How many of up to N inputs are set. Where more than TOP are, the answer means nothing.
template <class Bits, int N, int TOP = N, bool LOOPED = false> struct Count {
  static constexpr int PLANES = bit_length(TOP);
  Bits plane[PLANES];

  template <class Input> Count(int inputs, Input input) {
    if constexpr (LOOPED) {
      repeat<PLANES>(PLANES, [&](int b) { plane[b] = Bits{}; });
      if (inputs % 2) plane[0] = input(inputs - 1);
      for (int i = 1; i < inputs; i += 2) {
        Bits carry = full_add(plane[0], input(i - 1), input(i));
        repeat<PLANES>(PLANES - 1, [&](int b) { carry = full_add(plane[b + 1], carry, Bits{}); });
      }
    } else {
      Bits in[N];
      repeat<N>(N, [&](int i) { in[i] = i < inputs ? input(i) : Bits{}; });
      add_bits<N, PLANES>(in, plane);
    }
  }

  Bits is(int value) const {
    Bits match = ~Bits{};
    repeat<PLANES>(PLANES, [&](int b) {
      if (value >> b & 1)
        match = match & plane[b];
      else if ((value | 1 << b) <= TOP)
        match = match & ~plane[b];
    });
    return match;
  }
};

// With an input for each peg. Past 8, a tree of adders is much code, and mostly adds zeros.
template <class Bits, int K, int TOP = K> using PegCount = Count<Bits, K, TOP, (K > 8)>;

}  // namespace keypeg::KEYPEG_KERNEL
