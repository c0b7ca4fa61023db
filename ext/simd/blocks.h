// Guesses in bit lanes: the part sizes of a whole block, for every rule, word list and number of
// symbols. A size is bit-sliced while it is counted, and turned into bytes only to be read.
#pragma once

#include "replies.h"
#include "sizes.h"

namespace keypeg::KEYPEG_KERNEL {

template <int K>
KEYPEG_FLATTEN void fill_block(const CodeArray& codes, uint8_t* block, const uint32_t* guesses,
                               uint32_t count) {
  const int pegs = pegs_of<K>(codes);
  const size_t peg_bytes = size_t(codes.symbols) * WIDTH;
  const uint16_t* features = codes.features;
  memset(block, 0, block_vectors(codes) * WIDTH);
  for (uint32_t lane = 0; lane < count; lane++) {
    const uint16_t* feature = features + size_t(guesses[lane]) * 2 * pegs;
    uint8_t *byte = block + lane / 8, bit = uint8_t(1 << lane % 8);
    repeat<K, EXACT<K>>(pegs, [&](int i) {
      byte[i * peg_bytes + size_t(feature[i]) * WIDTH] |= bit;
      byte[pegs * peg_bytes + size_t(feature[pegs + i]) * WIDTH] |= bit;
    });
  }
}

// Candidates are counted in batches, whose own sums fill 4 or 3 planes.
constexpr int SMALL_BATCH = 7;

// Enough for `count`, and for a batch.
inline int planes_for(uint32_t count) { return bit_length(count | MATCH_BATCH); }

// Adds the candidates of one batch, given by their matches, to size[reply][plane].
template <class Rule, int BATCH>
KEYPEG_FLATTEN void add_batch(int pegs, const Vec* matches, int planes, Vec* size) {
  const size_t stride = matches_size(pegs);
  each_reply<Rule>(pegs, [&](int reply, auto lanes) {
    const Count<Vec, BATCH> part(BATCH, [&](int i) { return lanes(matches + i * stride); });
    Vec *sum = size + reply * planes, carry{};
    repeat<4>(part.PLANES, [&](int b) { carry = full_add(sum[b], part.plane[b], carry); });
    for (int b = part.PLANES; b < planes; b++) carry = full_add(sum[b], carry, Vec{});
  });
}

// Sets size[reply][plane] to each lane's parts of the candidates. What follows it is scratch.
template <class Rule>
KEYPEG_ONCE void count_parts(const CodeArray& codes, const uint8_t* block,
                             const uint32_t* candidates, uint32_t count, Vec* size) {
  const int planes = planes_for(count), stride = matches_size(codes.pegs);
  const auto match =
      for_pegs(codes.pegs, [](auto pegs) { return match_codes<decltype(pegs)::MOST>; });
  Vec* matches = size + Rule::replies(codes.pegs) * planes;
  for (Vec* plane = size; plane < matches; plane++) *plane = Vec{};
  for (uint32_t done = 0; done < count; done += MATCH_BATCH) {
    const int some = count - done < MATCH_BATCH ? count - done : MATCH_BATCH;
    const int batch = some > SMALL_BATCH ? MATCH_BATCH : SMALL_BATCH;
    match(codes, block, candidates + done, some, NEEDS_COMMON<Rule>, matches);
    for (int i = some * stride; i < batch * stride; i++) matches[i] = Vec{};  // These get no reply.
    (batch == SMALL_BATCH ? add_batch<Rule, SMALL_BATCH>
                          : add_batch<Rule, MATCH_BATCH>)(codes.pegs, matches, planes, size);
  }
}

// One step of an 8 by 8 transpose: exchanges the squares of side STEP that are off the diagonal.
template <int STEP> void swap_squares(Vec* row, uint8_t mask) {
  repeat<8>(8, [&](int i) {
    if (i & STEP) return;
    const Vec differ = (shift_down<STEP>(row[i]) ^ row[i + STEP]) & splat(mask);
    row[i + STEP] = row[i + STEP] ^ differ;
    row[i] = row[i] ^ shift_up<STEP>(differ);
  });
}

// Turns up to 8 planes into bytes: byte i of bytes[j] is the number in lane 8 * i + j.
inline void to_bytes(const Vec* plane, int planes, Vec* bytes) {
  repeat<8>(8, [&](int b) { bytes[b] = b < planes ? plane[b] : Vec{}; });
  swap_squares<1>(bytes, 0x55), swap_squares<2>(bytes, 0x33), swap_squares<4>(bytes, 0x0F);
}

template <class Rule>
void count_block(const CodeArray& codes, const uint8_t* block, const uint32_t* candidates,
                 uint32_t count, uint32_t* sizes, uint8_t* scratch) {
  Vec *size = reinterpret_cast<Vec*>(scratch), bytes[8];
  for (uint32_t done = 0; done < count; done += BYTE_MAX) {
    const uint32_t some = count - done < BYTE_MAX ? count - done : BYTE_MAX;
    const int planes = planes_for(some);
    count_parts<Rule>(codes, block, candidates + done, some, size);
    for (int reply = 0; reply < codes.replies; reply++) {
      to_bytes(size + reply * planes, planes, bytes);
      for (int j = 0; j < 8; j++) add(sizes + (j * codes.replies + reply) * WIDTH, bytes[j]);
    }
  }
}

// The pages of wide penalties that these sizes reach.
inline uint32_t pages_for(const Vec* plane, int planes, const Penalties& penalties) {
  if (!penalties.pages) return 0;
  while (planes > 4 && !any(plane[planes - 1])) planes--;
  const uint32_t pages = 1u << (planes - 4);
  return pages < penalties.pages ? pages : penalties.pages;
}

template <class Rule>
void filter_block(const CodeArray& codes, const uint8_t* block, const uint32_t* candidates,
                  uint32_t count, const Penalties& penalties, int limit, uint64_t* passed,
                  uint32_t* sizes, uint8_t* scratch) {
  const int replies = codes.replies, planes = planes_for(count);
  Vec *size = reinterpret_cast<Vec*>(scratch), sum[8] = {}, bytes[8];
  count_parts<Rule>(codes, block, candidates, count, size);
  // The bytes take the place of the planes, and more room. So the last reply goes first.
  for (int reply = replies; reply--;) {
    const uint32_t pages = pages_for(size + reply * planes, planes, penalties);
    to_bytes(size + reply * planes, planes, bytes);
    repeat<8>(8, [&](int j) { size[reply * 8 + j] = bytes[j]; });
    const auto add_up = [&](auto penalty) {
      repeat<8>(8, [&](int j) { sum[j] = saturating_add(sum[j], penalty(bytes[j])); });
    };
    if (pages)
      add_up([&](Vec part) { return wide_penalty_of(penalties.wide, pages, part); });
    else
      add_up([&](Vec part) { return penalty_of(penalties, part); });
  }
  for (int j = 0; j < 8; j++) {
    passed[j] = at_most(sum[j], uint8_t(limit));
    for (int reply = 0; passed[j] && reply < replies; reply++)
      assign(sizes + (j * replies + reply) * WIDTH, size[reply * 8 + j]);
  }
}

}  // namespace keypeg::KEYPEG_KERNEL
