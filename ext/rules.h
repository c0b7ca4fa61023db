// The packed rules: all that native code knows of each. src/keypeg/_game/rules/counts.py has the
// rest, under the same names.
//
// Two codes have `bulls` pegs and `common` symbols (bulls + cows) in common. A rule turns that pair
// into a reply: a number below `replies(pegs)`. Only the secret itself gets the last, the win.
// Checkpoints hold these numbers, so they never change.
#pragma once

namespace keypeg {

constexpr int MAX_PEGS = 32;

// What shortcuts ask of a rule. Each is false unless the rule states it.
struct Properties {
  // Reordering the pegs or renaming the symbols, in secret and guess alike, keeps the reply.
  bool symmetric = false;
  // So does renaming the symbols at each peg in a way of its own.
  bool symmetric_per_peg = false;
  // Short of the win, the reply depends on the two multisets alone.
  bool ignores_order = false;
  // If either is stated: short of the win, two replies are equal just if the stated counts are.
  bool tells_bulls = false, tells_common = false;
  // The reply is `class_reply`.
  bool in_classes = false;
};

// Functions are static, so that each kernel keeps a copy built for its own instruction set.
namespace {

// The replies with one number of symbols in common are a class, and differ by their bulls. The win
// takes the number of (pegs - 1 bulls, 1 cow), which no two codes give.
constexpr int class_size(int pegs, int common) { return common < pegs ? common + 1 : pegs; }
constexpr int class_replies(int pegs) { return pegs * (pegs + 3) / 2; }
constexpr int class_reply(int pegs, int bulls, int common) {
  return common * (common + 1) / 2 + bulls - (bulls == pegs);
}

struct AnyRule {
  static constexpr Properties properties() { return {}; }
  // By about how much a good guess divides a set. It orders the work, and never prunes it.
  static constexpr double typical_split(int replies) { return replies > 3 ? 0.5 * replies : 1.5; }
};

struct BullsCows : AnyRule {
  static constexpr const char* NAME = "bulls-cows";
  static constexpr int replies(int pegs) { return class_replies(pegs); }
  static constexpr int reply(int pegs, int bulls, int common) {
    return class_reply(pegs, bulls, common);
  }
  static constexpr Properties properties() {
    Properties is;
    is.symmetric = is.tells_bulls = is.tells_common = is.in_classes = true;
    return is;
  }
  static constexpr double typical_split(int replies) { return 0.3 * replies + 4.3; }
};

struct Bulls : AnyRule {
  static constexpr const char* NAME = "bulls";
  static constexpr int replies(int pegs) { return pegs + 1; }
  static constexpr int reply(int, int bulls, int) { return bulls; }
  static constexpr Properties properties() {
    Properties is;
    is.symmetric = is.symmetric_per_peg = is.tells_bulls = true;
    return is;
  }
};

struct Total : AnyRule {
  static constexpr const char* NAME = "total";
  static constexpr int replies(int pegs) { return pegs + 2; }
  static constexpr int reply(int pegs, int bulls, int common) { return common + (bulls == pegs); }
  static constexpr Properties properties() {
    Properties is;
    is.symmetric = is.ignores_order = is.tells_common = true;
    return is;
  }
};

// Calls f with each rule.
template <class F> void each_rule(F f) { f(BullsCows{}), f(Bulls{}), f(Total{}); }

}  // namespace

// No rule of these two counts can have more.
constexpr int MAX_REPLIES = class_replies(MAX_PEGS);

// A rule as a value, for the code that is not a template on it.
struct RuleInfo {
  const char* name;
  Properties properties;
  int (*replies)(int pegs);
  int (*reply)(int pegs, int bulls, int common);
  double (*typical_split)(int replies);
};

// The rule at this place in `each_rule`. Past the last, the name is null.
static inline RuleInfo rule_at(int index) {
  RuleInfo found{};
  each_rule([&](auto rule) {
    if (!index--)
      found = {rule.NAME, rule.properties(), rule.replies, rule.reply, rule.typical_split};
  });
  return found;
}

}  // namespace keypeg
