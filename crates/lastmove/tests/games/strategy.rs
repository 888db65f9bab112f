use std::collections::BTreeSet;

use fastrand::Rng;
use lastmove::{Budget, Outcome, Plan, Player, Solver, Step, Variant, WordList};

use crate::oracle::{Oracle, Rules, reachable};
use crate::referee::{after, check_strategy};
use crate::rules::geography::Roads;
use crate::rules::ghost::{Spelling, VARIANTS};
use crate::rules::token::Tokens;
use crate::terms::Terms;

#[test]
fn pairings_and_trees_beat_every_reply() {
    let mut rng = Rng::with_seed(20);
    for _ in 0..2000 {
        let roads = Roads::random(rng.usize(2..=10), rng.usize(1..=13), &mut rng);
        let start = rng.bool().then(|| rng.usize(..roads.vertices));
        let misere = rng.u8(..3) == 0;
        check_strategy(&roads, (start, 0), roads.solver(start), misere);

        let (rules, tokens) = Tokens::random(&mut rng);
        let misere = rng.bool();
        check_strategy(&rules, tokens.clone(), rules.solver(&tokens), misere);
    }
}

/// The fewest words that a winner can confine the game to, if each line ends on a word of its own.
/// `None` if that player does not win from here.
fn least_words(
    rules: &Spelling,
    fragment: &String,
    winner_moves: bool,
    misere: bool,
) -> Option<usize> {
    let moves = rules.moves(fragment);
    if moves.is_empty() {
        let mover_wins = rules.stuck_wins() != misere;
        return (mover_wins == winner_moves).then_some(1);
    }
    let below = moves
        .iter()
        .map(|(_, next)| least_words(rules, next, !winner_moves, misere));
    if winner_moves {
        below.flatten().min()
    } else {
        below.sum()
    }
}

/// Every game from the fragment ends on the word.
fn check_only_word(rules: &Spelling, fragment: &str, word: &str) {
    for (_, end) in reachable(rules, String::new(), fragment.into()) {
        if rules.moves(&end).is_empty() {
            assert!(rules.completes(&end, word), "{rules:?} at {fragment}");
        }
    }
}

/// Follows a sheet's replies until one word is left, and gives the words that the game ends on.
fn last_words(rules: &Spelling, steps: &[Step], step: &Step, misere: bool) -> BTreeSet<String> {
    if let Some(word) = &step.word {
        check_only_word(rules, &step.position, word);
        return BTreeSet::from([word.clone()]);
    }
    let moves = rules.moves(&step.position);
    let legal: Vec<_> = moves.iter().map(|(name, _)| name).collect();
    let foreseen: Vec<_> = step.replies.iter().map(|reply| &reply.opponent).collect();
    assert_eq!(foreseen, legal);

    let mut words = BTreeSet::new();
    for reply in &step.replies {
        let fragment = match &reply.answer {
            Some(answer) => after(rules, &reply.opponent, answer),
            None => reply.opponent.clone(),
        };
        let mut oracle = Oracle::new(rules, String::new(), Terms::one_round(misere));
        let mover_loses = oracle.outcome(&fragment, Player::First) == Outcome::Loss;
        assert_eq!(mover_loses, reply.answer.is_some(), "{rules:?}");
        let next = &steps[reply.next.unwrap()];
        assert_eq!(next.position, fragment, "{rules:?}");
        words.extend(last_words(rules, steps, next, misere));
    }
    words
}

#[test]
fn cheat_sheets_never_lose_and_are_least_where_letters_are_appended() {
    let mut rng = Rng::with_seed(21);
    for variant in VARIANTS {
        for _ in 0..200 {
            let rules = Spelling::random(variant, &mut rng);
            let misere = rng.bool();
            let mut solver = rules.game().solver().unwrap().misere(misere);
            let strategy = solver.strategy(None, None, &Budget::default()).unwrap();
            let Plan::Words { words, steps, .. } = &strategy.plan else {
                panic!("{strategy:?}")
            };
            let found = last_words(&rules, steps, &steps[0], misere);
            assert!(found.iter().eq(words), "{rules:?}");
            if matches!(variant, Variant::Prefix | Variant::Ghost) {
                let winner_moves = strategy.player == Player::First;
                let least = least_words(&rules, &String::new(), winner_moves, misere);
                assert_eq!(least, Some(words.len()), "{rules:?}");
            }
        }
    }
}

/// The opponent's mistakes in the first chance that a loser is shown.
fn first_mistakes(solver: &mut Solver, loser: Player) -> Vec<String> {
    let strategy = solver
        .strategy(Some(loser), None, &Budget::default())
        .unwrap();
    let Plan::Chances(chances) = &strategy.plan else {
        panic!("{strategy:?}")
    };
    chances[0].mistakes.clone()
}

