//! The `irgraft` command.

#[cfg(all(target_os = "linux", target_env = "gnu", target_pointer_width = "64"))]
mod allocator;

fn main() -> std::process::ExitCode {
    #[cfg(all(target_os = "linux", target_env = "gnu", target_pointer_width = "64"))]
    allocator::enable_huge_pages();
    irgraft_cli::main(&[])
}
