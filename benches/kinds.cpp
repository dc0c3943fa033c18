// The speed peer for placements, turtles, teams, ranked walks and fillings. Each rule has a loop of its own, with one
// thread, flat arrays that are sized for the race, and no picture.
// `kinds RULE STEPS` prints the last square, or the last value of a filling.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <iostream>
#include <map>
#include <string>
#include <utility>
#include <vector>

namespace {

using Number = std::int64_t;

struct Square {
  int x = 0;
  int y = 0;

  Square operator+(Square other) const { return {x + other.x, y + other.y}; }
};

using Piece = std::vector<Square>;

// The moves of a leaper, for which 0 < a < b.
Piece leaper(int a, int b) { return {{a, b}, {b, a}, {-a, b}, {-b, a}, {a, -b}, {b, -a}, {-a, -b}, {-b, -a}}; }

Piece king() { return {{1, 0}, {0, 1}, {-1, 0}, {0, -1}, {1, 1}, {-1, 1}, {-1, -1}, {1, -1}}; }

// The number of a square on the spiral that starts from 1, goes right and turns left.
Number number_of(Square square) {
  const Number x = square.x;
  const Number y = square.y;
  if (x > y) return x > -y ? 4 * x * x - 3 * x + 1 + y : 4 * y * y - 3 * y + 1 + x;
  return y > -x ? 4 * y * y - y + 1 - x : 4 * x * x - x + 1 - y;
}

// The square with the next number.
Square successor(Square square) {
  const auto [x, y] = square;
  if (x > y) return x > -y ? Square{x, y + 1} : Square{x + 1, y};
  if (y > -x) return {x - 1, y};
  return x == y ? Square{x + 1, y} : Square{x, y - 1};
}

// A value for each square within a reach of the origin.
template <class Value>
class Board {
 public:
  explicit Board(double reach) : side(2 * std::lround(reach) + 201), values(side * side) {}

  Value &operator[](Square square) { return values[side * side / 2 + square.y * side + square.x]; }

