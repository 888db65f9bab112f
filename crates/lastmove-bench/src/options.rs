//! The benchmark's command line.

use std::path::PathBuf;

use crate::site::Result;

pub const USAGE: &str = "\
Usage: cargo bench -p lastmove-bench -- [--against PATH] [FILTER...]

  FILTER          Run only this group, or the rows with this in their name. The groups are
                  trees, graphs, reading, ghost, fragments, chains, hard-chains, threads,
                  heaps, own-rules, boards, proofs and python. With --against, duels plays
                  the two builds against each other instead. The group matches plays suggest
                  against plain alpha-beta.
  --against PATH  Race another build of lastmove in place of the peers. PATH is its release
                  folder, which holds lastmove and examples/.

LASTMOVE_DATA names a folder of real inputs, with words/ and chain/ in it and
baselines/chain.cpp beside it. Without it, the lists that lastmove ships are used.
Relative paths start at the repository's root.";

#[derive(Default)]
pub struct Options {
    /// The release folder of another build.
    pub against: Option<PathBuf>,
    filters: Vec<String>,
}

impl Options {
    pub fn parse(arguments: &[&str]) -> Result<Self> {
        let mut options = Self::default();
        let mut arguments = arguments.iter();
        while let Some(&argument) = arguments.next() {
            if argument == "--against" {
                let folder = arguments.next().ok_or("--against needs a folder")?;
                options.against = Some(folder.into());
            } else if argument.starts_with('-') {
                return Err(format!("no such option: {argument}\n\n{USAGE}").into());
            } else {
                options.filters.push(argument.into());
            }
        }
        Ok(options)
    }

    pub fn names(&self, group: &str) -> bool {
        self.filters.iter().any(|filter| filter == group)
    }

    pub fn selects(&self, group: &str, name: &str) -> bool {
        let matches = |filter: &String| group == filter || name.contains(filter);
        self.filters.is_empty() || self.filters.iter().any(matches)
    }
}
