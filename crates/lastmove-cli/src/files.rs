//! Paths and standard input, which the shared crate does not know.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use lastmove::Input;
use lastmove_app::door::Door;
use lastmove_app::error::{Error, Result};
use lastmove_app::examples;

use crate::failure;

const SYSTEM_DICTIONARIES: [&str; 4] = [
    "/usr/share/dict/words",
    "/usr/dict/words",
    "/usr/share/dict/american-english",
    "/usr/share/dict/british-english",
];

/// The command's door: names are paths, `-` is standard input, and notices go to standard error.
#[derive(Debug, Default)]
pub struct Files {
    pub has_read_standard_input: bool,
}

impl Door for Files {
    fn open(&mut self, name: &OsStr) -> Result<Option<Input>> {
        if name == "-" {
            self.has_read_standard_input = true;
            return Ok(Some(Input::read(
                "standard input",
                io::stdin().lock(),
                None,
            )?));
        }
        let path = Path::new(name);
        let name = name.to_string_lossy();
        if name.starts_with(examples::PREFIX) && !path.exists() {
            return Ok(None);
        }
        let file = File::open(path)
            .map_err(|error| Error::usage(format!("{name}: cannot open it: {error}")))?;
        let size = file.metadata().ok().map(|metadata| metadata.len());
        Ok(Some(Input::read(name, file, size)?))
    }

    fn dictionary(&self) -> Option<OsString> {
        let found = SYSTEM_DICTIONARIES
            .into_iter()
            .find(|path| Path::new(path).is_file());
        found.map(OsString::from)
    }

    fn notice(&mut self, sentence: &str) {
        failure::notice(sentence);
    }
}

/// Writes a file whole or not at all.
pub fn write(path: &Path, text: &str) -> Result<()> {
    replace(path, text)
        .map_err(|error| Error::usage(format!("{}: cannot write it: {error}", path.display())))
}

fn replace(path: &Path, text: &str) -> io::Result<()> {
    // A link keeps leading to the file.
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    folder.metadata()?;
    let mut file = tempfile::Builder::new()
        .prefix(".lastmove")
        .make_in(folder, |path| File::create_new(path))?;
    file.write_all(text.as_bytes())?;
    file.as_file().sync_all()?;
    file.persist(&path)?;
    Ok(())
}
