//! Finds the move that a player means, however it is spelled, or says why there is none.

use crate::answer::{BoardView, SpotContent, Tiling, quote};

/// Words that may stand before a spot's name, or between two.
const FILLERS: [&str; 7] = ["column", "col", "pit", "cell", "to", "and", "x"];

/// No spelling of a move is longer.
const MOST_BYTES: usize = 512;

/// What a ruleset says of its moves.
#[derive(Debug, Clone, Copy)]
pub(super) struct Manner {
    /// A sentence that says which moves are legal.
    pub rule: &'static str,
    /// A move of two spots takes a stone from the first to the second.
    pub is_directed: bool,
}

/// The runs of letters and the runs of digits, in small letters.
fn words(text: &str) -> Vec<String> {
    let letters = Vec::from_iter(text.to_lowercase().chars());
    let kind = |letter: &char| (letter.is_alphabetic(), letter.is_numeric());
    let runs = letters.chunk_by(|a, b| kind(a) == kind(b));
    let runs = runs.filter(|run| run[0].is_alphanumeric());
    runs.map(String::from_iter).collect()
}

struct Reader<'a> {
    view: &'a BoardView,
    names: Vec<Vec<String>>,
}

impl Reader<'_> {
    /// The only spot that these words can mean.
    fn spot(&self, typed: &[String]) -> Option<usize> {
        let mut spellings = vec![typed.to_vec()];
        match typed {
            [filler, rest @ ..] if !rest.is_empty() && FILLERS.contains(&filler.as_str()) => {
                spellings.push(rest.to_vec());
            }
            [row, column] => spellings.push(vec![column.clone(), row.clone()]),
            _ => {}
        }
        let is_on_grid = self.view.tiling != Tiling::Vertices;
        spellings.truncate(if is_on_grid { 2 } else { 1 });
        spellings.into_iter().find_map(|spelling| {
            let mut fitting = (0..self.names.len()).filter(|&spot| self.names[spot] == spelling);
            fitting
                .next()
                .filter(|_| !spelling.is_empty() && fitting.next().is_none())
        })
    }

    /// The one spot or the two that a text names.
    fn spots(&self, text: &str) -> Option<Vec<usize>> {
        let exact = self.view.spots_of(text);
        if !exact.is_empty() {
            return Some(exact);
        }
        // In "a1xb1", the x would be read as part of the second column.
        let typed = [
            words(text),
            words(&text.to_lowercase().replacen('x', " ", 1)),
        ];
        let is_on_grid = self.view.tiling != Tiling::Vertices;
        let both = |typed: &[String], at: usize| {
            Some(vec![self.spot(&typed[..at])?, self.spot(&typed[at..])?])
        };
        let of_two = |typed: &Vec<String>| (1..typed.len()).find_map(|at| both(typed, at));
        let of_one = self.spot(&typed[0]).map(|spot| vec![spot]);
        of_one.or_else(|| typed[..1 + usize::from(is_on_grid)].iter().find_map(of_two))
    }
}

/// The name of the legal move that a text means. The error is the cause.
pub(super) fn meant(
    view: &BoardView,
    text: &str,
    legal: &[&str],
    manner: Manner,
) -> Result<String, String> {
    if legal.is_empty() {
        return Err("the game is over".into());
    }
    if text.eq_ignore_ascii_case("pass") && view.tiling != Tiling::Vertices {
        return match legal {
            ["pass"] => Ok("pass".into()),
            _ => Err("a player who has a move must make one".into()),
        };
    }
    let names = view.spots.iter().map(|spot| words(&spot.name)).collect();
    let reader = Reader { view, names };
    let Some(typed) = Some(text)
        .filter(|text| text.len() <= MOST_BYTES)
        .and_then(|text| reader.spots(text))
    else {
        return Err(format!(
            "the board has no such place; a move is written as {}",
            quote(legal[0])
        ));
    };
    let fits = |name: &&&str| match (&typed[..], &view.spots_of(name)[..]) {
        ([typed], [first, ..]) => typed == first,
        ([one, other], [first, second]) => {
            (one, other) == (first, second)
                || !manner.is_directed && (other, one) == (first, second)
        }
        _ => false,
    };
    match Vec::from_iter(legal.iter().filter(fits))[..] {
        [name] => return Ok((*name).into()),
        [one, other, ..] => return Err(format!("it could be {} or {}", quote(one), quote(other))),
        [] => {}
    }
    let mut spots = typed.iter().map(|&spot| &view.spots[spot]);
    match spots.find(|spot| matches!(spot.content, SpotContent::X | SpotContent::O)) {
        Some(spot) if !manner.is_directed => Err(format!("{} is taken", quote(&spot.name))),
        _ => Err(manner.rule.into()),
    }
}
