// The feedback rules. Two codes have `bulls` pegs and `common` symbols (bulls + cows) in common; a
// rule turns that pair into a reply, numbered from 0 with the win last.
#pragma once

namespace keypeg {

constexpr int MAX_PEGS = 32;

enum Rule { BULLS_COWS, BULLS, TOTAL, RULE_COUNT };

// These are static so that each kernel keeps a copy built for its own instruction set.
static constexpr int reply_count(Rule rule, int pegs) {
  return rule == BULLS ? pegs + 1 : rule == TOTAL ? pegs + 2 : pegs * (pegs + 3) / 2;
}

// The win takes the number of (pegs - 1 bulls, 1 cow), which no two codes give.
static constexpr int reply_of(Rule rule, int pegs, int bulls, int common) {
  if (bulls == pegs) return reply_count(rule, pegs) - 1;
  return rule == BULLS ? bulls : rule == TOTAL ? common : common * (common + 1) / 2 + bulls;
}

constexpr int MAX_REPLIES = reply_count(BULLS_COWS, MAX_PEGS);

}  // namespace keypeg
