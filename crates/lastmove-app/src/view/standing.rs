//! Where play stands, as the page shows it.

use lastmove::{Budget, Player};
use serde::Serialize;

use super::sentences;
use crate::catalog::profile::{Display, Subject, Wording};
use crate::error::Result;
use crate::picture::playable::{PlayableBoard, Trace};
use crate::session::Session;

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Standing {
    position: String,
    wording: Wording,
    display: Display,
    picture: Subject,
    board: Option<String>,
    playable_board: Option<PlayableBoard>,
    /// In a scored game, who leads and by how much.
    lead: Option<String>,
    /// As text, since JavaScript's numbers end at 2^53.
    heaps: Vec<String>,
    lists_all_moves: bool,
    #[cfg_attr(feature = "typescript", ts(type = "Player"))]
    mover: Player,
    /// Who made each move.
    #[cfg_attr(feature = "typescript", ts(type = "Player[]"))]
    pub movers: Vec<Player>,
    /// What sentences call each player.
    names: PlayerNames,
    pub notices: Vec<String>,
}

#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct PlayerNames {
    first: String,
    second: String,
}

impl Standing {
    /// Without `movers` and `notices`, which the door keeps.
    pub fn of(session: &mut Session, traces: &[Trace], budget: &Budget) -> Result<Self> {
        let scene = session.full_scene(budget)?;
        let profile = session.profile();
        let heaps = session.solver.heaps().unwrap_or_default();
        Ok(Self {
            wording: profile.wording,
            display: profile.display,
            picture: profile.subject,
            lead: sentences::lead(&scene),
            heaps: heaps.iter().map(u64::to_string).collect(),
            lists_all_moves: session.solver.lists_all_moves(),
            mover: scene.mover,
            movers: Vec::new(),
            names: PlayerNames {
                first: sentences::player(Player::First, &scene),
                second: sentences::player(Player::Second, &scene),
            },
            notices: Vec::new(),
            position: scene.position,
            board: scene.board,
            playable_board: PlayableBoard::of(&mut session.solver, traces, budget)?,
        })
    }
}
