//! An exact solver for two-player games: who wins under perfect play, and how.
//!
//! Data flows one way. An [`Input`] becomes a [`Graph`] or a [`WordList`]; a game such as
//! [`Geography`] or [`Ghost`] adds the rules and makes a [`Solver`]; the solver answers questions
//! within a [`Budget`], picking the cheapest exact method itself.
//!
//! ```
//! use lastmove::{Budget, Geography, Graph, Input, Next, Outcome};
//!
//! let graph = Graph::read(Input::new("map.txt", "Oslo Bergen\nOslo Tromsø\nTromsø Alta\n"))?;
//! let mut solver = Geography::new(graph).start("Oslo").solver()?;
//! let moves = solver.moves(&Budget::default())?;
//! assert!(moves.rows.names(Outcome::Win).eq(["Bergen"]));
//!
//! // Over two rounds, the first is worth losing: the loser starts the second.
//! let solution = solver.rounds(2, Next::Loser)?.solve(&Budget::default())?;
//! assert_eq!(solution.best.as_deref(), Some("Tromsø"));
//! # Ok::<(), lastmove::Error>(())
//! ```

#[cfg(doctest)]
#[doc = include_str!("../../../docs/own-game.md")]
struct Manual;

// Each folder imports only from those that are listed before it. `tests/layers.rs` checks that.

// Threads, and the instructions that the processor has.
mod machine;

// Flat lists, interned strings and numberings.
mod collections;

// What comes back: outcomes, rows, maps, previews and errors.
mod answer;

// What is asked and what it may cost: budgets, meters and rounds.
mod question;

// The trait for a game of your own, and the adapter for rules in other languages.
pub mod rules;

// What a saved search holds, and how it is stored.
mod saved;

// Readers of graphs, word lists and starts.
mod input;

// The algorithms, which know no game by name.
mod solve;

// The provers, which write out the steps of a verdict for the checker.
mod prove;

// The traits between verbs and games: what every game does, and what some can.
mod arena;

// A game in progress, with its history and the terms that it is played on.
mod solver;

// Each game's rules, and which algorithm fits which of its positions.
mod games;

// The questions that a solver answers, each written once for all games.
mod verbs;

pub use answer::{
    BoardView, Colour, Coordinates, Core, Cost, Critical, CriticalWord, Ending, Error, Evaluation,
    Link, Map, Mention, Message, Moves, Outcome, Period, Place, Player, Reading, Result, RoundGoal,
    Row, Rows, Solution, Spot, SpotContent, Stem, Stopped, Table, Tiling, Value, Winner, Words,
    option, with_options,
};
#[doc(hidden)]
pub use collections::labels::read_count;
pub use games::board::Board;
pub use games::chain::{Chain, HouseRule, Language};
pub use games::custom::{Contest, Custom};
pub use games::geography::{Burn, Geography};
pub use games::ghost::{Ghost, Variant};
pub use games::heaps::Heaps;
pub use games::judge;
#[cfg(feature = "lua")]
pub use games::script::Script;
pub use games::token::Token;
pub use input::Input;
pub use input::graph::{Graph, GraphFormat};
pub use input::starts::Starts;
pub use input::words::{WordFormat, WordList};
pub use question::{Budget, Next, Progress};
pub use rules::game::Game;
pub use solver::Solver;
pub use verbs::check::Checked;
pub use verbs::chosen::ChosenMoves;
pub use verbs::formula::{Formula, Formulas};
pub use verbs::pattern::Pattern;
pub use verbs::prove::Proved;
pub use verbs::review::{Review, Reviewed};
pub use verbs::save::merge_facts;
pub use verbs::strategy::plan::{Chance, Group, Plan, Reply, Step, Strategy};
pub use verbs::suggest::Suggestion;
pub use verbs::value::{compare, evaluate};
