//! The command that was likely meant by one whose game is missing.

use lastmove::Heaps;
use lastmove_app::examples;

/// `words` follow the program's name. The second of them is no game.
pub fn command(words: &[String]) -> Option<String> {
    let [verb, given, rest @ ..] = words else {
        return None;
    };
    let (game, mut rest) = (game_and_input(given)?, rest.to_vec());
    if game.starts_with("heaps") {
        let is_heap = |word: &&String| word.chars().all(|c| c.is_ascii_digit() || c == ',');
        let heaps: Vec<String> = rest.iter().take_while(is_heap).cloned().collect();
        if !heaps.is_empty() {
            rest.splice(..heaps.len(), ["--start".into(), heaps.join(",")]);
        }
    }
    Some(
        [&["lastmove".into(), verb.clone(), game][..], &rest]
            .concat()
            .join(" "),
    )
}

fn game_and_input(given: &str) -> Option<String> {
    if Heaps::new(given).is_ok() {
        return Some(format!("heaps {given}"));
    }
    if let Ok(example) = examples::find(&given.to_lowercase()) {
        let game = example.games.split(", ").next()?;
        return Some(format!("{game} {}{}", examples::PREFIX, example.name()));
    }
    given.ends_with(".lua").then(|| format!("script {given}"))
}
