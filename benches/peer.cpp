// The speed peer for rules: what a contributor who cares about speed writes for each. One thread, tables, no picture.
// `peer RULE STEPS` prints the last square.

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <numeric>
#include <string>
#include <vector>

namespace {

using Number = std::int64_t;

struct Move {
  int length_squared;
  int dx;
  int dy;
};

[[noreturn]] void fail(const char *reason) {
  std::cerr << reason << '\n';
  std::exit(1);
}

Number number_at(Number x, Number y) {
  const Number ring = std::max(std::abs(x), std::abs(y));
  const Number top_left = 4 * ring * ring + 1;
  if (y >= x) return top_left - x - y;
  return top_left + x + y + (x + y > 0 ? -4 : 4) * ring;
}

std::vector<bool> prime_flags(Number end) {
  std::vector<bool> flags(end, true);
  flags[0] = flags[1] = false;
  for (Number prime = 2; prime * prime < end; ++prime) {
    if (!flags[prime]) continue;
    for (Number multiple = prime * prime; multiple < end; multiple += prime) flags[multiple] = false;
  }
  return flags;
}

// Divisors come in pairs round the square root. They are counted a block at a time, to stay in the cache.
std::vector<std::uint16_t> divisor_counts(Number end) {
  constexpr Number kBlock = 1 << 18;
  std::vector<std::uint16_t> counts(end);
  for (Number start = 0; start < end; start += kBlock) {
    const Number stop = std::min(end, start + kBlock);
    for (Number small = 1; small * small < stop; ++small) {
      if (small * small >= start) ++counts[small * small];
      const Number large = std::max(small + 1, (start + small - 1) / small);
      for (Number product = small * large; product < stop; product += small) counts[product] += 2;
    }
  }
  return counts;
}

Number digit_sum(Number number) {
  Number sum = 0;
  for (; number > 0; number /= 10) sum += number % 10;
  return sum;
}

std::vector<Move> moves_by_length(int reach) {
  std::vector<Move> moves;
  for (int dx = -reach; dx <= reach; ++dx) {
    for (int dy = -reach; dy <= reach; ++dy) {
      const int length_squared = dx * dx + dy * dy;
      if (length_squared > 0 && length_squared <= reach * reach) moves.push_back({length_squared, dx, dy});
    }
  }
  std::sort(moves.begin(), moves.end(), [](Move a, Move b) { return a.length_squared < b.length_squared; });
  return moves;
}

template <class Test> Number walk_to_the_nearest(Number steps, Number end, int reach, Test passes) {
  const std::vector<Move> moves = moves_by_length(reach);
  std::vector<bool> visited(end);
  Number x = 0;
  Number y = 0;
  Number current = 1;
  for (Number step = 0; step < steps; ++step) {
    visited[current] = true;
    const Move *best = nullptr;
    Number lowest = end;
    for (const Move &move : moves) {
      if (best != nullptr && move.length_squared > best->length_squared) break;
      const Number candidate = number_at(x + move.dx, y + move.dy);
      if (candidate >= end) fail("the walk has left its table");
      if (visited[candidate] || candidate > lowest || !passes(candidate, current)) continue;
      best = &move;
      lowest = candidate;
    }
    if (best == nullptr) fail("no square is within reach");
    x += best->dx;
    y += best->dy;
    current = lowest;
  }
  return current;
}

// The EKG sequence, or with `looks_back` the Yellowstone permutation. Each prime keeps its first unused multiple.
Number share_a_factor(Number steps, Number end, bool looks_back) {
  std::vector<int> a_prime_of(end);
  for (Number prime = 2; prime < end; ++prime) {
    if (a_prime_of[prime] != 0) continue;
    for (Number multiple = prime; multiple < end; multiple += prime) a_prime_of[multiple] = static_cast<int>(prime);
  }
  std::vector<int> first_unused(end);
  std::vector<bool> used(2 * end);
  Number current = looks_back ? 3 : 2;
  Number previous = current - 1;
  std::fill_n(used.begin(), current + 1, true);
  for (Number step = current; step <= steps; ++step) {
    Number lowest = end;
    for (Number rest = looks_back ? previous : current; rest > 1; rest /= a_prime_of[rest]) {
      const int prime = a_prime_of[rest];
      while (used[first_unused[prime]]) first_unused[prime] += prime;
      for (Number candidate = first_unused[prime]; candidate < lowest; candidate += prime) {
        if (!used[candidate] && (!looks_back || std::gcd(candidate, current) == 1)) lowest = candidate;
      }
    }
    if (lowest == end) fail("the walk has left its table");
    previous = current;
    current = lowest;
    used[current] = true;
  }
  return current;
}

Number last_square(const std::string &rule, Number steps) {
  const Number roomy = 1000000 + 20 * steps;
  if (rule == "divisors") {
    const Number end = 400000 + steps + steps / 5;
    const auto counts = divisor_counts(end);
    return walk_to_the_nearest(steps, end, 300, [&](Number n, Number cur) { return counts[n] != counts[cur]; });
  }
  if (rule == "sums") {
    const Number end = 1000000 + 3 * steps;
    const auto is_prime = prime_flags(2 * end);
    return walk_to_the_nearest(steps, end, 200, [&](Number n, Number cur) { return is_prime[n + cur]; });
  }
  if (rule == "alternating") {
    const auto is_prime = prime_flags(roomy);
    return walk_to_the_nearest(steps, roomy, 400, [&](Number n, Number cur) { return is_prime[n] != is_prime[cur]; });
  }
  if (rule == "digits") {
    const auto passes = [](Number n, Number cur) { return digit_sum(n) % 3 != cur % 3 || n % 7 == 0; };
    return walk_to_the_nearest(steps, roomy, 300, passes);
  }
  if (rule == "coprime") {
    return walk_to_the_nearest(steps, roomy, 300, [](Number n, Number cur) { return std::gcd(n, cur) == 1; });
  }
  if (rule == "ekg") return share_a_factor(steps, 2 * steps, false);
  if (rule == "yellowstone") return share_a_factor(steps, 40 * steps, true);
  fail("there is no such rule");
}

}  // namespace

int main(int count, char **arguments) {
  if (count != 3) fail("usage: peer RULE STEPS");
  std::cout << last_square(arguments[1], std::stoll(arguments[2])) << '\n';
}
