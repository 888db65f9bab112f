//! The options that every game has.

use crate::options::{Choice, Condition, Content, Kind, OptionSpec, Placement, Section};

pub const PLAYED: OptionSpec = OptionSpec::input("played", Content::Moves)
    .help("Moves already played, one a line, before any --after")
    .not_on_page();

pub const AFTER: OptionSpec = OptionSpec::new("after", Kind::Move)
    .help("A move already played; repeat it for several")
    .repeated()
    .not_on_page()
    .label("Explore");

pub const MISERE: OptionSpec = OptionSpec::flag("misere")
    .help("Swap the winner and the loser of every finished game")
    .label("Misère")
    .note("The winner and the loser swap.");

pub const PLIES: OptionSpec = OptionSpec::flag("plies")
    .help(
        "With solve, moves and table: count the moves left exactly, and name the quickest win or \
         the slowest loss",
    )
    .not_on_page();

pub const ROUNDS: OptionSpec = OptionSpec::new("rounds", Kind::Count)
    .help("Play a match of K rounds, 1 to 10^18; whoever wins the last round wins [default: 1]")
    .value_name("K")
    .label("Rounds")
    .placeholder("1")
    .note("Whoever wins the last round wins the match.");

pub const NEXT: OptionSpec = OptionSpec::text("next")
    .help("Who starts the next round")
    .choices(&[
        Choice::new("loser", "The loser").help("The loser of the round"),
        Choice::new("winner", "The winner").help("The winner of the round"),
        Choice::new("alternate", "They take turns").help("Whoever did not start the round"),
    ])
    .default("loser")
    .value_name("WHO")
    .label("Who starts the next round")
    .only_if(Condition::is_given("rounds"));

/// In megabytes. The page's worker applies it, since it holds for all of a game's requests.
const PAGE_MEMORY: OptionSpec = OptionSpec::text("memory")
    .presets(&[
        Choice::new("16", "16 MB"),
        Choice::new("128", "128 MB"),
        Choice::new("512", "512 MB"),
        Choice::new("2000", "2 GB"),
    ])
    .label("Memory for a search")
    .only_on_page()
    .placeholder("To suit this device");

pub static MOVES: Section = Section::new("Moves already played", Placement::Open, &[PLAYED, AFTER]);

/// On a command line, these may stand before the game too.
pub static SECTIONS: &[Section] = &[
    Section::new("Rules", Placement::Open, &[MISERE, PLIES]),
    Section::new(
        "Matches and memory",
        Placement::Folded,
        &[ROUNDS, NEXT, PAGE_MEMORY],
    ),
];

pub fn options<'a>() -> impl Iterator<Item = &'a OptionSpec> {
    let sections = [&MOVES].into_iter().chain(SECTIONS);
    sections.flat_map(|section| section.options)
}