 private:
  Number side;
  std::vector<Value> values;
};

// For each number under `end`, the count of its divisors, or with `IS_SUM` their sum.
template <bool IS_SUM>
std::vector<std::uint32_t> divisor_table(Number end) {
  constexpr Number BLOCK = 1 << 16;
  std::vector<std::uint32_t> table(end);
  for (Number from = 0; from < end; from += BLOCK) {
    const Number to = std::min(end, from + BLOCK);
    for (Number divisor = 1; divisor * divisor < to; ++divisor) {
      Number partner = std::max(divisor, (from + divisor - 1) / divisor);
      if (partner == divisor) table[divisor * partner++] += static_cast<std::uint32_t>(IS_SUM ? divisor : 1);
      for (; divisor * partner < to; ++partner) {
        table[divisor * partner] += static_cast<std::uint32_t>(IS_SUM ? divisor + partner : 2);
      }
    }
  }
  return table;
}

// The decimal digits of a number, as one bit for each.
unsigned digit_bits(Number number) {
  unsigned bits = 0;
  for (; number > 0; number /= 10) bits |= 1U << (number % 10);
  return bits;
}

Number digit_sum(Number number) {
  Number sum = 0;
  for (; number > 0; number /= 10) sum += number % 10;
  return sum;
}

// Players take turns to put a piece on the lowest square that no rival attacks.
template <unsigned PLAYERS>
Number place_rivals(Number steps, const Piece &piece) {
  constexpr unsigned ALL = (1U << PLAYERS) - 1;
  Board<std::uint8_t> closed_to(0.3 * PLAYERS * std::sqrt(steps));
  Square lowest[PLAYERS];
  for (Number step = 0; step <= steps; ++step) {
    const unsigned player_bit = 1U << (step % PLAYERS);
    Square &square = lowest[step % PLAYERS];
    while (closed_to[square] & player_bit) square = successor(square);
    closed_to[square] = ALL;
    for (const Square move : piece) closed_to[square + move] |= static_cast<std::uint8_t>(ALL - player_bit);
  }
  return number_of(lowest[steps % PLAYERS]);
}

// An ant turns left or right by the count of visits to its square, and then goes forward.
template <class Test>
Number run_ant(Number steps, Test turns_left) {
  Board<std::uint32_t> visits(std::sqrt(steps) / 8);
  Square square;
  Square way{1, 0};
  for (Number step = 0; step < steps; ++step) {
    way = turns_left(++visits[square]) ? Square{-way.y, way.x} : Square{way.y, -way.x};
    square = square + way;
  }
  return number_of(square);
}

// A piece goes to the least visited square, and among those to the lowest.
Number spread_visits(Number steps, const Piece &piece) {
  Board<std::uint32_t> visits(std::sqrt(steps) / 2);
  Square square;
  for (Number step = 0; step < steps; ++step) {
    const Square from = square;
    ++visits[from];
    Number least = INT64_MAX;
    for (const Square move : piece) {
      const Number key = Number{visits[from + move]} << 40 | number_of(from + move);
      if (key < least) {
        least = key;
        square = from + move;
      }
    }
  }
  return number_of(square);
}

// Walkers take turns to go to the free square of least rank. One that has no move goes back along its path.
template <class Rank>
Number backtrack(Number steps, const Piece &piece, Number walkers, Rank rank) {
  Board<std::uint8_t> is_visited(std::sqrt(steps));
  is_visited[Square{}] = 1;
  std::vector<std::vector<Square>> paths(walkers, std::vector<Square>(1));
  for (Number step = 0; step < steps; ++step) {
    std::vector<Square> &path = paths[step % walkers];
    Number least = INT64_MAX;
    Square best;
    for (const Square move : piece) {
      const Square square = path.back() + move;
      if (is_visited[square]) continue;
      const Number number = number_of(square);
      const Number key = Number{rank(number, square)} << 32 | number;
      if (key < least) {
        least = key;
        best = square;
      }
    }
    if (least == INT64_MAX) {
      path.pop_back();
      continue;
    }
    is_visited[best] = 1;
    path.push_back(best);
  }
  return number_of(paths[(steps - 1) % walkers].back());
}

// A walker goes to the nearest free square that passes, and among those to the lowest. All numbers are under `end`.
template <class Test>
Number go_to_nearest(Number steps, Number end, int reach, Test passes) {
  const auto length = [](Square move) { return move.x * move.x + move.y * move.y; };
  Piece moves;
  for (int x = -reach; x <= reach; ++x) {
    for (int y = -reach; y <= reach; ++y) {
      if (length({x, y}) <= reach * reach) moves.push_back({x, y});
    }
  }
  std::sort(moves.begin(), moves.end(), [&](Square a, Square b) { return length(a) < length(b); });
  std::vector<bool> is_visited(end);
  Square square;
  Number current = 1;
  for (Number step = 0; step < steps; ++step) {
    is_visited[current] = true;
    Number least = end;
    Square best;
    for (auto move = moves.begin() + 1; move != moves.end(); ++move) {
      if (least < end && length(*move) > length(best)) break;
      const Number number = number_of(square + *move);
      if (number < least && !is_visited[number] && passes(number, current)) {
        least = number;
        best = *move;
      }
    }
    square = square + best;
    current = least;
  }
  return current;
}

Number recaman(Number steps) {
  std::vector<bool> is_used(8 * steps + 100);
  Number term = 0;
  for (Number step = 1; step <= steps; ++step) {
    is_used[term] = true;
    const bool goes_down = term >= step && !is_used[term - step];
    term += goes_down ? -step : step;
  }
  return term;
}

// Each term is the lowest unused number that `accepts` takes after the term before.
template <class Test>
Number go_to_lowest(Number steps, Test accepts) {
  std::vector<std::uint8_t> is_used(20 * steps + 100);
  Number term = 1;
  Number first_unused = 1;
  for (Number step = 0; step < steps; ++step) {
    is_used[term] = 1;
    while (is_used[first_unused]) ++first_unused;
    Number next = first_unused;
    while (is_used[next] || !accepts(next, term)) ++next;
    term = next;
  }
  return term;
}

Number new_differences(Number steps) {
  std::vector<std::uint8_t> is_seen(20 * steps + 100);
  return go_to_lowest(steps, [&](Number next, Number term) {
    if (is_seen[std::abs(next - term)]) return false;
    is_seen[std::abs(next - term)] = 1;
    return true;
  });
}

Number prime_sums(Number steps) {
  const Number end = 3 * steps + 1000;
  std::vector<bool> is_composite(end);
  for (Number prime = 2; prime * prime < end; ++prime) {
    if (is_composite[prime]) continue;
    for (Number multiple = prime * prime; multiple < end; multiple += prime) is_composite[multiple] = true;
  }
  return go_to_lowest(steps, [&](Number next, Number term) { return !is_composite[next + term]; });
}

// Each square gets the least value that has been used fewer than `quota` times, and is not a move away.
Number fill_with_quota(Number steps, int quota, const Piece &piece) {
  Board<int> values(std::sqrt(steps) / 2);
  std::vector<int> uses(steps + 100);
  Square square;
  int first_open = 1;
  int value = 0;
  for (Number step = 0; step <= steps; ++step, square = successor(square)) {
    const auto is_there = [&](Square move) { return values[square + move] == value; };
    while (uses[first_open] == quota) ++first_open;
    value = first_open;
    while (uses[value] == quota || std::any_of(piece.begin(), piece.end(), is_there)) ++value;
    values[square] = value;
    ++uses[value];
  }
  return value;
}

// Each square gets the least value that differs by more than 1 from all in its row and its column.
Number fill_apart(Number steps) {
  const Number reach = std::lround(std::sqrt(steps) / 2) + 10;
  std::vector<std::vector<std::uint8_t>> is_barred(4 * reach, std::vector<std::uint8_t>(12 * reach));
  Square square;
  Number value = 0;
  for (Number step = 0; step <= steps; ++step, square = successor(square)) {
    std::uint8_t *const row = is_barred[reach + square.y].data();
    std::uint8_t *const column = is_barred[3 * reach + square.x].data();
    value = 1;
    while (row[value] || column[value]) ++value;
    std::fill_n(row + value - 1, 3, 1);
    std::fill_n(column + value - 1, 3, 1);
  }
  return value;
}

Number rank_by_divisors(Number steps) {
  const auto divisors = divisor_table<false>(3 * steps + 300000);
  return backtrack(steps, king(), 1, [&](Number number, Square) { return divisors[number]; });
}

Number divisors_of_pairs(Number steps) {
  const Number end = 3 * steps + 300000;
  const auto divisors = divisor_table<false>(2 * end);
  return go_to_nearest(steps, end, 200, [&](Number next, Number term) { return divisors[next + term] % 3 == 0; });
}

Number changing_sigma(Number steps) {
  const Number end = 5 * steps + 500000;
  const auto sigma = divisor_table<true>(end);
  return go_to_nearest(steps, end, 400, [&](Number next, Number term) { return sigma[next] % 3 != sigma[term] % 3; });
}

}  // namespace

