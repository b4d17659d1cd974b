fn main() -> std::process::ExitCode {
    escena::main()
}
