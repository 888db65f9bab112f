//! A game of the catalog, with the values of its options.

use lastmove::{Next, with_options};
use serde_json::{Map, Value};

use crate::catalog::GAMES;
use crate::catalog::common::{MISERE, NEXT, PLIES, ROUNDS};
use crate::catalog::game::Game;
use crate::error::{Error, Result};
use crate::options::numbers::Count;
use crate::options::{Ability, Options};

#[derive(Debug, Clone)]
pub struct Setup {
    pub game: &'static Game,
    pub options: Options,
}

impl Setup {
    /// Reads one flat object, whose field `game` names the game.
    pub fn from_json(text: &str) -> Result<Self> {
        let mut fields: Map<String, Value> = serde_json::from_str(text)?;
        let name = fields.remove("game").unwrap_or_default();
        let game = GAMES.iter().find(|game| game.name == name);
        let game = game.ok_or_else(|| Error::usage(format!("there is no game {name}")))?;
        let options = Options::from_json(fields, game.options(), game.name)?;
        Ok(Self { game, options })
    }

    /// Whether an option that sets the position is given, and does nothing else.
    pub fn sets_only_position(&self, name: &str) -> bool {
        let gives_board = name == "start" && self.game.can(Ability::ShapedByStart);
        self.options.has_named(name) && !gives_board
    }

    pub fn is_misere(&self) -> bool {
        self.options.has(&MISERE)
    }

    pub fn counts_plies(&self) -> bool {
        self.options.has(&PLIES)
    }

    pub(crate) fn refuse_plies(&self) -> Result<()> {
        if self.counts_plies() {
            return Err(Error::usage(with_options(
                "[plies] is for solve and moves, and for the table of a token, a board or your own game, in \
                 a single round",
            )));
        }
        Ok(())
    }

    pub fn rounds(&self) -> u64 {
        self.options
            .number(&ROUNDS)
            .map_or(1, |Count(rounds)| rounds)
    }

    pub fn next(&self) -> Next {
        self.options.choice(&NEXT).unwrap_or_default()
    }
}
