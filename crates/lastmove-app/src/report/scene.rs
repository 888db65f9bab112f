//! What was asked, as far as a sentence needs to say it.

use lastmove::{Next, Player};

use crate::catalog::profile::Wording;

#[derive(Debug, Clone)]
pub struct Scene {
    pub wording: Wording,
    /// It is empty before the first move of a game without a start.
    pub position: String,
    pub mover: Player,
    pub rounds: u64,
    pub next: Next,
    /// In a game with sides, the names of the first player's and the second's.
    pub sides: Option<[String; 2]>,
    /// In a scored game, the mover's points so far less the opponent's.
    pub lead: Option<i64>,
    /// The position as lines of text, if the rules can show it.
    pub board: Option<String>,
}

impl Scene {
    pub fn side(&self, player: Player) -> Option<&str> {
        let [first, second] = self.sides.as_ref()?;
        match player {
            Player::First => Some(first),
            Player::Second => Some(second),
        }
    }
}
