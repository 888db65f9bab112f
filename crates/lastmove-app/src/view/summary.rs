//! What a report comes to, in sentences. They stand above its rows, in the terminal and on the page.

use lastmove::{Core, Formulas, Outcome, Reviewed};

use super::sentences::{self, MOVES, SOME_MOVES, WORDS, count, prize, quoted, tally};
use crate::catalog::profile::Forms;
use crate::report::scene::Scene;
use crate::report::verdict::Verdict;
use crate::report::{Answer, CheckReport, CriticalReport, Report, SuggestionReport, TableReport};

/// For a reader who sees the position beside it.
pub fn of(report: &Report) -> Vec<String> {
    match &report.answer {
        Answer::Verdict(verdict) => of_verdict(verdict, report),
        Answer::Moves(moves) => of_verdict(&moves.verdict, report),
        Answer::Strategy(strategy) => of_verdict(&strategy.verdict, report),
        Answer::Table(table) => of_table(table, report),
        Answer::Suggestion(suggestion) => vec![of_suggestion(suggestion, &report.scene)],
        Answer::Review { moves } => vec![of_review(moves)],
        Answer::Critical(found) => vec![of_critical_words(found)],
        Answer::Check(checked) => of_check(checked, &report.scene),
    }
}

fn of_verdict(verdict: &Verdict, report: &Report) -> Vec<String> {
    let mut lines = vec![sentences::who_wins(verdict, &report.scene)];
    lines.extend(sentences::figures(verdict, &report.scene));
    if matches!(report.answer, Answer::Moves(_)) && !report.is_complete {
        lines.push(SOME_MOVES.into());
    }
    lines
}

pub(super) fn of_table(table: &TableReport, report: &Report) -> Vec<String> {
    let noun = report.scene.wording.row;
    let stake = match report.scene.rounds {
        1 => String::new(),
        rounds => format!(" in{}", prize(rounds)),
    };
    let all = count(table.listing.rows.len(), noun);
    let tally = tally(&table.listing);
    let mut lines = vec![format!(
        "Of {all}, {tally} for the player about to move{stake}."
    )];
    lines.extend(table.core.map(|core| of_core(core, noun)));
    lines.extend(table.period.map(sentences::period));
    lines.extend(table.pattern.map(sentences::pattern));
    if let Some(formula) = &table.formula {
        lines.extend(of_formulas(&formula.0));
    }
    if !report.is_complete {
        lines.push("This is not all: the search was stopped first.".into());
    }
    lines
}

fn of_formulas(formulas: &Formulas) -> Vec<String> {
    let mut subjects = vec![("whether the position p wins", &formulas.wins)];
    subjects.extend(
        formulas
            .grundy
            .as_ref()
            .map(|found| ("its Grundy value", found)),
    );
    let mut lines = Vec::new();
    for (subject, found) in subjects {
        match found {
            None => lines.push(format!("No formula is found for {subject}.")),
            Some(formula) => lines.extend([
                format!("A formula for {subject}, only seen in these rows and not proved:"),
                format!("  Python: {}", formula.python),
                format!("  C++:    {}", formula.cpp),
            ]),
        }
    }
    lines
}

fn of_core(core: Core, noun: Forms) -> String {
    format!(
        "Without search, {} and {}; {} it. The reductions leave a core of {} on {}.",
        count(core.winning_keys, ["wins", "win"]),
        count(core.losing_keys, ["loses", "lose"]),
        count(core.open_keys, ["needs", "need"]),
        count(core.words, WORDS),
        count(core.keys, noun),
    )
}

pub(super) fn of_critical_words(found: &CriticalReport) -> String {
    let words = count(found.critical.len(), WORDS);
    let core = count(found.core_words, WORDS);
    format!("The use of {words} would change which keys need no search. The core has {core} now.")
}

fn of_suggestion(suggestion: &SuggestionReport, scene: &Scene) -> String {
    let Some(text) = suggestion.text.as_deref().map(quoted) else {
        return "The game is over, so there is no move to make.".into();
    };
    let prize = prize(scene.rounds);
    let kept = sentences::draw(suggestion.ending);
    let comment = match suggestion.outcome {
        Outcome::Win => format!("It is proved to win{prize}."),
        Outcome::Draw => format!("Nothing wins, and it is proved to keep {kept}."),
        Outcome::Loss => {
            format!("Every move is proved to lose{prize}, and this is the hardest to answer.")
        }
        Outcome::Unknown => "That is a guess: there was no time to solve the position.".into(),
    };
    format!("Play {text}. {comment}")
}

pub(super) fn of_review(moves: &[Reviewed]) -> String {
    let judgements = moves.iter().map(|judged| judged.is_mistake);
    let with = |mistake| judgements.clone().filter(|&it| it == mistake).count();
    let all = count(moves.len(), MOVES);
    let mistakes = count(with(Some(true)), ["is a mistake", "are mistakes"]);
    match with(None) {
        0 => format!("Of {all}, {mistakes}."),
        unjudged => {
            let unjudged = count(unjudged, ["could", "could"]);
            format!("Of {all}, {mistakes}, and {unjudged} not be judged in time.")
        }
    }
}

fn of_check(checked: &CheckReport, scene: &Scene) -> Vec<String> {
    let mover = sentences::subject(scene.mover, scene);
    if checked.outcome == Outcome::Unknown {
        return vec!["The proof was not checked to its end.".into()];
    }
    let ending = sentences::result(checked.outcome, None);
    let steps = count(checked.steps, ["step", "steps"]);
    let prize = prize(scene.rounds);
    let mut lines = vec![format!(
        "The proof holds, in {steps}. {mover} is to move, and {ending}{prize}."
    )];
    if let Some(counts) = checked.counts {
        let all = count(counts.win + counts.loss + counts.draw, MOVES);
        let win = count(counts.win, ["wins", "win"]);
        let loss = count(counts.loss, ["loses", "lose"]);
        let draw = count(counts.draw, ["draws", "draw"]);
        lines.push(format!("It covers all {all}: {win}, {loss} and {draw}."));
    }
    lines
}
