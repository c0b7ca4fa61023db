// What a kernel offers to the Cython code. This header holds no vector types.
//
// A code of K pegs is a row of 2K features: its K symbols, then its K slots. A slot numbers the
// fact "symbol c occurs more than j times". Two codes share `bulls` of the first kind, peg by peg,
// and `common` of the second.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "bits.h"
#include "../rules.h"

namespace keypeg {

constexpr int MAX_WIDTH = 64;      // Bytes in the widest vector.
constexpr int TABLE_SYMBOLS = 16;  // Entries in one byte lookup.
constexpr int MAX_SEPARATED = 9;   // On more candidates, a search by groups is quicker.
constexpr int MAX_HALVED = 31;     // Of more, a cut in two is seldom the best.
constexpr int MATCH_BATCH = 15;    // Candidates that are added to the part sizes at once.

// The codes of a game, each known by its number.
struct CodeArray {
  int pegs, symbols, slots, replies;
  const uint16_t* features;  // A row for each guess of the game.

  // The same codes, as core/core.pxd draws them.
  const uint64_t* packed;  // [code][words], the peg words first.
  int peg_words, words;
  uint64_t top_bits, low_bits;  // The top bit of every field, and its other bits.
};

struct Key {
  uint64_t high, low;
};

// Storage for vectors.
struct alignas(MAX_WIDTH) CacheLine {
  uint8_t bytes[MAX_WIDTH];
};

static inline size_t lines_for(size_t bytes) { return (bytes + MAX_WIDTH - 1) / MAX_WIDTH; }

// A block holds 8 * width guesses, one bit each: a vector for each peg and symbol, then one for
// each slot. An empty lane matches nothing.
static inline size_t block_vectors(const CodeArray& codes) {
  return size_t(codes.pegs) * codes.symbols + codes.slots;
}

// A cheap test that rules most guesses out. A part of size n has the penalty
// of[clamp(n - offset, 0, 15)]; a guess passes if its penalties add up to a limit at most.
struct Penalties {
  uint32_t offset;
  uint8_t of[16];

  // If there are `pages` of 16, wide[wide_index(n, shift)] is a penalty too, which is no lower. A
  // loop may take either. On up to 255 candidates the shift is 0.
  uint32_t pages, shift;
  const uint8_t* wide;
};

constexpr int WIDE_PENALTIES = 256;

// Small sizes have an entry each, and larger ones share theirs.
static inline uint32_t wide_index(uint32_t size, uint32_t shift) {
  return size < 128 ? size : 128 + ((size - 128) >> shift);
}

// A finer test, for what penalties cannot tell: the largest part, wide penalties, or a sum over the
// parts in floats.
enum Curve { NO_CURVE, LARGEST, WIDE, N_TIMES_N, N_LOG_N };

// The candidates as bits, to be met by groups of guesses that share a multiset. The candidates
// that have t symbols in common with a group form its class t.
struct CandidateBits {
  uint32_t size, words;  // Candidates, and 64-bit words that hold one bit for each.
  uint8_t* at;           // [8 * words][pegs][16]: which 8 candidates have a symbol at a peg.
  uint64_t* has;         // [words][slots]: which 64 candidates have a slot.

  uint32_t runs;  // Neighbours of one multiset form a run. None is kept past 255 candidates.
  uint32_t run_first[256], run_size[256];  // One candidate of each, and how many it has.

  uint64_t* members;  // [pegs + 1][words]: each class.
  uint32_t member_count[MAX_PEGS + 1];
  int least[MAX_PEGS + 1];  // The least penalty of each class.

