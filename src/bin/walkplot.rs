//! The `walkplot` command. Its code is in the library, where the Python package can run it too.

#![forbid(unsafe_code)]

use std::process::ExitCode;

fn main() -> ExitCode {
    walkplot::run_command(std::env::args_os().collect()).into()
}
