//! The `snake-oracle` program.

fn main() -> std::process::ExitCode {
    snake_oracle::cli::main()
}
