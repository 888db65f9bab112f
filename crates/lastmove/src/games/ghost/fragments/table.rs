//! Every fragment that play can reach.

use std::sync::Arc;

use super::growth::Growth;
use super::rules::FragmentRules;
use super::tuning::BYTES_PER_ROW;
use crate::answer::{Outcome, Rows};
use crate::arena::Question;
use crate::collections::numbering::Numbering;
use crate::games::ghost::lexicon::Lexicon;
use crate::solve::symbols::{Span, Symbol};

/// A fragment on the stack of the walk.
#[derive(Default)]
struct Visit {
    number: usize,
    /// How many of its moves have been followed.
    followed: usize,
    /// What the stack holds up to here, without its first fragment.
    held: usize,
}

/// The fragments found so far, each with an example and an outcome under its number.
struct Reached<S> {
    fragments: Numbering<Vec<Box<[S]>>>,
    examples: Vec<Span>,
    /// A fragment on the stack stands as lost until one of its moves is found to win.
    outcomes: Vec<Outcome>,
    bytes: usize,
}

/// A row for each fragment, and whether those are all. Walks the game depth first. If the budget
/// ends, the rows so far are given, and the fragments on the stack are unknown.
pub(super) fn judge_reachable<S: Symbol, G: Growth<S>>(
    rules: &mut FragmentRules<S, G>,
    question: Question,
) -> (Rows, bool) {
    let (convention, meter) = (question.convention, question.meter);
    let first_guess = |is_word: bool| Outcome::win_if(is_word && !convention.is_misere());
    let start = rules.stage();
    let mut reached = Reached::new(
        &start.fragment,
        start.first_word().unwrap_or_default(),
        first_guess(start.completed().is_some()),
    );
    let mut stack = vec![Visit::default()];
    let mut pacer = meter.pacer();
    let mut work = 0;

    while let Some(visit) = stack.last_mut() {
        let number = visit.number;
        let moves = rules.moves();
        let Some(next) = moves.get(visit.followed) else {
            stack.pop();
            if let Some(parent) = stack.last() {
                rules.undo();
                reached.note_move(parent.number, number);
            }
            continue;
        };
        let held = visit.held;
        if !meter.allows_memory(reached.bytes + held) || pacer.is_spent_after(work) {
            break;
        }
        work = next.fragment.len();
        visit.followed += 1;
        let (child, is_new) =
            reached.add(&next.fragment, next.example, first_guess(next.completes()));
        if is_new {
            pacer.count_node();
        }
        if is_new && !next.completes() {
            work += rules.stage().fits.len() * rules.work_per_fit;
            rules.advance(next);
            rules.moves();
            let bytes = rules.stage().bytes();
            work += bytes / size_of::<usize>();

            stack.push(Visit {
                number: child,
                followed: 0,
                held: held + bytes,
            });
        } else {
            reached.note_move(number, child);
        }
    }

    for visit in &stack {
        reached.outcomes[visit.number] = Outcome::Unknown;
    }
    // No move led to the stack's first fragment.
    for _ in 1..stack.len() {
        rules.undo();
    }
    (reached.into_rows(&rules.lexicon), stack.is_empty())
}

impl<S: Symbol> Reached<S> {
    fn new(start: &[S], example: Span, outcome: Outcome) -> Self {
        let mut fragments = Numbering::<Vec<Box<[S]>>>::default();
        fragments.insert(start.into());
        Self {
            fragments,
            examples: vec![example],
            outcomes: vec![outcome],
            bytes: 0,
        }
    }

    /// The fragment's number, and whether it is new. A known one keeps its example and outcome.
    fn add(&mut self, fragment: &[S], example: Span, outcome: Outcome) -> (usize, bool) {
        let (number, is_new) = self.fragments.insert(fragment.into());
        if is_new {
            self.examples.push(example);
            self.outcomes.push(outcome);
            self.bytes +=
                Numbering::<Vec<Box<[S]>>>::OVERHEAD + size_of_val(fragment) + BYTES_PER_ROW;
        }
        (number as usize, is_new)
    }

    /// Takes account of a move to a fragment that is decided.
    fn note_move(&mut self, from: usize, to: usize) {
        if self.outcomes[to] == Outcome::Loss {
            self.outcomes[from] = Outcome::Win;
        }
    }

    fn into_rows(self, lexicon: &Arc<Lexicon<S>>) -> Rows {
        let fragments = self.fragments.items;
        let examples = self.examples;
        let mut order: Vec<u32> = (0..fragments.len() as u32).collect();
        order.sort_unstable_by_key(|&number| &fragments[number as usize]);
        let outcomes = Vec::from_iter(order.iter().map(|&number| self.outcomes[number as usize]));
        let speller = Arc::clone(lexicon);
        let rows = Rows::new(outcomes, move |index| {
            let number = order[index] as usize;
            speller.row(&fragments[number], examples[number])
        });
        lexicon.in_natural_order(rows)
    }
}
