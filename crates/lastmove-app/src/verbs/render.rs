//! The verb `render`.

use std::path::Path;
use std::time::Duration;

use lastmove::with_options;

use super::verdicts::PLAYER;
use crate::error::{Error, Result};
use crate::options::{Ability, Choice, Kind, OptionSpec, Options};
use crate::picture::{self, Medium};
use crate::protocol::{Call, ExampleKind, Response, Time, Verb};

const OUTPUT: OptionSpec = OptionSpec::new("output", Kind::Output)
    .help("Where to write the picture: FILE.svg, FILE.html or FILE.dot")
    .short_flag('o');

const FORMAT: OptionSpec = OptionSpec::text("format")
    .choices(&[
        Choice::new("svg", "SVG"),
        Choice::new("html", "HTML"),
        Choice::new("dot", "DOT"),
    ])
    .not_in_command();

pub static RENDER: Verb = Verb {
    about: "A picture: SVG, DOT, or an HTML page on which a click on a move shows what follows",
    details: Some(
        "It searches for up to --timeout seconds, 10 by default, and draws the rest as unknown.",
    ),
    options: &[OUTPUT, FORMAT, PLAYER.needs(Ability::CheatSheet)],
    examples: (
        ExampleKind::Position,
        ["--output game.svg", "--output game.html"],
    ),
    time: Time::Usual(Duration::from_secs(10)),
    check: |options, _| medium(options).map(drop),
    ..Verb::new("render", respond)
};

/// The format that is asked for, or else that of the output's extension.
fn medium(options: &Options) -> Result<Medium> {
    let output = options.file(&OUTPUT).map(Path::new);
    let extension = output.and_then(|path| path.extension()?.to_str());
    let format = options.text(&FORMAT).or(extension);
    let advice = "name the picture's file with [output]; it must end in .svg, .html or .dot";
    let medium = format.and_then(Medium::of_extension);
    medium.ok_or_else(|| Error::usage(with_options(advice)))
}

/// The door writes the picture, so that only the last of several slices is written.
fn respond(call: Call) -> Result<Response> {
    let player = call.options.choice(&PLAYER);
    let picture = picture::render(call.session, medium(call.options)?, player, call.budget)?;
    Ok(Response::Picture(picture))
}
