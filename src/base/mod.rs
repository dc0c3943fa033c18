//! What every stage needs: errors, progress, the interface to the environment, arithmetic, and the parsing of numbers.

pub mod arith;
pub mod budget;
pub mod error;
pub mod host;
pub mod message;
pub mod packed_list;
pub mod progress;
pub mod quantity;
pub mod stack;
pub mod varint;
pub mod wording;

/// Appends `item` to a list that may grow huge. A full list's capacity grows by about an eighth, since doubling it
/// would ask for far more memory than the job's memory checks leave free.
pub fn push_frugally<T>(list: &mut Vec<T>, item: T) {
    if list.len() == list.capacity() {
        list.reserve_exact(list.len() / 8 + 16);
    }
    list.push(item);
}

/// Returns a configuration that runs a property test on `cases` inputs from a fixed seed, so that a failure can be
/// reproduced.
#[cfg(test)]
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
