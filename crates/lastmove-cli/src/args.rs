//! The command line's grammar. The verbs, the games and their options come from the catalog.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, Resettable, StyledStr, ValueParser};
use clap::{Arg, ArgAction, ArgMatches, Command, ValueHint, value_parser};
use lastmove_app::catalog::game::{CommandEntry, Game};
use lastmove_app::catalog::{self, GAMES, common};
use lastmove_app::error::Result;
use lastmove_app::limits::{self, Limits, SAVE};
use lastmove_app::options::{Choice, Kind, OptionSpec, Options};
use lastmove_app::protocol::{Request, Verb};
use lastmove_app::setup::Setup;
use lastmove_app::view::{Format, sentences};

const FORMAT: OptionSpec = OptionSpec::text("format")
    .help("How to print the result")
    .choices(&[
        Choice::new("text", "Text"),
        Choice::new("json", "JSON"),
        Choice::new("csv", "CSV"),
    ])
    .default("text");

/// A command line whose verb is about a game.
pub struct Invocation {
    pub request: Request,
    pub setup: Setup,
    pub format: Format,
    pub save: Option<PathBuf>,
}

pub fn games() -> impl Iterator<Item = (&'static Game, &'static CommandEntry)> {
    GAMES
        .iter()
        .filter_map(|&game| Some((game, game.command.as_ref()?)))
}

/// The options that belong to neither the verb nor the game.
fn run_options<'a>() -> impl Iterator<Item = &'a OptionSpec> {
    [&FORMAT].into_iter().chain(limits::OPTIONS).chain([&SAVE])
}

/// A verb, without its games.
pub fn verb_command(verb: &Verb) -> Command {
    let common = common::SECTIONS.iter().flat_map(|section| section.options);
    let shared = common.chain(run_options());
    let long_about = verb
        .details
        .map(|details| format!("{}\n\n{details}", verb.about));
    Command::new(verb.name)
        .about(verb.about)
        .long_about(Resettable::from(long_about.map(StyledStr::from)))
        .subcommand_value_name("GAME")
        .subcommand_help_heading("Games")
        .subcommand_required(true)
        .arg_required_else_help(true)
        .disable_help_subcommand(true)
        .args(flags(verb.options).map(|flag| flag.global(true)))
        .next_help_heading("Options of every game")
        .args(flags(shared).map(|flag| flag.global(true)))
}

pub fn game_command(game: &Game) -> Command {
    let mut command = Command::new(game.name).about(game.about);
    if let Some(input) = &game.input {
        let input_argument = argument(input).required(input.is_required);
        command = command.arg(input_argument.value_name(input.name.to_uppercase()));
    }
    for section in game.sections.iter().chain([&common::MOVES]) {
        command = command
            .next_help_heading(section.title)
            .args(flags(section.options));
    }
    command
}

fn flags<'a>(specs: impl IntoIterator<Item = &'a OptionSpec>) -> impl Iterator<Item = Arg> {
    let specs = specs.into_iter().flat_map(OptionSpec::with_flags);
    specs.filter(|spec| spec.is_in_command).map(|spec| {
        argument(spec)
            .long(spec.name.replace('_', "-"))
            .short(spec.short_flag)
    })
}

fn argument(spec: &OptionSpec) -> Arg {
    let mut help = spec.help.to_owned();
    if let Some(ability) = spec.needs {
        let games = sentences::list(catalog::names_with(ability));
        help += &format!(" [only for {games}]");
    }
    let argument = Arg::new(spec.name).help(help);
    if matches!(spec.kind, Kind::Flag) {
        return argument.action(ArgAction::SetTrue);
    }
    let is_path = matches!(spec.kind, Kind::Input { .. } | Kind::Output);
    argument
        .action(if spec.is_repeated {
            ArgAction::Append
        } else {
            ArgAction::Set
        })
        .value_name(value_name(spec))
        .value_parser(parser(spec.kind))
        .value_hint(if is_path {
            ValueHint::AnyPath
        } else {
            ValueHint::Unknown
        })
        .default_value(spec.default)
        .allow_hyphen_values(matches!(spec.kind, Kind::Position | Kind::Move))
        .allow_negative_numbers(matches!(spec.kind, Kind::Integer { .. }))
}

fn value_name(spec: &OptionSpec) -> String {
    let usual = match spec.kind {
        Kind::Input { .. } | Kind::Output => "FILE",
        Kind::Integer { .. } | Kind::Count => "N",
        Kind::Seconds => "SECONDS",
        Kind::Size => "SIZE",
        Kind::Columns => "FROM,TO",
        Kind::Position => "POSITION",
        Kind::Heaps => "HEAPS",
        Kind::Move => "MOVE",
        Kind::Side => "NAME",
        Kind::Assignment => "NAME=VALUE",
        _ => spec.name,
    };
    spec.value_name.unwrap_or(usual).to_uppercase()
}

/// It only checks a value, so that clap words the refusal, and completes a choice.
fn parser(kind: Kind) -> ValueParser {
    match kind {
        Kind::Input { .. } | Kind::Output => value_parser!(OsString),
        Kind::Choice { choices } => {
            let values = choices.iter().map(|choice| {
                PossibleValue::new(choice.name)
                    .aliases(choice.aliases)
                    .help(choice.help.or(choice.rules))
            });
            PossibleValuesParser::new(values).into()
        }
        _ => ValueParser::new(move |text: &str| kind.read(OsStr::new(text))),
    }
}

impl Invocation {
    /// `matches` are those of the verb.
    pub fn read(verb: &'static Verb, matches: &ArgMatches) -> Result<Self> {
        let (name, matches) = matches.subcommand().expect("a verb requires a game");
        let (game, _) = games()
            .find(|(game, _)| game.name == name)
            .expect("the games are the catalog's");
        let setup = Setup {
            game,
            options: given(game.options(), matches)?,
        };
        let run = given(run_options(), matches)?;
        let request = Request {
            verb,
            options: given(verb.options, matches)?,
            limits: Limits::of(&run),
        };
        request.refuse_overridden(|name| setup.sets_only_position(name))?;
        Ok(Self {
            request,
            setup,
            format: run.choice(&FORMAT).unwrap_or_default(),
            save: run.file(&SAVE).map(PathBuf::from),
        })
    }
}

fn given<'a>(
    specs: impl IntoIterator<Item = &'a OptionSpec>,
    matches: &ArgMatches,
) -> Result<Options> {
    let mut options = Options::default();
    for spec in specs.into_iter().filter(|spec| spec.is_in_command) {
        if matches!(spec.kind, Kind::Flag) {
            let is_set = matches.get_flag(spec.name);
            options.add(spec, if is_set { "yes" } else { "no" })?;
        } else {
            for value in matches.get_raw(spec.name).into_iter().flatten() {
                options.add(spec, value)?;
            }
        }
        options.require(spec)?;
    }
    Ok(options)
}
