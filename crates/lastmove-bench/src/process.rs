//! Times one whole process.

use std::io::Read;
use std::process::{Command, Stdio};
use std::time::Instant;

use crate::Result;

pub struct Run {
    pub seconds: f64,
    pub megabytes: f64,
    pub output: String,
}

pub fn measure(command: &[String], refuses: bool) -> Result<Run> {
    let began = Instant::now();
    let mut child = Command::new(&command[0])
        .args(&command[1..])
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()?;
    let mut output = String::new();
    child
        .stdout
        .take()
        .ok_or("no pipe")?
        .read_to_string(&mut output)?;
    let mut status = 0;
    // SAFETY: all zeros is a valid `rusage`, and both pointers outlive the call.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::wait4(child.id() as libc::pid_t, &mut status, 0, &mut usage);
        usage
    };
    let seconds = began.elapsed().as_secs_f64();
    // Exit code 3 is an answer with something still unknown.
    if !libc::WIFEXITED(status) || matches!(libc::WEXITSTATUS(status), 0 | 3) == refuses {
        return Err(format!("`{}` failed", command.join(" ")).into());
    }
    let unit = if cfg!(target_os = "macos") {
        1.0
    } else {
        1024.0
    };
    Ok(Run {
        seconds,
        megabytes: usage.ru_maxrss as f64 * unit / 1e6,
        output,
    })
}
