// Prints the checker's counts of 0, 1, 2 and 3 in a lane that has each as often as is given.
#include <cstdio>

#include "../../ext/check/lanes.h"

int main(int, char** given) {
  check::Lines<uint8_t> lines(4);
  check::Codes rows;
  for (int value = 0; value < 4; value++) {
    lines[value].lane[0] = value;
    rows.insert(rows.end(), std::stoi(given[value + 1]), value);
  }
  check::Line<uint16_t> sums[6];
  check::count(lines, rows, {0, 1, 2, 3}, sums);
  for (int value = 0; value < 4; value++) std::printf("%d\n", sums[value].lane[0]);
}
