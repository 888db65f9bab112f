//! Times one whole process.

use std::io::Read;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::Instant;

use crate::site::Result;

/// The unit of `ru_maxrss`.
const BYTES_PER_UNIT: f64 = if cfg!(target_os = "macos") {
    1.0
} else {
    1024.0
};

pub struct Run {
    pub seconds: f64,
    /// The peak of resident memory.
    pub megabytes: f64,
    pub output: String,
    pub status: ExitStatus,
}

pub fn measure(program: &str, arguments: &[String]) -> Result<Run> {
    let began = Instant::now();
    let mut child = Command::new(program)
        .args(arguments)
        .stdin(Stdio::null())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()?;
    let mut output = String::new();
    let mut pipe = child.stdout.take().ok_or("no pipe")?;
    pipe.read_to_string(&mut output)?;
    let (status, usage) = wait(child);
    Ok(Run {
        seconds: began.elapsed().as_secs_f64(),
        megabytes: usage.ru_maxrss as f64 * BYTES_PER_UNIT / 1e6,
        output,
        status,
    })
}

/// As `Child::wait`, which does not tell what the child used.
fn wait(child: Child) -> (ExitStatus, libc::rusage) {
    let mut status = 0;
    // SAFETY: all zeros is a valid `rusage`, and both pointers outlive the call.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::wait4(child.id() as libc::pid_t, &mut status, 0, &mut usage);
        usage
    };
    (ExitStatus::from_raw(status), usage)
}
