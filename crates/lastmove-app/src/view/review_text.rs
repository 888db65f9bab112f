//! A review for a person.

use std::io::{self, Write};

use lastmove::{Player, Reviewed};

use super::sentences::{self, quoted};
use super::{aligned, summary};
use crate::report::scene::Scene;

pub(super) fn write(out: &mut impl Write, moves: &[Reviewed], scene: &Scene) -> io::Result<()> {
    if moves.is_empty() {
        return writeln!(
            out,
            "No move has been played; give the moves with --played or --after."
        );
    }
    writeln!(out, "{}\n", summary::of_review(moves))?;
    let name = |player: Player| scene.side(player).map_or(player.to_string(), str::to_owned);
    let lines = moves.iter().zip(1..).map(|(judged, number): (_, usize)| {
        let comment = match (judged.is_mistake, &judged.better) {
            (Some(true), Some(better)) => format!("a mistake; {} was better", quoted(better)),
            (Some(true), None) => "a mistake".into(),
            (None, _) => "not judged".into(),
            (Some(false), _) => String::new(),
        };
        let result = sentences::result(judged.outcome, judged.ending);
        vec![
            number.to_string(),
            name(judged.player),
            judged.text.clone(),
            result.into(),
            comment,
        ]
    });
    aligned::write(out, &["", "Player", "Move", "Who makes it", ""], lines)
}