#[test]
fn a_loser_is_shown_the_opponents_mistakes() {
    let rules = Spelling {
        words: ["ab", "cde", "cf"].map(String::from).to_vec(),
        variant: Variant::Ghost,
        min_length: 1,
    };
    let mut solver = rules.game().solver().unwrap();
    assert_eq!(first_mistakes(&mut solver, Player::Second), ["c"]);
    solver.play("c").unwrap();
    assert_eq!(first_mistakes(&mut solver, Player::First), ["cf"]);
}

#[test]
fn a_tree_is_cut_at_its_depth_and_still_measured() {
    let path = (0..20).map(|vertex| (vertex, vertex + 1)).collect();
    let mut solver = Roads::plain(21, path).one_way().solver(Some(0));
    let strategy = solver.strategy(None, Some(3), &Budget::default()).unwrap();
    let Plan::Tree {
        steps,
        size: 10,
        is_measured: true,
        ..
    } = &strategy.plan
    else {
        panic!("{strategy:?}")
    };
    assert_eq!(steps.len(), 3);
    assert!(steps[2].replies[0].is_cut);
}

/// The fewest words outside `familiar` that a winner needs, counted once for each line that ends
/// on them. `None` if that player does not win from here.
fn least_unfamiliar(
    rules: &Spelling,
    familiar: &[String],
    fragment: &String,
    winner_moves: bool,
) -> Option<usize> {
    let moves = rules.moves(fragment);
    if moves.is_empty() {
        let is_unfamiliar = !familiar.contains(fragment);
        return (rules.stuck_wins() == winner_moves).then_some(is_unfamiliar.into());
    }
    let below = moves
        .iter()
        .map(|(_, next)| least_unfamiliar(rules, familiar, next, !winner_moves));
    if winner_moves {
        below.flatten().min()
    } else {
        below.sum()
    }
}

#[test]
fn a_sheet_keeps_to_preferred_words_and_is_safe_against_all() {
    let mut rng = Rng::with_seed(22);
    // In spook, a fragment does not say which word it completes.
    for variant in VARIANTS
        .into_iter()
        .filter(|&variant| variant != Variant::Spook)
    {
        for _ in 0..300 {
            let rules = Spelling::random(variant, &mut rng);
            let mut familiar = rules.words.clone();
            familiar.retain(|_| rng.u8(..3) > 0);
            let game = rules.game().prefer(WordList::new(&familiar));
            let mut solver = game.solver().unwrap();
            let strategy = solver.strategy(None, None, &Budget::default()).unwrap();
            let Plan::Words { words, steps, .. } = &strategy.plan else {
                panic!("{strategy:?}")
            };
            assert!(last_words(&rules, steps, &steps[0], false).iter().eq(words));
            let unfamiliar = words.iter().filter(|word| !familiar.contains(word));
            assert!(unfamiliar.eq(&strategy.unfamiliar));

            let winner_moves = strategy.player == Player::First;
            let least = least_unfamiliar(&rules, &familiar, &String::new(), winner_moves).unwrap();
            if least == 0 || matches!(variant, Variant::Prefix | Variant::Ghost) {
                assert_eq!(strategy.unfamiliar.len(), least, "{rules:?} {familiar:?}");
            }
        }
    }
}

/// Whether a player can win and see the game end on one of these words.
fn confines(rules: &Spelling, words: &[String], fragment: &String, is_mover: bool) -> bool {
    let moves = rules.moves(fragment);
    let holds = |(_, next): &(String, String)| confines(rules, words, next, !is_mover);
    if moves.is_empty() {
        rules.stuck_wins() == is_mover && words.iter().any(|word| rules.completes(fragment, word))
    } else if is_mover {
        moves.iter().any(holds)
    } else {
        moves.iter().all(holds)
    }
}

#[test]
fn each_mistake_in_ghost_has_a_sheet_that_punishes_it() {
    let mut rng = Rng::with_seed(23);
    let mut punished = 0;
    for variant in VARIANTS {
        for _ in 0..100 {
            let rules = Spelling::random(variant, &mut rng);
            let mut solver = rules.game().solver().unwrap();
            let budget = Budget::default();
            let loser = solver
                .strategy(None, None, &budget)
                .unwrap()
                .player
                .opponent();
            let strategy = solver.strategy(Some(loser), None, &budget).unwrap();
            let Plan::Chances(chances) = &strategy.plan else {
                panic!("{strategy:?}")
            };
            for chance in chances {
                let answered = chance.punishments.iter().map(|group| &group.opponent);
                assert!(answered.eq(&chance.mistakes));
                for group in &chance.punishments {
                    let fragment = match &group.answer {
                        Some(answer) => after(&rules, &group.opponent, answer),
                        None => group.opponent.clone(),
                    };
                    let is_mover = group.answer.is_none();
                    assert!(
                        confines(&rules, &group.words, &fragment, is_mover),
                        "{rules:?}"
                    );
                    punished += 1;
                }
            }
        }
    }
    assert!(punished > 200);
}
