//! Paths and standard input, which the shared crate does not know.

use std::collections::{BTreeSet, HashMap};
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use lastmove::{Input, Message};
use lastmove_app::door::{Door, Fill};
use lastmove_app::error::{Error, FileFault, Result};
use lastmove_app::examples;
use same_file::Handle;

use crate::output::{Output, regular_file};
use crate::reading::read_file;

const STANDARD_INPUT: &str = "standard input";

const SYSTEM_DICTIONARIES: [&str; 4] = [
    "/usr/share/dict/words",
    "/usr/dict/words",
    "/usr/share/dict/american-english",
    "/usr/share/dict/british-english",
];

/// A door whose names are paths, and where `-` is standard input.
pub struct Files {
    /// Inputs that are in memory. Their names come before any path.
    pub held: HashMap<OsString, Vec<u8>>,
    /// How many threads may read a large file.
    pub threads: usize,
    notify: Box<dyn FnMut(&Message) + Send>,
    /// The notices of this request, which each of its slices would repeat.
    pub(crate) told: Vec<Message>,
    pub has_read_standard_input: bool,
    /// If it is `Some`, it gets a copy of each file that is read.
    pub copies: Option<HashMap<OsString, Vec<u8>>>,
    /// The name and the full path of each input, so that no output replaces one.
    inputs: BTreeSet<(String, PathBuf)>,
}

impl Files {
    /// `notify` gets each notice.
    pub fn new(notify: impl FnMut(&Message) + Send + 'static) -> Self {
        Self {
            held: HashMap::new(),
            threads: 1,
            notify: Box::new(notify),
            told: Vec::new(),
            has_read_standard_input: false,
            copies: None,
            inputs: BTreeSet::new(),
        }
    }

    /// False for an input that is used up by reading it.
    pub fn can_read_again(&self, name: &OsStr) -> bool {
        self.held.contains_key(name) || (name != "-" && Path::new(name).is_file())
    }

    pub fn refuse_to_replace_input(&self, output: &Output) -> Result<()> {
        let Some(input) = self.input_at(&output.target) else {
            return Ok(());
        };
        let cause = format!("writing it would replace an input, {input}; name another file");
        let name = output.name.display();
        Err(Error::file(name, cause, FileFault::Unusable))
    }

    fn take_standard_input(&mut self) -> Result<()> {
        if std::mem::replace(&mut self.has_read_standard_input, true) {
            return Err(Error::usage(
                "standard input can be read only once; give the other inputs as files",
            ));
        }
        Ok(())
    }

    /// The name under which the file at a path was read, if it was.
    fn input_at(&self, path: &Path) -> Option<&str> {
        let wanted = regular_file(path)?;
        if self.has_read_standard_input && Handle::stdin().is_ok_and(|input| input == wanted) {
            return Some(STANDARD_INPUT);
        }
        let is_wanted = |(_, input): &&(_, PathBuf)| regular_file(input).as_ref() == Some(&wanted);
        let (name, _) = self.inputs.iter().find(is_wanted)?;
        Some(name)
    }

    fn remember(&mut self, name: &OsStr) {
        if let Ok(path) = Path::new(name).canonicalize() {
            self.inputs
                .insert((name.to_string_lossy().into_owned(), path));
        }
    }

    fn read(&mut self, name: &OsStr) -> Result<Option<Input>> {
        if name == "-" {
            self.take_standard_input()?;
            return Ok(Some(Input::read(STANDARD_INPUT, io::stdin().lock(), None)?));
        }
        let path = Path::new(name);
        let name = name.to_string_lossy();
        if name.starts_with(examples::PREFIX) && !path.exists() {
            return Ok(None);
        }
        let file = File::open(path).map_err(|error| unopened(&name, &error))?;
        Ok(Some(read_file(&name, &file, self.threads)?))
    }
}

impl Door for Files {
    fn open(&mut self, name: &OsStr) -> Result<Option<Input>> {
        if name != "-" {
            self.remember(name);
        }
        if let Some(bytes) = self.held.get(name) {
            return Ok(Some(Input::new(name.to_string_lossy(), bytes.as_slice())));
        }
        let input = self.read(name)?;
        if let (Some(copies), Some(input)) = (&mut self.copies, &input) {
            copies.insert(name.to_owned(), input.bytes().to_vec());
        }
        Ok(input)
    }

    fn open_beside(&mut self, name: &OsStr, extension: &str) -> Result<Option<Input>> {
        let mut path = Path::new(name).to_owned();
        if path.extension().is_some_and(|last| last == "gz") {
            path.set_extension("");
        }
        for extension in [extension.to_owned(), format!("{extension}.gz")] {
            let beside = path.with_extension(extension);
            if self.held.contains_key(beside.as_os_str()) || beside.is_file() {
                return self.open(beside.as_os_str());
            }
        }
        Ok(None)
    }

    fn stream(&mut self, name: &OsStr) -> Result<(String, Box<dyn Read + '_>)> {
        let shown = name.to_string_lossy().into_owned();
        if name == "-" {
            self.take_standard_input()?;
            return Ok((STANDARD_INPUT.into(), Box::new(io::stdin().lock())));
        }
        if let Some(bytes) = self.held.get(name) {
            return Ok((shown, Box::new(bytes.as_slice())));
        }
        let opened = match File::open(name) {
            Ok(_) if Path::new(name).is_dir() => Err(io::ErrorKind::IsADirectory.into()),
            opened => opened,
        };
        let file = opened.map_err(|error| unopened(&shown, &error))?;
        Ok((shown, Box::new(file)))
    }

    fn write(&mut self, name: &OsStr, fill: Fill) -> Result<()> {
        Output::new(Path::new(name))?.fill(fill)
    }

    fn dictionary(&self) -> Option<OsString> {
        let mut paths = SYSTEM_DICTIONARIES.into_iter().map(Path::new);
        paths.find(|path| path.is_file()).map(OsString::from)
    }

    fn notice(&mut self, sentence: Message) {
        if !self.told.contains(&sentence) {
            (self.notify)(&sentence);
            self.told.push(sentence);
        }
    }
}

fn unopened(name: &str, error: &io::Error) -> Error {
    let fault = match error.kind() {
        io::ErrorKind::NotFound => FileFault::Missing,
        _ => FileFault::Unusable,
    };
    Error::file(name, format!("cannot open it: {error}"), fault)
}
