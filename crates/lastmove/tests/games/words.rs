//! Holds a chain's words by their keys to brute force, and its previews to its answers.

use std::sync::{Arc, Mutex};

use lastmove::{Budget, Chain, Outcome, WordList, Words};

fn head(word: &str) -> &str {
    &word[..1]
}

fn tail(word: &str) -> &str {
    &word[word.len() - 1..]
}

/// Whether who says this one of the words wins, and in how many moves.
fn saying(word: &str, words: &[String], misere: bool) -> (bool, u64) {
    let mut rest = words.to_vec();
    rest.retain(|other| other != word);
    let replies = rest.iter().filter(|reply| head(reply) == tail(word));
    let merit = |&(wins, plies): &(bool, u64)| (wins, if wins { u64::MAX - plies } else { plies });
    let best = replies
        .map(|reply| saying(reply, &rest, misere))
        .max_by_key(merit);
    let (reply_wins, plies) = best.unwrap_or((misere, 0));
    (!reply_wins, plies + 1)
}

#[test]
fn words_from_and_to_a_key_and_killers_are_those_of_the_rules() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut decided = 0;
    for _ in 0..500 {
        let spell = |middle| format!("{}{middle}{}", rng.char('a'..='e'), rng.char('a'..='e'));
        let mut words: Vec<String> = ('p'..='x').map(spell).collect();
        words.sort();
        let misere = rng.bool();
        let game = Chain::new(WordList::new(&words));
        let mut solver = game.solver().unwrap().misere(misere);
        let played = words.remove(rng.usize(..words.len()));
        solver.play(&played).unwrap();

        let key = head(&played);
        let is_killer = |word: &String| {
            !words
                .iter()
                .any(|reply| reply != word && head(reply) == tail(word))
        };
        let having = |is_chosen: &dyn Fn(&String) -> bool| {
            Vec::from_iter(words.iter().filter(|word| is_chosen(word)).cloned())
        };
        for (which, wanted) in [
            (Words::From(key.into()), having(&|word| head(word) == key)),
            (Words::To(key.into()), having(&|word| tail(word) == key)),
            (Words::Killers, having(&is_killer)),
        ] {
            let rows = solver.words(&which).unwrap();
            assert!(
                rows.iter().map(|row| row.name).eq(wanted),
                "{which:?} of {words:?}"
            );
            for row in rows.iter() {
                assert_eq!(row.head.as_deref(), Some(head(&row.name)));
                assert_eq!(row.is_killer, is_killer(&row.name));
                assert_eq!(row.depth.is_none(), row.outcome == Outcome::Unknown);
                if let Some(depth) = row.depth {
                    let (wins, plies) = saying(&row.name, &words, misere);
                    assert_eq!(row.outcome == Outcome::Win, wins, "{row:?} of {words:?}");
                    assert!(plies <= depth, "{row:?} of {words:?}");
                    decided += 1;
                }
            }
        }
    }
    assert!(decided > 1000);
}

#[test]
fn a_preview_has_only_outcomes_that_the_answer_has() {
    let mut rng = fastrand::Rng::with_seed(2);
    let mut partial = 0;
    for round in 0..12 {
        let spell = |middle| format!("{}{middle}{}", rng.char('a'..='p'), rng.char('a'..='p'));
        let middles =
            ('a'..='j').flat_map(|one| ('a'..='h').map(move |other| format!("{one}{other}")));
        let words: Vec<String> = middles.map(spell).collect();
        let mut solver = Chain::new(WordList::new(&words)).solver().unwrap();
        if round % 2 == 0 {
            solver.keep_facts();
        }
        let previews = Arc::new(Mutex::new(Vec::new()));
        let seen = Arc::clone(&previews);
        solver.set_previewer(move |rows| seen.lock().unwrap().push(rows()));
        let budget = Budget::default();
        solver.solve(&budget).unwrap();
        assert!(previews.lock().unwrap().is_empty());
        let answer = match round % 3 {
            0 => solver.moves(&budget).unwrap().rows,
            1 => solver.table(&budget).unwrap().rows,
            _ => solver.table_remaining(&budget).unwrap().rows,
        };
        for preview in previews.lock().unwrap().iter() {
            assert_eq!(preview.len(), answer.len());
            for (early, last) in preview.iter().zip(answer.iter()) {
                assert!(
                    early == last || early.outcome == Outcome::Unknown,
                    "{early:?} of {words:?}"
                );
            }
            partial += usize::from((1..answer.len()).contains(&preview.count(Outcome::Unknown)));
        }
    }
    assert!(partial > 10, "{partial}");
}
