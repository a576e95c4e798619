fn main() -> std::process::ExitCode {
    plainly_cli::run(std::env::args_os()).into()
}
