// Four fillings of the square spiral, each with a loop of its own: the peer for walkplot's fillings.
// `fill RULE SQUARES` prints the values, one to a line.
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

namespace {

constexpr int EMPTY = -1;

class Set {
 public:
  bool has(std::size_t value) const { return value < bits.size() && bits[value]; }
  void add(std::size_t value) {
    if (value >= bits.size()) bits.resize(2 * value + 1);
    bits[value] = true;
  }

 private:
  std::vector<bool> bits;
};

class Spiral {
 public:
  explicit Spiral(long squares) : side(std::lround(std::sqrt(squares)) + 6), cells(side * side, EMPTY) {}

  // The values on the filled squares next to the present one.
  const std::vector<int> &neighbours(bool with_corners) {
    found.clear();
    for (long up = -1; up <= 1; ++up) {
      for (long right = -1; right <= 1; ++right) {
        const int value = at(x + right, y + up);
        if (value != EMPTY && (with_corners || up == 0 || right == 0)) found.push_back(value);
      }
    }
    return found;
  }

  void write(int value) {
    at(x, y) = value;
    const bool can_turn_left = at(x - dy, y + dx) == EMPTY;
    if (can_turn_left) dx = -std::exchange(dy, dx);
    x += dx;
    y += dy;
  }

  const long side;
  long x = side / 2;
  long y = side / 2;

 private:
  int &at(long column, long row) { return cells[row * side + column]; }

  long dx = 0;
  long dy = -1;
  std::vector<int> cells;
  std::vector<int> found;
};

template <typename Test>
int least_from(int value, Test passes) {
  while (!passes(value)) ++value;
  return value;
}

template <typename Choose>
void fill(Spiral &spiral, long squares, Choose choose) {
  for (long square = 0; square < squares; ++square) {
    const int value = choose();
    std::printf("%d\n", value);
    spiral.write(value);
  }
}

void queens(Spiral &spiral, long squares) {
  std::vector<Set> lines(8 * spiral.side);
  fill(spiral, squares, [&] {
    const long side = spiral.side;
    Set *crossing[] = {&lines[spiral.x], &lines[side + spiral.y], &lines[2 * side + spiral.x + spiral.y],
                       &lines[6 * side + spiral.x - spiral.y]};
    const int value = least_from(1, [&](int tried) {
      return std::none_of(crossing, crossing + 4, [&](const Set *line) { return line->has(tried); });
    });
    for (Set *line : crossing) line->add(value);
    return value;
  });
}

void kings(Spiral &spiral, long squares) {
  fill(spiral, squares, [&] {
    const auto &near = spiral.neighbours(true);
    return least_from(0, [&](int tried) { return std::find(near.begin(), near.end(), tried) == near.end(); });
  });
}

void sums(Spiral &spiral, long squares) {
  Set seen;
  fill(spiral, squares, [&] {
    const auto &near = spiral.neighbours(false);
    const int value = least_from(0, [&](int tried) {
      return std::none_of(near.begin(), near.end(), [&](int other) { return seen.has(tried + other); });
    });
    for (const int other : near) seen.add(value + other);
    return value;
  });
}

void factors(Spiral &spiral, long squares) {
  Set used;
  int least_unused = 2;
  fill(spiral, squares, [&] {
    const auto &near = spiral.neighbours(true);
    least_unused = least_from(least_unused, [&](int tried) { return !used.has(tried); });
    const int value = least_from(least_unused, [&](int tried) {
      const auto shares_a_factor = [&](int other) { return std::gcd(tried, other) > 1; };
      return !used.has(tried) && std::all_of(near.begin(), near.end(), shares_a_factor);
    });
    used.add(value);
    return value;
  });
}

}  // namespace

int main(int count, char **arguments) {
  const std::string rule = count == 3 ? arguments[1] : "";
  const auto run = rule == "queens" ? queens : rule == "kings" ? kings : rule == "sums" ? sums : factors;
  if (run == factors && rule != "factors") {
    std::fputs("usage: fill queens|kings|sums|factors SQUARES\n", stderr);
    return 2;
  }
  const long squares = std::stol(arguments[2]);
  Spiral spiral(squares);
  run(spiral, squares);
}
