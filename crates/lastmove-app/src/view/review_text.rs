//! A suggestion and a review for a person.

use std::io::{self, Write};

use lastmove::{Outcome, Player};

use super::aligned;
use super::sentences::{self, MOVES, count, quoted};
use crate::report::review::{ReviewReport, SuggestionReport};
use crate::report::scene::Scene;

pub(super) fn write_suggestion(
    out: &mut impl Write,
    suggestion: &SuggestionReport,
    scene: &Scene,
) -> io::Result<()> {
    let Some(text) = suggestion.text.as_deref().map(quoted) else {
        return writeln!(out, "The game is over, so there is no move to make.");
    };
    let prize = sentences::prize(scene.rounds);
    match suggestion.outcome {
        Outcome::Win => writeln!(out, "Play {text}. It is proved to win{prize}."),
        Outcome::Draw => {
            let kept = sentences::draw(suggestion.figures.ending);
            writeln!(
                out,
                "Play {text}. Nothing wins, and it is proved to keep {kept}."
            )
        }
        Outcome::Loss => writeln!(
            out,
            "Play {text}. Every move is proved to lose{prize}, and this is the hardest to answer."
        ),
        Outcome::Unknown => writeln!(
            out,
            "Play {text}. That is a guess: there was no time to solve the position."
        ),
    }
}

pub(super) fn write_review(
    out: &mut impl Write,
    review: &ReviewReport,
    scene: &Scene,
) -> io::Result<()> {
    if review.moves.is_empty() {
        return writeln!(
            out,
            "No move has been played; give the moves with --played or --after."
        );
    }
    let with = |mistake| {
        review
            .moves
            .iter()
            .filter(|judged| judged.mistake == mistake)
            .count()
    };
    let all = count(review.moves.len(), MOVES);
    write!(
        out,
        "Of {all}, {}",
        count(with(Some(true)), ["is a mistake", "are mistakes"])
    )?;
    if with(None) > 0 {
        write!(
            out,
            ", and {} not be judged in time",
            count(with(None), ["could", "could"])
        )?;
    }
    writeln!(out, ".\n")?;
    let name = |player: Player| scene.side(player).map_or(player.to_string(), str::to_owned);
    let lines = review
        .moves
        .iter()
        .zip(1..)
        .map(|(judged, number): (_, usize)| {
            let comment = match (judged.mistake, &judged.better) {
                (Some(true), Some(better)) => format!("a mistake; {} was better", quoted(better)),
                (Some(true), None) => "a mistake".into(),
                (None, _) => "not judged".into(),
                (Some(false), _) => String::new(),
            };
            let result = sentences::result(judged.outcome, judged.figures.ending);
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
