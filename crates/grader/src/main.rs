//! The `grader` command, with the variants that it ships with.

fn main() -> std::process::ExitCode {
    puzzle_grader::run(puzzle_registry::variants())
}
