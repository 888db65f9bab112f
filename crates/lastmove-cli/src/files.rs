//! Paths and standard input, which the shared crate does not know.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io;
use std::path::Path;

use lastmove::Input;
use lastmove_app::door::{Door, Source};
use lastmove_app::error::{Error, Result};
use lastmove_app::examples;

use same_file::Handle;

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
    /// The name and the identity of each input, so that no output replaces one.
    inputs: Vec<(String, Handle)>,
}

impl Files {
    /// The name under which the file at a path was read, if it was.
    pub fn input_at(&self, path: &Path) -> Option<&str> {
        // Opening a named pipe would wait for its other end.
        let wanted = path.is_file().then(|| Handle::from_path(path))?.ok()?;
        let (name, _) = self.inputs.iter().find(|(_, input)| *input == wanted)?;
        Some(name)
    }

    fn remember(&mut self, name: &str, identity: io::Result<Handle>) {
        if let Ok(identity) = identity {
            self.inputs.push((name.to_owned(), identity));
        }
    }
}

impl Door for Files {
    fn open(&mut self, name: &OsStr) -> Result<Option<Input>> {
        if name == "-" {
            self.has_read_standard_input = true;
            self.remember("standard input", Handle::stdin());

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
        let input = Input::read(&*name, &file, size)?;
        self.remember(&name, Handle::from_file(file));
        Ok(Some(input))
    }

    fn open_beside(&mut self, name: &OsStr, extension: &str) -> Result<Option<Input>> {
        let mut path = Path::new(name).to_owned();
        if path.extension().is_some_and(|last| last == "gz") {
            path.set_extension("");
        }
        for extension in [extension.to_owned(), format!("{extension}.gz")] {
            let beside = path.with_extension(extension);
            if beside.is_file() {
                return self.open(beside.as_os_str());
            }
        }
        Ok(None)
    }

    fn can_read_again(&self, source: &Source) -> bool {
        !matches!(source, Source::Named(name) if name == "-" || !Path::new(name).is_file())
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