int main(int count, char **arguments) {
  if (count != 3) {
    std::cerr << "usage: kinds RULE STEPS\n";
    return 2;
  }
  const Number steps = std::stoll(arguments[2]);
  const Piece knight = leaper(1, 2);
  const Piece zebra = leaper(2, 3);
  const auto unranked = [](Number, Square) { return 0; };
  const auto euclidean = [](Number, Square square) { return square.x * square.x + square.y * square.y; };
  const auto taxicab = [](Number, Square square) { return std::abs(square.x) + std::abs(square.y); };
  const auto shares_oddly = [](Number a, Number b) { return __builtin_parity(digit_bits(a) & digit_bits(b)) == 1; };
  const auto has_odd_product = [](Number a, Number b) { return digit_sum(a * b) % 2 == 1; };
  const std::map<std::string, std::function<Number()>> rules = {
      {"rivals", [&] { return place_rivals<2>(steps, knight); }},
      {"zebras", [&] { return place_rivals<3>(steps, zebra); }},
      {"ant", [&] { return run_ant(steps, [](std::uint32_t visits) { return visits % 3 == 2; }); }},
      {"turmite", [&] { return run_ant(steps, [](std::uint32_t visits) { return visits % 4 < 2; }); }},
      {"visits", [&] { return spread_visits(steps, knight); }},
      {"back", [&] { return backtrack(steps, knight, 1, unranked); }},
      {"team", [&] { return backtrack(steps, knight, 4, unranked); }},
      {"divisors", [&] { return rank_by_divisors(steps); }},
      {"central", [&] { return backtrack(steps, knight, 1, euclidean); }},
      {"taxicab", [&] { return backtrack(steps, zebra, 1, taxicab); }},
      {"recaman", [&] { return recaman(steps); }},
      {"pairs", [&] { return divisors_of_pairs(steps); }},
      {"sigma", [&] { return changing_sigma(steps); }},
      {"shared", [&] { return go_to_nearest(steps, 200 * steps, 400, shares_oddly); }},
      {"products", [&] { return go_to_nearest(steps, 20 * steps, 200, has_odd_product); }},
      {"differences", [&] { return new_differences(steps); }},
      {"primes", [&] { return prime_sums(steps); }},
      {"twice", [&] { return fill_with_quota(steps, 2, king()); }},
      {"thrice", [&] { return fill_with_quota(steps, 3, knight); }},
      {"apart", [&] { return fill_apart(steps); }},
  };
  std::cout << rules.at(arguments[1])() << '\n';
}