  int opened;  // Classes whose bytes are listed so far, in `order`.
  uint8_t order[MAX_PEGS];
  uint32_t listed[MAX_PEGS];
  uint32_t* bytes;  // [pegs][8 * words]: the bytes of `members` that are not zero.
};

// Peg p takes the symbol of peg source[p], under its new name.
struct Relabelling {
  uint8_t source[MAX_PEGS], name[TABLE_SYMBOLS];
};

// The candidates as the lanes of blocks. `scratch` has a vector for each block and peg.
struct CandidateBlocks {
  uint32_t size;
  const uint8_t* blocks;
  uint8_t* scratch;
  const Relabelling* symmetries;  // Some that keep the candidates.
  size_t symmetry_count;
};

// Some guesses of one group. The symbol at peg p is symbols[p * stride + lane].
struct GroupLanes {
  const uint16_t* slots;
  const uint8_t *symbols, *next;  // The second, of the group that will follow, is only prefetched.
  size_t stride, count;
};

static inline size_t scratch_vectors(const CodeArray& codes) {
  return 32 * codes.replies + MATCH_BATCH * (2 * codes.pegs + 2);
}

// For the exact search. A guess's branching is its number of parts, plus the bonus if it is a
// candidate. Its shortfall is the number of replies, plus the bonus, less its branching.
struct Branching {
  bool bonus, candidates_only;
};

constexpr int BRANCHING_PLANES = bit_length(MAX_REPLIES + 1), MAX_BREAKPOINTS = 6;
static inline int branching_planes(const CodeArray& codes) { return bit_length(codes.replies + 1); }

// A guess's sum is its shortfall, if there is a bonus, plus max(0, size - breakpoint) for each
// breakpoint and each part that does not win. It passes if that is below `limit`, and no such part
// is above `largest`.
struct BoundFilter {
  Branching branching;
  int breakpoints;
  uint32_t breakpoint[MAX_BREAKPOINTS];  // Ascending, and below the number of candidates.
  uint32_t largest;
  int64_t limit;
};

// Some lanes of a block: a word for each of its vectors.
using Chunk = uint32_t;
constexpr int CHUNK_LANES = 32;

// The pegs for which whole groups are bounded. With fewer, groups are too small to repay it; with
// more, the counts would crowd a thread's stack.
constexpr int LEAST_GROUPED = 4, MOST_GROUPED = 8;
constexpr int MOST_OWN = 63;  // Candidates, which are the lanes of one word.

// The vector loops, specialised for one rule and one number of pegs. A loop is null where the rule
// lacks the property that it needs.
struct Loops {
  // The reply of each code to a guess.
  void (*score)(const CodeArray&, uint32_t guess, const uint32_t* numbers, size_t count,
                uint16_t* replies);

  // Adds to counts[peg][symbol] the codes that have it there.
  void (*tally)(const CodeArray&, const uint32_t* numbers, size_t count, uint32_t* counts);

  // The sum of each code's weights[peg][symbol]; or of those and its weights[slot], which follow.
  void (*add_pegs)(const CodeArray&, const uint32_t* numbers, size_t count, const uint64_t* weights,
                   uint64_t* sums);
  void (*add_features)(const CodeArray&, const uint32_t* numbers, size_t count, const Key* weights,
                       Key* sums);

  // Writes the parts that each candidate makes of them all, at sizes[i / width][reply][i % width].
  // `scratch` is block_vectors(codes) zeros, before and after.
  void (*count_own)(const CodeArray&, const uint32_t* candidates, uint32_t count, uint64_t* scratch,
                    uint32_t* sizes);

  // Sets the bits of some candidates, from number `start` on, a multiple of 64, and
  // adds their runs.
  void (*fill_bits)(const CodeArray&, CandidateBits&, const uint32_t* candidates, size_t start,
                    size_t count);

  // For each class, penalties by its size: the penalty of cutting it into equal parts, which every
  // strategy likes best.
  void (*fit_penalties)(const CodeArray&, const Penalties&, Penalties* by_class);

  // Filters `width` groups by their class sizes, with penalties for each class. has[slot * stride +
  // lane] is 1 where a group has the slot. Returns the lanes that pass. Up to 255 candidates.
  uint64_t (*filter_groups)(const CodeArray&, const CandidateBits&, const uint8_t* has,
                            size_t stride, const Penalties* by_class, int limit);

  // Sorts the candidates into classes for the group with these slots, unless they are null. Sets
  // their least penalties by such equal parts, and returns the sum.
  int (*classify)(const CodeArray&, CandidateBits&, const uint16_t* slots, const Penalties&);

  // Filters `width` guesses of that group, whose symbol at peg p is symbols[p * stride + lane].
  // `slack` is the limit less that sum. Returns the lanes of `live` that pass; if any do,
  // sizes[reply][width] is filled.
  uint64_t (*filter_group)(const CodeArray&, CandidateBits&, const uint8_t* symbols, size_t stride,
                           const Penalties&, int slack, uint64_t live, uint32_t* sizes);

  // The first lane that has no part above `largest`, or the count of lanes. `largest` is from 1 to
  // the number of candidates, which is at most 255.
  size_t (*first_within)(const CodeArray&, CandidateBits&, const GroupLanes&, uint32_t largest);

  // The same for any number of candidates. If there is such a lane, sizes[reply] has its parts.
  size_t (*first_within_blocks)(const CodeArray&, const CandidateBlocks&, const GroupLanes&,
                                uint32_t largest, uint32_t* sizes);

  // Makes a block of these guesses.
  void (*fill_block)(const CodeArray&, uint8_t* block, const uint32_t* guesses, uint32_t count);

  // Adds the parts of a block's guesses on the candidates to sizes[lane % 8][reply][lane / 8].
  // `scratch` is aligned, and has scratch_vectors(codes) vectors.
  void (*count_block)(const CodeArray&, const uint8_t* block, const uint32_t* candidates,
                      uint32_t count, uint32_t* sizes, uint8_t* scratch);

