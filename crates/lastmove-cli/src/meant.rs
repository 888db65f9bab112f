//! The command that was likely meant by one whose game is missing.

use lastmove_app::examples;
use lastmove_app::options::Kind;

use crate::args;

/// `words` follow the program's name. The second of them is no game.
pub fn command(words: &[String]) -> Option<String> {
    let [verb, given, rest @ ..] = words else {
        return None;
    };
    let as_input = || {
        let (game, _) = args::games().find(|(_, entry)| (entry.recognises)(given))?;
        Some((game, given.clone()))
    };
    let as_example = || {
        let example = examples::find(&given.to_lowercase()).ok()?;
        let (game, _) = args::games().find(|(game, _)| game.name == example.games[0])?;
        Some((game, format!("{}{}", examples::PREFIX, example.name())))
    };
    let (game, input) = as_input().or_else(as_example)?;
    let mut rest = rest.to_vec();
    let is_heap = |word: &&String| word.chars().all(|c| c.is_ascii_digit() || c == ',');
    let heaps = Vec::from_iter(rest.iter().take_while(is_heap).cloned());
    let takes_heaps = game.options().find(|spec| matches!(spec.kind, Kind::Heaps));
    if let Some(spec) = takes_heaps.filter(|_| !heaps.is_empty()) {
        rest.splice(..heaps.len(), [format!("--{}", spec.name), heaps.join(",")]);
    }
    let command = ["lastmove", verb, game.name, &input].map(String::from);
    Some([&command[..], &rest].concat().join(" "))
}
