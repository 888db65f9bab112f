//! Reads a file, and a large one on several threads: most of the time goes on fresh pages.

use std::fs::File;

use lastmove::Input;

/// A thread is worth starting for this much.
const LEAST_SHARE: usize = 4 << 20;

/// Larger files are left for [`Input::read`] to refuse.
const MOST_BYTES: u64 = 1 << 30;

pub fn read_file(name: &str, file: &File, threads: usize) -> lastmove::Result<Input> {
    let size = file.metadata().ok().map(|metadata| metadata.len());
    let bytes = size.and_then(|size| read_in_shares(file, size, threads));
    let input = match bytes {
        Some(bytes) => Input::new(name, bytes),
        None => Input::read(name, file, size)?,
    };
    Ok(input.threads(threads))
}

/// `None` if threads do not pay, or anything goes wrong. The file's own position does not move.
#[cfg(unix)]
fn read_in_shares(file: &File, size: u64, threads: usize) -> Option<Vec<u8>> {
    use std::os::unix::fs::FileExt;

    let threads = threads.min(size as usize / LEAST_SHARE);
    if threads < 2 || size > MOST_BYTES {
        return None;
    }
    let mut bytes = vec![0; size as usize];
    let share_len = bytes.len().div_ceil(threads);
    std::thread::scope(|scope| {
        let mut readers = Vec::new();
        for (index, share) in bytes.chunks_mut(share_len).enumerate() {
            let read = move || file.read_exact_at(share, (index * share_len) as u64);
            readers.push(std::thread::Builder::new().spawn_scoped(scope, read).ok()?);
        }
        readers
            .into_iter()
            .try_for_each(|reader| reader.join().ok()?.ok())
    })?;
    let has_grown = file.read_at(&mut [0], size).ok()? > 0;
    (!has_grown).then_some(bytes)
}

#[cfg(not(unix))]
fn read_in_shares(_: &File, _: u64, _: usize) -> Option<Vec<u8>> {
    None
}

#[test]
fn threads_read_the_same_graph() {
    use std::io::{Seek, Write};

    let mut text = String::new();
    for line in 0..600_000 {
        if line == 400_000 {
            text += "# half-time\n";
        }
        text += &format!("{} {}\n", 1_000_000 + 3 * line, 2_000_000 - line);
    }
    assert!(text.len() > 2 * LEAST_SHARE);
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(text.as_bytes()).unwrap();
    let [alone, together] = [1, 3].map(|threads| {
        file.rewind().unwrap();
        lastmove::Graph::read(read_file("edges", &file, threads).unwrap()).unwrap()
    });
    assert_eq!(together.edge_count(), 600_000);
    assert_eq!(together.vertex_count(), alone.vertex_count());
    assert!(together.edges().eq(alone.edges()));
}
