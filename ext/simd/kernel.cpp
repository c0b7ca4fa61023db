// The one kernel source. setup.py compiles it once for each instruction set, with KEYPEG_KERNEL
// as its name and namespace, and KEYPEG_VECTOR as the header of its vector vocabulary.
//
// Nothing here may use a template of the standard library: the linker keeps one copy of each, and
// might keep the one that an older CPU cannot run.
#include "kernel.h"

#include <string.h>

#define KEYPEG_QUOTE(text) #text
#define KEYPEG_TEXT(macro) KEYPEG_QUOTE(macro)
#include KEYPEG_TEXT(KEYPEG_VECTOR)

// Clang flattens one level of calls only, so each function must ask for it. A sanitizer build
// defines the word away.
#if defined(__clang__) && !defined(flatten)
#pragma clang attribute push(__attribute__((flatten)), apply_to = function)
#endif
#include "blocks.h"
#include "branching.h"
#include "codes.h"
#include "group_bounds.h"
#include "groups.h"
#include "local_search.h"
#include "matching.h"
#include "minimax.h"
#include "own.h"
#include "separating.h"
#include "tables.h"
#include "two_parts.h"
#include "weights.h"
#if defined(__clang__) && !defined(flatten)
#pragma clang attribute pop
#endif

#if defined(KEYPEG_BASE)
namespace keypeg::KEYPEG_BASE {
extern const Kernel kernel;
}
#endif

namespace keypeg::KEYPEG_KERNEL {

// The loops that take a popcount of bytes.
template <int K> void set_group_loops(Loops& loops) {
  loops.filter_group = filter_group<K>;
  loops.first_within = first_within<K>;
  loops.first_within_blocks = first_within_blocks<K>;
}

#if defined(KEYPEG_BASE)
// This instruction set only adds a popcount and a permutation of bytes to another.
Loops loops(int rule, int pegs) {
  Loops loops = KEYPEG_BASE::kernel.loops(rule, pegs);
  if (loops.filter_group)
    for_pegs(pegs, [&](auto most) { set_group_loops<decltype(most)::MOST>(loops); });
  return loops;
}
#else
template <class Rule, int K> Loops loops_of() {
  constexpr Properties IS = Rule::properties();
  Loops loops{};
  loops.score = score<Rule, K>;
  loops.tally = tally<K>;
  loops.add_pegs = add_pegs<K>;
  loops.add_features = add_features<K>;
  loops.count_own = count_own<Rule, K>;
  loops.fill_block = fill_block<K>;
  loops.count_block = count_block<Rule>;
  loops.filter_block = filter_block<Rule>;
  loops.within_cost = within_cost;
  loops.within_penalties = within_penalties;
  loops.best_branching = best_branching<Rule, K>;
  loops.branch_block = branch_block<Rule, K>;
  loops.bound_block = bound_block<Rule, K>;
  loops.split = split<Rule, K>;
  if constexpr (IS.tells_bulls || IS.tells_common)
    loops.first_separating = first_separating<IS.tells_bulls, IS.tells_common, K>;
  if constexpr (IS.tells_bulls) loops.find_two_parts = find_two_parts<IS.tells_common, K>;
  if constexpr (IS.in_classes && K > 2) {
    loops.fill_bits = fill_bits<K>;
    loops.fit_penalties = fit_penalties<K>;
    loops.filter_groups = filter_groups<K>;
    loops.classify = classify<K>;
    set_group_loops<K>(loops);
  }
  if constexpr (IS.in_classes && LEAST_GROUPED <= K && K <= MOST_GROUPED) {
    loops.cap_own_groups = cap_own_groups<K>;
    loops.cap_groups = cap_groups<K>;
    loops.bound_groups = bound_groups;
    loops.join_chunks = join_chunks;
  }
  return loops;
}

Loops loops(int index, int pegs) {
  Loops found{};
  each_rule([&](auto rule) {
    using Rule = decltype(rule);
    if (!index--)
      found = for_pegs(pegs, [](auto most) { return loops_of<Rule, decltype(most)::MOST>(); });
  });
  return found;
}
#endif

extern const Kernel kernel = {KEYPEG_TEXT(KEYPEG_KERNEL),
                              WIDTH,
                              loops,
                              mark,
                              count_lane_parts,
                              weigh_repeats,
                              parts_within,
                              count_joined,
                              filter_lines,
                              match,
                              cheapest,
                              neighbours};

}  // namespace keypeg::KEYPEG_KERNEL
