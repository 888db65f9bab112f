//! Every game, as one value each. The command's flags and help, Python's functions and the page's
//! forms all come from here, and nothing else knows a game by its name.
//!
//! CONTRIBUTING.md has the steps for adding a game or an option.

mod board;
pub mod board_offers;
mod chain;
pub mod common;
pub mod game;
mod geography;
mod ghost;
mod graph_file;
mod heaps;
mod house_rules;
pub mod own;
pub mod profile;
#[cfg(feature = "lua")]
mod script;
mod text_file;
mod token;
mod word_file;

use game::Game;

use crate::options::Ability;

/// In the order in which the doors list them.
pub static GAMES: &[&Game] = &[
    &chain::GAME,
    &ghost::GAME,
    &geography::GAME,
    &token::GAME,
    &heaps::GAME,
    &board::GAME,
    #[cfg(feature = "lua")]
    &script::GAME,
    &own::GAME,
];

/// The names of the command's games that have an ability.
pub fn names_with(ability: Ability) -> impl Iterator<Item = String> {
    let able = GAMES
        .iter()
        .filter(move |game| game.can(ability) && game.command.is_some());
    able.map(|game| game.name.to_owned())
}
