//! Matches of `play` against another build's, from openings that are not solved.

use std::io::{BufRead, BufReader, Lines, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::Value;

use crate::inputs;
use crate::site::{Result, Site};

pub const GROUP: &str = "duels";

const LISTS: [&str; 3] = ["ja_nouns", "zh_tone", "en_words"];

/// Each is played twice, with the sides swapped.
const OPENINGS: usize = 17;
const SECONDS_A_MOVE: &str = "0.2";

/// An opening counts as unsolved after a search of so many positions.
const SOLVING_NODES: &str = "500000";

/// Prints how many games this build wins on each list.
pub fn run(site: &Site, other_build: &Path) -> Result<()> {
    let lists = if site.has_data() {
        let path = |list| site.data_file(&format!("chain/{list}.tsv"));
        LISTS.into_iter().map(path).collect::<Result<_>>()?
    } else {
        vec![inputs::shipped(site, "japanese.csv")?]
    };
    println!("| List | Games | This build wins |\n|---|---|---|");
    for list in lists {
        let openings = unsolved_openings(&site.release, &list)?;
        let mut wins = 0;
        for opening in &openings {
            wins += usize::from(first_wins([&site.release, other_build], &list, opening)?);
            wins += usize::from(!first_wins([other_build, &site.release], &list, opening)?);
        }
        let name = Path::new(&list).file_stem().unwrap_or_default().display();
        println!("| {name} | {} | {wins} |", 2 * openings.len());
    }
    Ok(())
}

fn unsolved_openings(build: &Path, list: &str) -> Result<Vec<String>> {
    let output = Command::new(build.join("lastmove"))
        .args(["moves", "chain", list, "--format", "json"])
        .args(["--threads", "1", "--max-nodes", SOLVING_NODES])
        .output()?;
    let answer: Value = serde_json::from_slice(&output.stdout)?;
    let rows = answer["moves"].as_array().ok_or("no moves")?;
    let open = rows.iter().filter(|row| row["outcome"] == "unknown");
    let words = open.filter_map(|row| row["move"].as_str().map(str::to_owned));
    Ok(fastrand::Rng::with_seed(1).choose_multiple(words, OPENINGS))
}

/// Whether the build that answers the opening wins.
fn first_wins(builds: [&Path; 2], list: &str, opening: &str) -> Result<bool> {
    let mut players = [
        Opponent::start(builds[0], list, opening, "solver")?,
        Opponent::start(builds[1], list, opening, "me")?,
    ];
    let mut mover = 0;
    loop {
        match players[mover].next_turn()? {
            Turn::Plays(word) => players[1 - mover].tell(&word)?,
            Turn::HasWon => return Ok(mover == 0),
            Turn::HasLost => return Ok(mover == 1),
        }
        mover = 1 - mover;
    }
}

enum Turn {
    Plays(String),
    /// By a proof, which can take thousands of moves to play out.
    HasWon,
    HasLost,
}

struct Opponent {
    child: Child,
    said: Lines<BufReader<ChildStdout>>,
}

impl Opponent {
    fn start(build: &Path, list: &str, opening: &str, first: &str) -> Result<Self> {
        let mut child = Command::new(build.join("lastmove"))
            .args(["play", "chain", list, "--after", opening, "--first", first])
            .args(["--threads", "1", "--timeout", SECONDS_A_MOVE])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()?;
        let said = BufReader::new(child.stdout.take().ok_or("no pipe")?).lines();
        Ok(Self { child, said })
    }

    fn next_turn(&mut self) -> Result<Turn> {
        for line in &mut self.said {
            let line = line?;
            if line.ends_with("It is proved to win.") {
                return Ok(Turn::HasWon);
            }
            if let Some((word, _)) = line
                .strip_prefix("I play \"")
                .and_then(|rest| rest.split_once('"'))
            {
                return Ok(Turn::Plays(word.to_owned()));
            }
            if line.starts_with("You win") {
                return Ok(Turn::HasLost);
            }
            if line.starts_with("Cannot play") {
                return Err(line.into());
            }
        }
        Err("a player left the game".into())
    }

    fn tell(&mut self, word: &str) -> Result<()> {
        let input = self.child.stdin.as_mut().ok_or("no pipe")?;
        Ok(writeln!(input, "{word}")?)
    }
}

impl Drop for Opponent {
    fn drop(&mut self) {
        // It may have ended by itself.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
