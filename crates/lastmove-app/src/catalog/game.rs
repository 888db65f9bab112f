//! What the catalog says of a game.

use lastmove::{Budget, Solver};
use serde::Serialize;

use super::common;
use super::profile::Profile;
use crate::door::Door;
use crate::error::Result;
use crate::options::{Ability, OptionSpec, Options, Section};

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "GameSpec"))]
pub struct Game {
    /// Its word in a command, and its function in Python.
    pub name: &'static str,
    /// A line for the help, and the first of its function's docstring.
    #[serde(skip)]
    pub about: &'static str,
    /// The argument that follows its name.
    pub input: Option<OptionSpec>,
    /// Its own options. Those of [`common`] come with them.
    pub sections: &'static [Section],
    pub abilities: &'static [Ability],
    /// Reads the input and sets up the start.
    #[serde(skip)]
    pub solver: fn(&Options, &mut dyn Door, &Budget) -> Result<Solver>,
    #[serde(skip)]
    pub profile: fn(&Options, &Solver) -> Profile,
    /// What each door needs beyond that. A door without its entry does not offer the game.
    #[serde(skip)]
    pub command: Option<CommandEntry>,
    #[serde(skip)]
    pub python: PythonEntry,
    pub page: Option<PageEntry>,
}

#[derive(Debug)]
pub struct CommandEntry {
    /// For the help: the arguments of a plain example, and of one that shows more.
    pub position_examples: [&'static str; 2],
    pub table_examples: [&'static str; 2],
    /// An example in which moves have been played.
    pub played_example: &'static str,
    /// Whether a word is plainly its input, so that a command without the game can be corrected.
    pub recognises: fn(&str) -> bool,
}

#[derive(Debug)]
pub struct PythonEntry {
    /// The rest of its function's docstring. Without one, no function is generated.
    pub docstring: Option<&'static str>,
    pub notation: Notation,
}

/// How Python's objects stand for positions and moves.
#[derive(Debug, Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Notation {
    Text,
    /// The nodes of a graph.
    Nodes,
    /// Lists of numbers.
    Heaps,
    /// Whatever JSON can hold.
    Json,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct PageEntry {
    /// Its name in links.
    pub id: &'static str,
    pub title: &'static str,
    /// What the first screen says of it.
    pub teaser: &'static str,
    /// Its rules in a sentence, unless an option has another.
    pub rules: &'static str,
    /// Its tabs, each with its label.
    pub views: &'static [(View, &'static str)],
    /// The options of a link that gives none.
    pub defaults: LinkOptions,
    /// The links under it on the first screen: each one's label, view and options.
    pub shortcuts: &'static [(&'static str, View, LinkOptions)],
    pub art: Art,
}

/// Options as a link has them: each name with its value.
pub type LinkOptions = &'static [(&'static str, &'static str)];

#[derive(Debug, Clone, Copy, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum View {
    Explore,
    Play,
    Starts,
    Keys,
    Compare,
    Review,
    Sheet,
}

// The tabs that have the same label in every game.
pub const EXPLORE: (View, &str) = (View::Explore, "Explore");
pub const PLAY: (View, &str) = (View::Play, "Play");
pub const COMPARE: (View, &str) = (View::Compare, "Compare");
pub const REVIEW: (View, &str) = (View::Review, "Review");

/// A small picture for the first screen, 240 wide and 88 high.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "lowercase")]
pub enum Art {
    /// A row of tiles, the last of which is marked.
    Tiles { texts: &'static [&'static str] },
    /// The lines of an SVG path, with dots on them. The first dot is marked.
    Dots {
        path: &'static str,
        dots: &'static [(u8, u8)],
    },
}

impl Game {
    pub fn can(&self, ability: Ability) -> bool {
        self.abilities.contains(&ability)
    }

    /// Its input and its own options.
    pub fn own_options(&self) -> impl Iterator<Item = &OptionSpec> {
        let in_sections = self.sections.iter().flat_map(|section| section.options);
        let specs = self.input.iter().chain(in_sections);
        specs.flat_map(OptionSpec::with_flags)
    }

    /// Every option that it takes.
    pub fn options(&self) -> impl Iterator<Item = &OptionSpec> {
        self.own_options().chain(common::options())
    }
}
