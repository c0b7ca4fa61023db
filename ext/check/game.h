// The rules of a game, as the checker knows them. A code is known by its number in code order.
#pragma once

#include <algorithm>
#include <bitset>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <numeric>
#include <stdexcept>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

namespace check {

using Number = int64_t;
using Code = uint32_t;
using Codes = std::vector<Code>;
using Row = std::vector<uint16_t>;  // A symbol for each peg.

inline void require(bool holds, const char* flaw) {
  if (!holds) throw std::invalid_argument(flaw);
}

enum Rule { BULLS_COWS, BULLS, TOTAL, MARKS, TABLE };

// A code has two FEATURES for each peg: "this peg is c", and "c occurs more than j times", where j
// earlier pegs are c. Under a named rule, a reply follows from the features that two codes share.
struct Game {
  Rule rule;
  size_t pegs, symbols, count;
  Row rows;               // [code][peg]
  const uint16_t* table;  // [secret][code], for that rule. The win is the last of the `replies`.
  Number replies;         // No guess makes more parts, the win among them.
  bool board, repeats;    // Are the codes all that the symbols make, and may those repeat?
  int zero;               // The symbol that may not lead on a board, or -1.
  bool hard, candidates_only;
  const Number* weights;  // [code], where costs are weighted; else null.

  Codes features;             // [code][2 * pegs]
  uint64_t values[64], win;   // A reply is the sum of the values of the guess's shared features.
  Codes group_of;             // [code], where common symbols are told: a number for its multiset.
  Codes commons, few_replies;  // From 0 to `pegs`; and where they are few, the replies but the win.

  // Add the codes of a board that start with these symbols, in code order.
  void list_board(Row& start) {
    if (start.size() == pegs) return void(rows.insert(rows.end(), start.begin(), start.end()));
    for (int symbol = 0; symbol < int(symbols); symbol++) {
      if (start.empty() && symbol == zero) continue;
      if (!repeats && std::count(start.begin(), start.end(), symbol)) continue;
      start.push_back(symbol), list_board(start), start.pop_back();
    }
  }

  void prepare() {
    Row start;
    if (board) list_board(start);
    count = rows.size() / pegs;
    if (pegs == 1 && rule != TABLE) rule = BULLS;  // On one peg, every named rule is that one.
    if (rule != TABLE) replies = rule == BULLS_COWS ? pegs * (pegs + 3) / 2 : pegs + 1;
    if (rule == TOTAL) replies++;
    for (size_t peg = 0; peg < pegs && rule == MARKS; peg++) replies = peg ? 3 * replies : 3;
    win = rule == TABLE ? replies - 1 : rule == TOTAL;  // There, it is one more than an anagram's.
    const size_t bull = rule == BULLS_COWS ? pegs : rule == BULLS, common = rule != BULLS;
    for (size_t k = 0; k < 2 * pegs && rule != TABLE; k++)
      win += values[k] = rule == MARKS ? uint64_t(1) << k : k < pegs ? bull : common;
    for (Code each = 0; each <= pegs; each++) commons.push_back(each);
    for (Code reply = 0; reply < win && win < 64; reply++)  // Bulls and cows are `pegs` at most.
      if (rule != BULLS_COWS || reply / (pegs + 1) + reply % (pegs + 1) <= pegs)
        few_replies.push_back(reply);
    std::map<Codes, Code> groups;
    for (const uint16_t* own = row(0); own < row(count); own += pegs) {
      for (size_t peg = 0; peg < pegs; peg++) features.push_back(2 * (own[peg] * pegs + peg));
      for (size_t peg = 0; peg < pegs; peg++)
        features.push_back(2 * (own[peg] * pegs + std::count(own, own + peg, own[peg])) + 1);
      if (rule != BULLS_COWS && rule != TOTAL) continue;
      Codes multiset(features.end() - pegs, features.end());
      std::sort(multiset.begin(), multiset.end());
      group_of.push_back(groups.emplace(multiset, groups.size()).first->second);
    }
  }

  Number weight(Code code) const { return weights ? weights[code] : 1; }
  size_t all_features() const { return 2 * pegs * symbols; }
  const uint16_t* row(size_t code) const { return rows.data() + code * pegs; }
  const Code* features_of(Code code) const { return &features[2 * pegs * code]; }

  bool holds(Code code, Code feature) const {
    return std::count(features_of(code), features_of(code) + 2 * pegs, feature);
  }

  Code number(const uint16_t* code) const {  // On a board.
    size_t sum = code[0] - (0 <= zero && zero < code[0]);
    for (size_t peg = 1; peg < pegs; peg++) {
      sum = sum * (repeats ? symbols : symbols - peg) + code[peg];
      for (size_t earlier = 0; earlier < peg && !repeats; earlier++)
        sum -= code[earlier] < code[peg];
    }
    require(sum < count && std::equal(code, code + pegs, row(sum)),
            "it makes a code that is no guess");
    return sum;
  }
};

}  // namespace check
