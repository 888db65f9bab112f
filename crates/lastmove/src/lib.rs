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

mod answer;
mod arena;
mod collections;
mod games;
mod input;
pub mod judge;
mod machine;
mod prove;
mod question;
pub mod rules;
mod saved;
mod solve;
mod solver;
mod verbs;

pub use answer::error::{Error, Result};
pub use answer::map::{Link, Map, Place};
pub use answer::message::{Mention, Message, option, option_with};
pub use answer::outcome::{Ending, Outcome, Player};
pub use answer::{
    Coordinates, Core, Critical, CriticalWord, Moves, Period, Row, Rows, Solution, Table, Value,
    Words,
};
pub use games::chain::{Chain, HouseRule, Language};
pub use games::custom::{Contest, Custom};
pub use games::geography::{Burn, Geography};
pub use games::ghost::{Ghost, Variant};
pub use games::heaps::Heaps;
#[cfg(feature = "lua")]
pub use games::script::Script;
pub use games::token::Token;
pub use input::Input;
pub use input::graph::{Graph, GraphFormat};
pub use input::words::{WordFormat, WordList};
pub use question::budget::{Budget, Progress, Stopped};
pub use question::rounds::{Next, RoundGoal};
pub use question::starts::Starts;
pub use rules::game::Game;
pub use solver::Solver;
pub use verbs::check::Checked;
pub use verbs::pattern::Pattern;
pub use verbs::portion::Portion;
pub use verbs::prove::Proved;
pub use verbs::review::{Review, Reviewed};
pub use verbs::save::merge_facts;
pub use verbs::strategy::plan::{Chance, Group, Plan, Reply, Step, Strategy};
pub use verbs::suggest::Suggestion;