  // The same for up to 255 candidates, from zero, and filtered: bit i of passed[j] tells that lane
  // 8 * i + j passes. sizes[j] is filled only where passed[j] is not zero.
  void (*filter_block)(const CodeArray&, const uint8_t* block, const uint32_t* candidates,
                       uint32_t count, const Penalties&, int limit, uint64_t* passed,
                       uint32_t* sizes, uint8_t* scratch);

  // Those of the lanes of sizes[reply][width] whose sum is at most `most`, or whose largest part
  // is the least. A log is off by under 0.0015.
  uint64_t (*within_cost)(const uint32_t* sizes, uint64_t lanes, int replies, Curve, float most);

  // Those that pass by their wide penalties.
  uint64_t (*within_penalties)(const uint32_t* sizes, uint64_t lanes, int replies, const Penalties&,
                               int limit);

  // The first lane of these blocks whose guess tells all the candidates apart, or -1. There are at
  // most MAX_SEPARATED candidates, and no lane that is one of them does so. The rule must
  // state which counts it tells.
  int64_t (*first_separating)(const CodeArray&, const uint8_t* blocks, size_t block_count,
                              const uint32_t* candidates, uint32_t count);

  // For each size of the smaller part whose `first` is -1, sets it to the block's first lane that
  // cuts up to MAX_HALVED candidates in two like that, if any does. The rule must tell bulls.
  void (*find_two_parts)(const CodeArray&, const uint8_t* block, const uint32_t* candidates,
                         uint32_t count, int* first);

  // The best branching in a block.
  int (*best_branching)(const CodeArray&, const uint8_t* block, const uint32_t* candidates,
                        uint32_t count, Branching);

  // Writes a vector of the lanes that are candidates, then branching_planes(codes) of their
  // shortfalls.
  void (*branch_block)(const CodeArray&, const uint8_t* block, const uint32_t* candidates,
                       uint32_t count, Branching, uint64_t* out);

  // Writes a vector of the lanes that pass. Returns the least sum that is too high, or -1.
  int64_t (*bound_block)(const CodeArray&, const uint8_t* block, const uint32_t* candidates,
                         uint32_t count, const BoundFilter&, uint64_t* passed, uint8_t* scratch);

  // The most parts that a guess makes if it is an anagram of one of `count` <= MOST_OWN candidates.
  int (*cap_own_groups)(const CodeArray&, const uint32_t* candidates, uint32_t count);

  // For blocks that have a group in each lane, and no pegs. Writes caps[plane][block]: the most
  // branching of a guess of each group, unless it is a candidate. Returns the most of any guess.
  // `scratch` has room for 2 * count + 2 numbers.
  int (*cap_groups)(const CodeArray&, const uint8_t* blocks, size_t block_count,
                    const uint32_t* candidates, uint32_t count, bool bonus, uint64_t* caps,
                    uint32_t* scratch);

  // `bound_block` for such a block, by a sum that no guess of the group falls below.
  int64_t (*bound_groups)(const CodeArray&, const uint8_t* block, const uint32_t* candidates,
                          uint32_t count, const BoundFilter&, uint64_t* passed, uint8_t* scratch);

  // Makes a block of as many chunks as fill it.
  void (*join_chunks)(const CodeArray&, const Chunk* const* chunks, Chunk* block);

  // With `count` candidates as the lanes of some blocks, writes the lanes of each reply to a guess
  // at parts[reply * stride], and their number at sizes[reply].
  void (*split)(const CodeArray&, const uint8_t* blocks, uint32_t count, uint32_t guess,
                uint64_t* parts, size_t stride, uint32_t* sizes);
};

// For the tabled rules, a line has a byte for each of so many guesses.
constexpr int LINE_LANES = MAX_WIDTH;
constexpr int PLANE_PEGS = 5;     // Whose marks fit a byte, as a number in base 3.
constexpr int MAX_MARKED = 20;    // Pegs, so that all their marks fit 32 bits.
constexpr int MAX_TABLED = 255;   // Different values in a lane, so that their count fits a byte.
constexpr int MAX_COMPARED = 64;  // Rows that are compared with each other.
constexpr int MAX_WEIGHT = 254 << 8;
constexpr int MAX_COUNTED = 15;  // Pegs, so that the match of two codes fits a byte.

// Some secrets by their letters: a symbol, with a bit for each peg at which a secret has it.
struct SecretLetters {
  int pegs;
  size_t letters, count;
  const uint32_t *symbol, *places;  // [letter], by symbol. Letter 0 is none.
  const uint32_t* of_secret;        // [count][pegs]: each of its letters once, and else 0.
  const uint8_t* replies;           // Under a rule of counts, that of each match; else null.
};

// Two arrays of codes to score. A pair's MATCH is all that a rule needs of it, and is one of:
//   counts   bulls * (pegs + 1) + cows
//   marks    a number in base 3, the first peg most significant: 0 neither, 1 elsewhere, 2 in place
//   table    the entry [secret][guess], for codes of one peg
struct Matching {
  int pegs, symbol_bytes, value_bytes;
  const void *secrets, *guesses;
  bool marks;
  const uint16_t* table;
  size_t table_rows, table_columns;

