//! The examples that the playground offers: a few recipes of each kind.

/// An example that the page offers.
pub struct Sample {
    pub name: &'static str,
    /// The rule in plain English. It must stay true if the user changes the length or the colours.
    pub sentence: &'static str,
    /// More words by which a search finds the example.
    pub tags: &'static str,
    /// The recipe, as keys with their values.
    pub keys: &'static [(&'static str, &'static str)],
}

#[rustfmt::skip]
pub const SAMPLES: &[Sample] = &[
    Sample {
        name: "The trapped knight",
        sentence: "A chess knight on a numbered spiral always leaps to the lowest square that it has not visited.",
        tags: "Numberphile",
        keys: &[("moves", "knight")],
    },
    Sample {
        name: "Prime sums",
        sentence: "Step to the nearest unvisited square whose number, added to the current one, makes a prime.",
        tags: "",
        keys: &[("moves", "nearest"), ("where", "isprime(n + cur)"), ("steps", "20000")],
    },
    Sample {
        name: "A knight's tour",
        sentence: "A knight on a chessboard always leaps to the square with the fewest ways out, and so visits all 64.",
        tags: "Numberphile Warnsdorff",
        keys: &[("board", "8x8"), ("moves", "knight"), ("rank", "exits"), ("text", "when + 1")],
    },
    Sample {
        name: "The dragon curve",
        sentence: "Turn left or right as the creases do in a strip of paper that has been folded in half again and again.",
        tags: "Numberphile fractal",
        keys: &[("turn", r"if(step > 1, 2 - (step-1) \ 2^valuation(step-1, 2) % 4, 0)"), ("steps", "4096")],
    },
    Sample {
        name: "Left at each prime",
        sentence: "Go straight ahead, but turn left whenever the number of the step is prime.",
        tags: "",
        keys: &[("turn", "isprime(step)"), ("steps", "20000")],
    },
    Sample {
        name: "Langton's ant",
        sentence: "An ant turns one way on a square that it has visited an odd number of times, and the other way on the rest.",
        tags: "",
        keys: &[("turn", "if(cur_visits % 2, -1, 1)"), ("steps", "12000"), ("draw", "cells")],
    },
    Sample {
        name: "Three knights",
        sentence: "Three knights take turns, and each leaps to the lowest square that none has visited.",
        tags: "",
        keys: &[("moves", "knight"), ("walkers", "3")],
    },
    Sample {
        name: "A knight and a zebra",
        sentence: "A knight and a zebra take turns, and each leaps to the lowest square that neither has visited.",
        tags: "",
        keys: &[("moves", "knight; zebra"), ("steps", "3000")],
    },
    Sample {
        name: "Black and red knights",
        sentence: "Two players take turns to put a knight on the lowest empty square that no enemy knight attacks.",
        tags: "",
        keys: &[("first", "0"), ("place", "knight"), ("walkers", "2"), ("squares", "250000")],
    },
    Sample {
        name: "Queens at peace",
        sentence: "Put each queen on the lowest square of the spiral that no other queen attacks.",
        tags: "",
        keys: &[("place", "queen"), ("steps", "60"), ("draw", "dots")],
    },
    Sample {
        name: "No king sees its own value",
        sentence: "Write on each square the least positive number that is on none of its eight neighbours.",
        tags: "",
        keys: &[("fill", "1"), ("where", "!contains(around(king), value)"), ("squares", "2025")],
    },
    Sample {
        name: "A rook's Sudoku",
        sentence: "Write on each square the least number, from 0 on, that is not yet in its row or its column.",
        tags: "",
        keys: &[("fill", "0"), ("where", "!contains(around(rook), value)"), ("squares", "16129")],
    },
    Sample {
        name: "Pascal's triangle mod 3",
        sentence: "Each cell is the sum of the two above it, and only the remainder on division by 3 is kept.",
        tags: "fractal Sierpinski",
        keys: &[("board", "triangle"), ("fill", "(at(x - 1, y + 1) + at(x, y + 1)) % 3"), ("start", "1"), ("squares", "3321")],
    },
    Sample {
        name: "Ulam's spiral",
        sentence: "Number the squares along a spiral and mark the primes, which line up along diagonals.",
        tags: "Numberphile",
        keys: &[("kind", "board"), ("where", "isprime(n)"), ("squares", "40401")],
    },
    Sample {
        name: "Divisors on hexagons",
        sentence: "Number hexagons along a spiral, and write on each how many divisors its number has.",
        tags: "",
        keys: &[("kind", "board"), ("board", "hex"), ("label", "numdiv(n)"), ("squares", "331"), ("numbers", "true")],
    },
    Sample {
        name: "The EKG sequence",
        sentence: "Each term is the lowest unused number that shares a factor with the term before it.",
        tags: "",
        keys: &[("kind", "graph"), ("start", "1,2"), ("moves", "lowest"), ("where", "gcd(n, cur) > 1"), ("terms", "1000"), ("mark", "isprime(term); red; ; primes")],
    },
    Sample {
        name: "Recamán's arcs",
        sentence: "At step n, jump back by n if that lands on a new positive number, and otherwise jump forward by n.",
        tags: "Numberphile Recaman",
        keys: &[("kind", "graph"), ("first", "0"), ("moves", "to(cur - step, cur + step)"), ("where", "n > cur || !visits"), ("max-visits", "any"), ("terms", "66"), ("draw", "arcs")],
    },
];
