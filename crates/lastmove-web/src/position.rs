//! Where play stands. The page owns the moves, and the solver follows it.

use lastmove::{Budget, Player};
use lastmove_app::session::Session;
use lastmove_app::view::sentences;
use serde_json::{Value, json};

use crate::failure::{Failure, Result};

/// Who has made each of the solver's moves. With extra turns, that cannot be counted.
#[derive(Default)]
pub struct Movers(Vec<Player>);

impl Movers {
    pub fn go_to(&mut self, session: &mut Session, line: &[String], budget: &Budget) -> Result<()> {
        let solver = &mut session.solver;
        let pairs = solver.history().iter().zip(line).take(self.0.len());
        let shared = pairs
            .take_while(|(played, wanted)| played == wanted)
            .count();
        solver.go_to(&line[..shared])?;
        self.0.truncate(shared);
        // A script's moves draw on the budget of the last question, which may be spent.
        solver.board(budget)?;
        for (index, text) in line.iter().enumerate().skip(shared) {
            let mover = solver.mover();
            if let Err(error) = solver.play(text) {
                return Err(Failure::from(error).after_moves(index));
            }
            self.0.push(mover);
        }
        Ok(())
    }

    pub fn describe(&self, session: &mut Session, budget: &Budget) -> Result<Value> {
        let scene = session.full_scene(budget)?;
        let name = |player| sentences::player(player, &scene);
        // Heaps are text, since JavaScript's numbers end at 2^53.
        let heaps = session.solver.heaps().unwrap_or_default();
        Ok(json!({
            "position": scene.position,
            "standing": scene.wording.standing,
            "board": scene.board,
            "lead": sentences::lead(&scene),
            "heaps": Vec::from_iter(heaps.iter().map(u64::to_string)),
            "listsAllMoves": session.solver.lists_all_moves(),
            "mover": scene.mover,
            "movers": self.0,
            "names": {"first": name(Player::First), "second": name(Player::Second)},
        }))
    }
}
