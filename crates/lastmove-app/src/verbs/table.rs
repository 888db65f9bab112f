//! The verb `table`.

use std::ffi::OsStr;

use lastmove::{Budget, Starts, Table, message, option, with_options};

use super::verdicts::SUMMARY;
use crate::door::Door;
use crate::error::{Error, Result};
use crate::options::numbers::Count;
use crate::options::{Ability, Content, Kind, OptionSpec, Options, Placement};
use crate::protocol::{Call, ExampleKind, Response, Verb};
use crate::report::formula::FormulaReport;
use crate::report::listing::{Listing, RowKind};
use crate::report::{Answer, CriticalReport, Report, TableReport};
use crate::session::Session;
use crate::setup::Setup;
use crate::view::sentences;

const STARTS: OptionSpec = OptionSpec::input("starts", Content::Starts)
    .help(
        "A row for each line of this file, or of `-`; a line is what --start takes, with tabs \
         between several",
    )
    .overrides(&["start", "after", "played"])
    .not_on_page();

const REMAINING: OptionSpec = OptionSpec::flag("remaining")
    .help("Judge each start with what has been played gone")
    .needs(Ability::UsesUp)
    .not_on_page();

const CRITICAL: OptionSpec = OptionSpec::flag("critical")
    .help("List the words whose use changes which keys need no search")
    .needs(Ability::CriticalWords)
    .not_on_page();

const PATTERN: OptionSpec = OptionSpec::flag("pattern")
    .help("Look for a period in the rows, which is only seen and not proved")
    .needs(Ability::NumberedRows)
    .label("Look for a period");

const FORMULA: OptionSpec = OptionSpec::flag("formula")
    .help("Look for a formula that fits the rows, which is only seen and not proved")
    .needs(Ability::NumberedRows)
    .label("Look for a formula");

const SAMPLE: OptionSpec = OptionSpec::new("sample", Kind::Count)
    .help("Only N random rows, split evenly between the outcomes")
    .not_on_page();

const SEED: OptionSpec = OptionSpec::new("seed", Kind::Count)
    .help("Makes the sample repeatable")
    .not_on_page();

pub static TABLE: Verb = Verb {
    about: "The outcome of every start",
    options: &[
        SUMMARY, STARTS, REMAINING, CRITICAL, PATTERN, FORMULA, SAMPLE, SEED,
    ],
    examples: (ExampleKind::Table, ["", ""]),
    check,
    ..Verb::new("table", respond)
};

fn check(options: &Options, setup: &Setup) -> Result<()> {
    if setup.rounds() > 1 || !setup.game.can(Ability::PlayableRows) {
        setup.refuse_plies()?;
    }
    if options.has(&SEED) && !options.has(&SAMPLE) {
        return Err(Error::usage(with_options(
            "[seed] needs [sample]: nothing else in a table is random",
        )));
    }
    let has_other = [STARTS, PATTERN, FORMULA, SAMPLE, SUMMARY]
        .iter()
        .any(|spec| options.has(spec));
    if options.has(&CRITICAL) && (has_other || setup.rounds() > 1) {
        return Err(Error::usage(with_options(
            "[critical] is a table of its own, about a single round; it takes no [starts], \
             [pattern], [formula], [sample] or [summary]",
        )));
    }
    let sections = setup.game.sections.iter();
    let of_table = sections.filter(|section| section.place == Placement::Table);
    let mut of_rows = of_table.flat_map(|section| section.options);
    let of_game = of_rows.find(|spec| setup.options.has(spec));
    match of_game.or(options.has(&REMAINING).then_some(&REMAINING)) {
        Some(other) if options.has(&STARTS) => Err(Error::usage(message!(
            with_options("[starts] and "),
            option(other.name),
            " both say what the rows are; leave one out"
        ))),
        _ => Ok(()),
    }
}

fn respond(mut call: Call) -> Result<Response> {
    let mut report = if call.options.has(&CRITICAL) {
        critical_words(call.session, call.budget)?
    } else {
        rows(&mut call)?
    };
    call.session.note_missing_values(&mut report);
    Ok(Response::Report(report))
}

fn rows(call: &mut Call) -> Result<Report> {
    let options = call.options;
    let mut table = match options.file(&STARTS) {
        Some(name) => given_starts(call, name)?,
        None if options.has(&REMAINING) => call.session.solver.table_remaining(call.budget)?,
        None => every_start(call.session, call.door, call.budget)?,
    };
    let pattern = options.has(&PATTERN).then(|| table.pattern()).transpose()?;
    let formulas = options
        .has(&FORMULA)
        .then(|| table.formulas(call.budget))
        .transpose()?;
    if let Some(Count(rows)) = options.number(&SAMPLE) {
        let seed = options.number(&SEED).map(|Count(seed)| seed);
        table = table.sample(rows.try_into().unwrap_or(usize::MAX), seed);
    }
    let cutoff = call.session.cutoff(call.budget);
    let listing = Listing::new(RowKind::Starts, table.rows, options.has(&SUMMARY), cutoff);
    let answer = Answer::Table(TableReport {
        method: table.method,
        period: table.period,
        core: table.core,
        pattern,
        formula: formulas.map(FormulaReport),
        is_list: options.has(&STARTS) || options.has(&SAMPLE),
        listing,
    });
    let mut report = call.session.report(table.stopped, answer);
    report.is_complete = table.is_complete;
    Ok(report)
}

fn every_start(session: &mut Session, door: &mut dyn Door, budget: &Budget) -> Result<Table> {
    let solver = &mut session.solver;
    let has_position = !solver.history().is_empty() || !solver.position().is_empty();
    if has_position && session.setup.game.can(Ability::FreshStarts) {
        door.notice(with_options(
            "a table is about every fresh start, whatever [start] and [after] say; [remaining] \
             leaves out what is played, and `moves` is about this position",
        ));
    }
    Ok(solver.table(budget)?)
}

fn given_starts(call: &mut Call, name: &OsStr) -> Result<Table> {
    let Call { session, door, .. } = call;
    if !session.solver.history().is_empty() {
        door.notice(with_options(
            "the rows are the fresh starts of [starts], whatever [after] says",
        ));
    }
    let starts = Starts::read(door.input(name)?)?;
    for sentence in starts.notices() {
        door.notice(sentence.clone());
    }
    let table = session.solver.table_of(&starts, call.budget)?;
    // Any text can be a position of a user's rules, so a comment is not told from a board.
    let has_lone_hash = |name: &String| name.split([' ', '"']).any(|word| word == "#");
    if let Some(name) = table.rows.iter().map(|row| row.name).find(has_lone_hash) {
        let name = sentences::quoted(&name);
        door.notice(message!(
            "read all of {name} as a start, and its # as no comment"
        ));
    }
    Ok(table)
}

fn critical_words(session: &mut Session, budget: &Budget) -> Result<Report> {
    let found = session.solver.critical_words(budget)?;
    let answer = Answer::Critical(CriticalReport {
        core_words: found.core_words,
        critical: found.words,
    });
    Ok(session.report(found.stopped, answer))
}
