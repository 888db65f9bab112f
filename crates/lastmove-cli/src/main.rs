//! The `lastmove` program.

use std::process::ExitCode;

#[cfg(target_os = "linux")]
#[global_allocator]
static ALLOCATOR: lastmove_host::huge_pages::HugePages = lastmove_host::huge_pages::HugePages {
    when_exhausted: || lastmove_cli::exit_for_lack_of_memory(),
};

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().collect();
    lastmove_cli::run(&arguments).into()
}
