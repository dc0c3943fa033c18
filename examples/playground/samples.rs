//! A few recipes of each kind to start from.

/// A name, and the keys of its recipe.
type Sample = (&'static str, &'static [(&'static str, &'static str)]);

#[rustfmt::skip]
pub const SAMPLES: &[Sample] = &[
    ("The trapped knight", &[("moves", "knight")]),
    ("Prime sums", &[("moves", "nearest"), ("where", "isprime(n + cur)"), ("steps", "20000")]),
    ("A knight's tour", &[("board", "8x8"), ("moves", "knight"), ("rank", "exits"), ("text", "when + 1")]),
    ("The dragon curve", &[("turn", r"if(step > 1, 2 - (step-1) \ 2^valuation(step-1, 2) % 4, 0)"), ("steps", "4096")]),
    ("Left at each prime", &[("turn", "isprime(step)"), ("steps", "20000")]),
    ("Langton's ant", &[("turn", "if(cur_visits % 2, -1, 1)"), ("steps", "12000"), ("draw", "cells")]),
    ("Three knights", &[("moves", "knight"), ("walkers", "3")]),
    ("A knight and a zebra", &[("moves", "knight; zebra"), ("steps", "3000")]),
    ("Black and red knights", &[("first", "0"), ("place", "knight"), ("walkers", "2"), ("squares", "250000")]),
    ("Queens at peace", &[("place", "queen"), ("steps", "60"), ("draw", "dots")]),
    ("No king sees its own value", &[("fill", "1"), ("where", "!contains(around(king), value)"), ("squares", "2025")]),
    ("A rook's Sudoku", &[("fill", "0"), ("where", "!contains(around(rook), value)"), ("squares", "16129")]),
    ("Pascal's triangle mod 3", &[("board", "triangle"), ("fill", "(at(x - 1, y + 1) + at(x, y + 1)) % 3"), ("start", "1"), ("squares", "3321")]),
    ("Ulam's spiral", &[("kind", "board"), ("where", "isprime(n)"), ("squares", "40401")]),
    ("Divisors on hexagons", &[("kind", "board"), ("board", "hex"), ("label", "numdiv(n)"), ("squares", "331"), ("numbers", "true")]),
    ("The EKG sequence", &[("kind", "graph"), ("start", "1,2"), ("moves", "lowest"), ("where", "gcd(n, cur) > 1"), ("terms", "1000"), ("mark", "isprime(term); red; ; primes")]),
    ("Recamán's arcs", &[("kind", "graph"), ("first", "0"), ("moves", "to(cur - step, cur + step)"), ("where", "n > cur || !visits"), ("max-visits", "any"), ("terms", "66"), ("draw", "arcs")]),
];