  void* out;                 // The value of each pair's match: [row], or [row][column].
  size_t columns;            // 0 for the first.
  const uint32_t* values;    // By match; or null, for the match itself.
  int pages;                 // If a match and its value are a byte each, the values fill...
  uint8_t byte_values[256];  // ...so many times 16 of these. Else 0.
};

// The local search rates a line of guesses at a time, on a sample of the candidates.
constexpr int MAX_SEARCHED_PEGS = 12, MAX_SEARCHED_SYMBOLS = 32;
constexpr int MAX_PAGED = 128;  // Entries of a table that is looked up in pages of 16.

// Eight candidates to an octet, with a bit each in every byte. An octet has `symbol_pages` of 16
// bytes for each peg: who has that symbol there. Then `slot_pages`: at j * symbols + c, who has
// more than j copies of c. Later slots read as the last. MAX_PAGED bytes follow the last octet.
struct Sample {
  int pegs, symbols, symbol_pages, slot_pages;
  uint32_t size;
  const uint8_t* octets;
  size_t stride;  // From one octet to the next.

  // What a part of each size costs, beyond a guess for each of its candidates. On a sample of fewer
  // than MAX_PAGED, that is 16 * high[size] + low[size], where the high ones of any partition add
  // up to a byte, and `low` may be null. On a larger one it is wide[size].
  const uint8_t *high, *low;
  const uint32_t* wide;
  uint32_t miss;  // The cost of not being a candidate.
};

struct Rated {
  uint32_t cost, lane;
};

// The changes that make a line of neighbours of one guess. Each lane sets two pegs in turn.
struct Changes {
  const uint8_t* guess;   // Its symbols, in 16 bytes.
  const uint8_t* peg[2];  // [lane]
  const uint8_t* symbol[2];
  const uint8_t* kind;  // [lane], below 16.
  bool repeats;
};

struct Kernel {
  const char* name;
  int width;                           // Bytes in a vector.
  Loops (*loops)(int rule, int pegs);  // For the rule at that place in `each_rule`.

  // Writes out[plane][secret]: the marks of a line of guesses, five pegs to a plane and the last
  // pegs first. guesses[peg] is two lines, the low and the high bytes of their symbols. `scratch`
  // has a line for each plane and letter. Counts take one plane, on up to MAX_COUNTED pegs.
  void (*mark)(const SecretLetters&, const CacheLine* guesses, CacheLine* scratch, CacheLine* out);

  // The lanes in which these rows of lines hold more than `floor` different bytes, which are below
  // `values`. For those lanes, `parts` has how many. The same rows `ahead` lines on are next.
  uint64_t (*count_parts)(const CacheLine* lines, const uint32_t* rows, uint32_t count, int values,
                          uint32_t floor, size_t ahead, CacheLine* parts);

  // The lanes in which `start` and the weights of the rows that equal an earlier one add up to less
  // than `limit`. For those lanes, `sums` has the high byte of that. No number is above MAX_WEIGHT.
  uint64_t (*weigh_repeats)(const CacheLine* lines, const uint32_t* rows, const uint16_t* weights,
                            uint32_t count, int values, uint32_t start, uint32_t limit,
                            size_t ahead, CacheLine* sums);

  // Those of the `live` lanes in which up to 255 rows have no part above `largest`.
  uint64_t (*parts_within)(const CacheLine* lines, const uint32_t* rows, uint32_t count,
                           uint32_t largest, uint64_t live);

  // Adds to each lane of `joined` the pairs of equal lines, of up to 65,535; but only those in the
  // parts of a few pivots, which are likely to be the large ones.
  void (*count_joined)(const CacheLine* lines, uint32_t count, uint32_t* joined);

  // Those of the `live` lanes in which the parts of up to 255 lines pass, by wide penalties. Empty
  // parts count nothing.
  uint64_t (*filter_lines)(const CacheLine* lines, uint32_t count, const Penalties&, int limit,
                           uint64_t live);

  // Scores up to LINE_LANES secrets against as many guesses; with no `columns`, each against the
  // guess in its own row.
  void (*match)(const Matching&, size_t row, int rows, size_t column, int columns);

  // The first of the cheapest of a line of guesses: guesses[peg] has their symbols. One that leads
  // with the symbol `barred` is left out.
  Rated (*cheapest)(const Sample&, const CacheLine* guesses, int barred);
  void (*neighbours)(const Changes&, int pegs, CacheLine* guesses);
};

// The kernels that this CPU and OS can run, fastest first, then null.
const Kernel* usable_kernel(int index);

}  // namespace keypeg
