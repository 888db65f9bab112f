//! Examples in `--help`, shell completions and the man page, all from the one grammar.

use std::io::{self, Write};

use clap::{Command, CommandFactory};
use clap_complete::Shell;
use clap_mangen::Man;

use crate::args::Cli;

/// The arguments of a plain example, and of one that shows more.
struct GameExamples {
    game: &'static str,
    of_position: [&'static str; 2],
    of_table: [&'static str; 2],
    /// Of a game in which moves have been played.
    of_review: &'static str,
}

const GAMES: [GameExamples; 6] = [
    GameExamples {
        game: "geography",
        of_review: "example:airports --start Oslo --after Tromsø --after Alta",
        of_position: [
            "example:europe --start France",
            "example:airports --start Oslo --rounds 2",
        ],
        of_table: ["example:europe", "example:europe --summary --format json"],
    },
    GameExamples {
        game: "token",
        of_review: "example:streets --start Station --after Bridge",
        of_position: [
            "example:streets --start Station",
            "example:streets --start Market --start Harbour",
        ],
        of_table: ["example:streets", "example:streets --misere --format csv"],
    },
    GameExamples {
        game: "ghost",
        of_review: "example:animals --after c --after ch",
        of_position: [
            "example:animals --start ch",
            "example:animals --variant superghost",
        ],
        of_table: [
            "example:animals --summary",
            "example:animals --variant prefix --format csv",
        ],
    },
    GameExamples {
        game: "chain",
        of_review: "example:shiritori --after しりとり --after りんご",
        of_position: [
            "example:capitals --after Madrid",
            "example:shiritori --start り --manner",
        ],
        of_table: ["example:capitals", "example:shiritori --summary"],
    },
    GameExamples {
        game: "heaps",
        of_review: "nim --start 3,4,5 --after 3,4 --after 3,3",
        of_position: ["nim --start 3,4,5", "kayles --start 7,10 --misere"],
        of_table: ["subtract:1,3,4 --up-to 40", "kayles --period"],
    },
    GameExamples {
        game: "script",
        of_review: "example:tictactoe --after a1 --after b1 --after b2",
        of_position: ["example:squares --start 12", "example:tictactoe --after b2"],
        of_table: [
            "example:squares --start 99",
            "example:sheets --up-to 9 --grundy",
        ],
    },
];

const OVERVIEW: &str = "Examples:
  lastmove solve geography example:europe --start France
  lastmove strategy ghost example:animals --start ch
  lastmove table heaps kayles --period
  lastmove play chain example:capitals";

const EXIT_CODES: &str = "0 answered; 1 a proof does not hold; 2 bad usage or input; 3 something is still unknown; 130 interrupted; 143 terminated, once the search is saved.";

fn examples(verb: &str, game: &str) -> [String; 2] {
    let known = GAMES
        .iter()
        .find(|known| known.game == game)
        .expect("every game has examples");
    let arguments = match verb {
        "table" => known.of_table,
        "review" => [known.of_review; 2],
        _ => known.of_position,
    };
    let more = match verb {
        "moves" | "suggest" | "review" => ["", " --format json"],
        "strategy" => ["", " --depth 2"],
        "play" => ["", " --first solver --level medium"],
        "render" => [" --output game.svg", " --output game.html"],
        "prove" => [" --output proof.jsonl", " --all-moves --output all.gz"],
        "check" => [" --proof proof.jsonl", " --proof all.gz"],
        _ => ["", ""],
    };
    [0, 1].map(|at| format!("\n  lastmove {verb} {game} {}{}", arguments[at], more[at]))
}

/// The grammar with its examples.
pub fn command() -> Command {
    Cli::command()
        .after_help(format!("{OVERVIEW}\n\nExit codes: {EXIT_CODES}"))
        .mut_subcommands(with_examples)
}

fn with_examples(verb: Command) -> Command {
    if !verb.has_subcommands() {
        return verb;
    }
    let name = verb.get_name().to_owned();
    let mut overview = "Examples:".to_owned();
    for game in verb.get_subcommands() {
        let [plain, _] = examples(&name, game.get_name());
        overview += &plain;
    }
    verb.after_help(overview).mut_subcommands(|game| {
        let both = examples(&name, game.get_name()).concat();
        game.after_help(format!("Examples:{both}"))
    })
}

pub fn write_completions(shell: Shell) -> io::Result<()> {
    // The generator panics if it cannot write.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command(), "lastmove", &mut script);
    io::stdout().write_all(&script)
}

/// One page: the verbs with their own options, then those of every game, then each game's.
pub fn write_manual() -> io::Result<()> {
    let root = command();
    let mut page = Vec::new();
    let man = Man::new(root.clone());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    writeln!(
        page,
        ".SH SYNOPSIS\n\\fBlastmove\\fR \\fIVERB GAME INPUT\\fR [\\fIOPTIONS\\fR]\n.br\n\\fBlastmove judge\\fR \\fIPROBLEM\\fR [\\fIFILE\\fR]"
    )?;
    let solve = root.find_subcommand("solve").expect("it is a verb");
    for verb in root.get_subcommands() {
        let is_shared = |arg: &clap::Arg| {
            solve
                .get_arguments()
                .any(|shared| shared.get_id() == arg.get_id())
        };
        let own = verb
            .clone()
            .mut_args(|arg| if is_shared(&arg) { arg.hide(true) } else { arg });
        write_section(&mut page, &format!("VERB: {}", verb.get_name()), own)?;
    }
    write_section(
        &mut page,
        "OPTIONS OF EVERY GAME",
        solve.clone().about("").long_about(None).after_help(None),
    )?;
    for game in solve.get_subcommands() {
        write_section(
            &mut page,
            &format!("GAME: {}", game.get_name()),
            game.clone(),
        )?;
    }
    writeln!(page, ".SH EXIT STATUS\n{EXIT_CODES}")?;
    io::stdout().write_all(&page)
}

fn write_section(page: &mut Vec<u8>, title: &str, command: Command) -> io::Result<()> {
    let examples = command
        .get_after_help()
        .map(|text| text.to_string().replace('-', "\\-"));
    let man = Man::new(command.disable_help_flag(true));
    let mut text = Vec::new();
    man.render_description_section(&mut text)?;
    man.render_options_section(&mut text)?;
    writeln!(page, ".SH \"{title}\"")?;
    // The generator's own headings would break the section up.
    for line in String::from_utf8_lossy(&text).lines() {
        if !line.starts_with(".SH") {
            writeln!(page, "{line}")?;
        }
    }
    if let Some(examples) = examples {
        writeln!(page, ".PP\n.nf\n{examples}\n.fi")?;
    }
    Ok(())
}
