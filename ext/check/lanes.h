// Scoring and counting for a line of guesses at once, in plain loops that a compiler makes wide.
#pragma once

#include "game.h"

#if defined(__x86_64__) && defined(__GLIBC__) && __GNUC__ >= 12 && !defined(__clang__)
#define WIDE                                                                            \
  __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default"), flatten, \
                 optimize("no-loop-unroll-and-jam")))
#else
#define WIDE
#endif

namespace check {

constexpr size_t LANES = 64;
template <class T> struct alignas(64) Line {
  T lane[LANES];
};
template <class T> using Lines = std::vector<Line<T>>;

inline size_t lines_for(size_t lanes) { return (lanes + LANES - 1) / LANES; }

template <class T, class U> void add(Line<T>& sum, const Line<U>& term) {
  for (size_t i = 0; i < LANES; i++) sum.lane[i] += term.lane[i];
}

template <class Values> WIDE Code highest(const Values& values) {
  Code most = 0;
  for (Code value : values) most = std::max(most, value);
  return most;
}

// For each lane, and each of the `values`: how many of these rows have it; or past 65,280, at
// least that. It fills `sums` four at a time, from runs of rows whose counts fit in bytes.
template <class T>
WIDE void count(const Lines<T>& lines, const Codes& rows, const Codes& values,
                Line<uint16_t>* sums) {
  const auto add_run = [](Line<uint16_t>& sum, const Line<uint8_t>& run) {
    for (size_t i = 0; i < LANES; i++)
      sum.lane[i] = std::min<uint16_t>(sum.lane[i], 65535 - 255) + run.lane[i];
  };
  for (size_t first = 0; first < values.size(); first += 4) {
    const auto value = [&](size_t k) { return T(values[std::min(first + k, values.size() - 1)]); };
    const T wanted[4] = {value(0), value(1), value(2), value(3)};
    std::fill_n(sums + first, 4, Line<uint16_t>{});
    for (size_t start = 0; start < rows.size(); start += 255) {
      Line<uint8_t> a{}, b{}, c{}, d{};
      for (size_t k = start, end = std::min(start + 255, rows.size()); k < end; k++)
        for (size_t i = 0; i < LANES; i++) {
          const T own = lines[rows[k]].lane[i];
          a.lane[i] += own == wanted[0], b.lane[i] += own == wanted[1];
          c.lane[i] += own == wanted[2], d.lane[i] += own == wanted[3];
        }
      add_run(sums[first], a), add_run(sums[first + 1], b);
      add_run(sums[first + 2], c), add_run(sums[first + 3], d);
    }
  }
}

// For each lane: 1, or 0 if an earlier one of the rows has the same value as this.
template <class T> Line<T> is_fresh(const Line<T>* lines, const Codes& rows, size_t row) {
  Line<T> own = lines[rows[row]], fresh;
  std::fill_n(fresh.lane, LANES, 1);
  for (size_t earlier = 0; earlier < row; earlier++)
    for (size_t i = 0; i < LANES; i++)
      fresh.lane[i] = std::min<T>(fresh.lane[i], own.lane[i] ^ lines[rows[earlier]].lane[i]);
  return fresh;
}

template <class Reply> struct Scorer {  // A `Reply` holds the game's win, which is the greatest.
  const Game& game;
  Lines<Reply> values{game.all_features()};  // These two are all zero between calls.
  std::conditional_t<sizeof(Reply) <= 2, Codes, std::unordered_map<Reply, Code>> tally =
      decltype(tally)(1 << 16);
  std::vector<std::pair<Reply, Code>> found{};
  Line<uint16_t> sizes[64]{};  // Of the parts, in the last line whose cost was asked for.

  // A line of replies for each secret. From the feature `pegs` on, only common symbols count.
  void score(const Code* guesses, size_t lanes, const Codes& secrets, Lines<Reply>& out,
             size_t from = 0) {
    if (out.size() < secrets.size()) out.resize(secrets.size());
    const auto set = [&, features = 2 * game.pegs](Reply on) {
      for (size_t i = 0; i < lanes; i++) {
        const Code* own = game.features_of(guesses[i]);
        for (size_t k = from; k < features; k++) values[own[k]].lane[i] = on * game.values[k];
      }
    };
    if (game.rule != TABLE) set(1), add_values(secrets, from, out.data()), set(0);
    for (size_t row = 0; row < secrets.size() && !from; row++) {
      for (size_t i = 0; i < lanes && game.rule == TOTAL; i++)
        out[row].lane[i] += secrets[row] == guesses[i];
      for (size_t i = 0; i < lanes && game.rule == TABLE; i++)
        out[row].lane[i] = game.table[secrets[row] * game.count + guesses[i]];
    }
  }

  WIDE void add_values(const Codes& secrets, size_t from, Line<Reply>* out) const {
    for (Code secret : secrets) {
      Line<Reply> sum{};
      for (size_t k = from; k < 2 * game.pegs; k++) add(sum, values[game.features_of(secret)[k]]);
      *out++ = sum;
    }
  }

  // Each reply that one lane has in these rows, and how often.
  const auto& parts(const Lines<Reply>& replies, const Codes& rows, size_t lane) {
    found.resize(std::min<Number>(rows.size(), game.replies) + 1);
    size_t kinds = 0;
    for (Code row : rows) kinds += !tally[found[kinds].first = replies[row].lane[lane]]++;
    found.resize(kinds);
    for (auto& [reply, size] : found) size = std::exchange(tally[reply], 0);
    if constexpr (sizeof(Reply) > 2) decltype(tally)().swap(tally);
    return found;
  }

  // What one lane's parts other than the win cost, or less. `anew` for another line than the last.
  Number cost_of(const Lines<Reply>& replies, const Codes& rows, size_t lane, const Number* cost,
                 bool anew) {
    Number sum = 0;
    if (game.few_replies.empty()) {
      for (auto [reply, size] : parts(replies, rows, lane)) sum += reply == game.win ? 0 : cost[size];
      return sum;
    }
    if (anew) count(replies, rows, game.few_replies, sizes);
    for (size_t each = 0; each < game.few_replies.size(); each++) sum += cost[sizes[each].lane[lane]];
    return sum;
  }

  // For each lane, its number of parts, and the `bonus` if one is the win.
  Line<Code> branching(const Lines<Reply>& replies, const Codes& rows, Code bonus) {
    if (game.win < 32 && rows.size() > 10) return mark_replies<uint32_t>(replies, rows, bonus);
    if (game.win < 64 && rows.size() > 24) return mark_replies<uint64_t>(replies, rows, bonus);
    if (rows.size() <= 400) return compare_rows(replies.data(), rows, bonus);
    Line<Code> sum{};
    for (size_t i = 0; i < LANES; i++)
      for (auto [reply, size] : parts(replies, rows, i))
        sum.lane[i] += 1 + bonus * (reply == game.win);
    return sum;
  }

  template <class Bits>
  WIDE Line<Code> mark_replies(const Lines<Reply>& replies, const Codes& rows, Code bonus) const {
    Line<Bits> seen{};
    for (Code row : rows)
      for (size_t i = 0; i < LANES; i++) seen.lane[i] |= Bits(1) << replies[row].lane[i];
    Line<Code> sum;
    for (size_t i = 0; i < LANES; i++)
      sum.lane[i] = std::bitset<64>(seen.lane[i]).count() + bonus * (seen.lane[i] >> game.win);
    return sum;
  }

  WIDE Line<Code> compare_rows(const Line<Reply>* replies, const Codes& rows, Reply bonus) const {
    Line<Reply> sum{};
    for (size_t row = 0, win = game.win; row < rows.size(); row++) {
      const Line<Reply> own = replies[rows[row]], fresh = is_fresh(replies, rows, row);
      for (size_t i = 0; i < LANES; i++)
        sum.lane[i] += fresh.lane[i] + (own.lane[i] == Reply(win) ? bonus : 0);
    }
    Line<Code> wide{};
    return add(wide, sum), wide;
  }
};

}  // namespace check
