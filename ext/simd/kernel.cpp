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
#include "codes.h"
#include "groups.h"
#include "multisets.h"
#include "own.h"
#include "scores.h"
#if defined(__clang__) && !defined(flatten)
#pragma clang attribute pop
#endif

namespace keypeg::KEYPEG_KERNEL {

template <Rule RULE> Loops loops_of(int pegs) {
  return for_pegs(pegs, [](auto most) {
    constexpr int K = decltype(most)::MOST;
    constexpr int GROUPED = K < LEAST_GROUPED ? LEAST_GROUPED : K < MOST_GROUPED ? K : MOST_GROUPED;
    return Loops{score<RULE, K>,
                 tally<K>,
                 add_pegs<K>,
                 add_features<K>,
                 count_own<RULE, K>,
                 fill_pile<K>,
                 fit_screens<K>,
                 sift_groups<K>,
                 classify<K>,
                 sift_group<K>,
                 fill_block<K>,
                 count_block,
                 sift_block,
                 under_bar,
                 first_separating<RULE, K>,
                 best_score<RULE, K>,
                 score_block<RULE, K>,
                 bound_block<RULE, K>,
                 cap_own_groups<GROUPED>,
                 cap_groups<GROUPED>,
                 bound_groups,
                 join_strips,
                 split<RULE, K>};
  });
}

Loops loops(Rule rule, int pegs) {
  return (rule == BULLS   ? loops_of<BULLS>
          : rule == TOTAL ? loops_of<TOTAL>
                          : loops_of<BULLS_COWS>)(pegs);
}

extern const Kernel kernel = {KEYPEG_TEXT(KEYPEG_KERNEL), WIDTH, loops};

}  // namespace keypeg::KEYPEG_KERNEL
