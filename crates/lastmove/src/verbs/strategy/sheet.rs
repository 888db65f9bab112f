//! A word game's strategy as the words that it can end on.

use std::collections::BTreeSet;

use super::guided_play::GuidedPlay;
use super::plan::{Group, Plan, Step};
use super::tree::Tree;
use crate::answer::{Player, Result};
use crate::question::Meter;

/// The replies of a cheat sheet.
pub(super) struct CheatSheet {
    /// The move to begin with, if it is the player's turn and the game is not over.
    pub first: Option<String>,
    steps: Vec<Step>,
    pub is_complete: bool,
}

impl CheatSheet {
    /// For a player who wins from the current position. `None` if the budget ran out before even
    /// the first move was found.
    pub fn write(play: &mut GuidedPlay, player: Player, meter: &Meter) -> Result<Option<Self>> {
        let mut first = None;
        if play.mover() == player && play.game().has_moves(meter)? {
            let Some(text) = play.reply(meter)? else {
                return Ok(None);
            };
            play.play(&text)?;
            first = Some(text);
        }
        let mut tree = Tree::new(play);
        let is_complete = tree.grow(Some(usize::MAX), meter)?;
        let steps = tree.steps;
        Ok(Some(Self {
            first,
            steps,
            is_complete,
        }))
    }

    pub fn words(&self) -> Vec<String> {
        words_from(&self.steps, 0)
    }

    pub fn into_plan(self) -> Plan {
        let mut groups = Vec::new();
        for reply in &self.steps[0].replies {
            let words = reply.next.map(|next| words_from(&self.steps, next));
            groups.push(Group {
                opponent: reply.opponent.clone(),
                answer: reply.answer.clone(),
                words: words.unwrap_or_default(),
            });
        }
        Plan::Words {
            words: self.words(),
            groups,
            steps: self.steps,
        }
    }
}

/// The words that the game can end on from a step, in order.
fn words_from(steps: &[Step], first: usize) -> Vec<String> {
    let mut words = BTreeSet::new();
    let mut seen = BTreeSet::from([first]);
    let mut waiting = vec![first];
    while let Some(index) = waiting.pop() {
        words.extend(&steps[index].word);
        for next in steps[index].replies.iter().filter_map(|reply| reply.next) {
            if seen.insert(next) {
                waiting.push(next);
            }
        }
    }
    words.into_iter().cloned().collect()
}

/// Every word that a plan names, in order.
pub(super) fn all_words(plan: &Plan) -> BTreeSet<&String> {
    match plan {
        Plan::Words { words, .. } => words.iter().collect(),
        Plan::Chances(chances) => chances
            .iter()
            .flat_map(|chance| &chance.punishments)
            .flat_map(|group| &group.words)
            .collect(),
        _ => BTreeSet::new(),
    }
}
