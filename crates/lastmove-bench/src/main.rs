//! Races the `lastmove` command against its peers and prints the table that the docs quote.
//!
//!     cargo bench -p lastmove-bench -- [FILTER...]
//!
//! Only rows whose group or name contains a filter are run. `LASTMOVE_DATA` names the folder of
//! real inputs; the C++ baselines are looked for in `baselines` beside it.

mod inputs;
mod peers;
mod process;
mod race;
mod rows;

use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Where things are.
struct Site {
    lastmove: PathBuf,
    /// Generated inputs and compiled peers, kept between runs.
    scratch: PathBuf,
    data: Option<PathBuf>,
}

impl Site {
    fn prepare() -> Result<Self> {
        let root = Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("../..")
            .canonicalize()?;
        let target =
            std::env::var_os("CARGO_TARGET_DIR").map_or(root.join("target"), PathBuf::from);
        let built = Command::new(env!("CARGO"))
            .args(["build", "--release", "--quiet", "--bins", "--examples"])
            .current_dir(&root)
            .status()?;
        if !built.success() {
            return Err("the release build failed".into());
        }
        let scratch = target.join("bench");
        std::fs::create_dir_all(&scratch)?;
        let data = std::env::var_os("LASTMOVE_DATA").map(PathBuf::from);
        Ok(Self {
            lastmove: target.join("release/lastmove"),
            scratch,
            data,
        })
    }

    fn example(&self, name: &str) -> String {
        self.lastmove
            .with_file_name("examples")
            .join(name)
            .display()
            .to_string()
    }

    fn data_file(&self, name: &str) -> Result<String> {
        let path = self
            .data
            .as_ref()
            .ok_or("LASTMOVE_DATA is not set")?
            .join(name);
        if path.is_file() {
            Ok(path.display().to_string())
        } else {
            Err(format!("{} is missing", path.display()).into())
        }
    }
}

fn run(arguments: &[String]) -> Result<bool> {
    if let [flag, recipe, path] = arguments
        && flag == inputs::MAKE_FLAG
    {
        return inputs::make(recipe, Path::new(path)).map(|()| true);
    }
    let site = Site::prepare()?;
    let mut all_agree = true;
    println!("{}", race::HEADER);
    for row in rows::all() {
        if !arguments.is_empty()
            && !arguments
                .iter()
                .any(|filter| row.group == filter || row.name.contains(filter))
        {
            continue;
        }
        match (row.set_up)(&site) {
            Ok(race) => all_agree &= race.run(&row.name)?,
            Err(reason) => eprintln!("skipped {}: {reason}", row.name),
        }
    }
    Ok(all_agree)
}

fn main() -> ExitCode {
    match run(&std::env::args()
        .skip(1)
        .filter(|argument| argument != "--bench")
        .collect::<Vec<_>>())
    {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}
