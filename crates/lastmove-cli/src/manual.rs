//! Shell completions and the man page, from the command's grammar.

use std::io::{self, Write};

use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;

use crate::failure::EXIT_CODES;

pub fn write_completions(shell: Shell, mut root: Command) -> io::Result<()> {
    // The generator panics if it cannot write.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut root, "lastmove", &mut script);
    io::stdout().write_all(&script)
}

/// One page: the verbs with their own options, then those of every game, then each game's.
pub fn write(root: &Command) -> io::Result<()> {
    let mut page = Vec::new();
    let man = Man::new(root.clone());
    man.render_title(&mut page)?;
    man.render_name_section(&mut page)?;
    writeln!(
        page,
        ".SH SYNOPSIS\n\\fBlastmove\\fR \\fIVERB GAME INPUT\\fR \
         [\\fIOPTIONS\\fR]\n.br\n\\fBlastmove judge\\fR \\fIPROBLEM\\fR [\\fIFILE\\fR]"
    )?;
    let solve = root.find_subcommand("solve").expect("it is a verb");
    let shared: Vec<_> = solve.get_arguments().map(clap::Arg::get_id).collect();
    for verb in root.get_subcommands() {
        let is_shared = |arg: &clap::Arg| shared.contains(&arg.get_id());
        let own = verb
            .clone()
            .mut_args(|arg| if is_shared(&arg) { arg.hide(true) } else { arg });
        write_section(&mut page, &format!("VERB: {}", verb.get_name()), own)?;
    }
    let options = solve.clone().about("").long_about(None).after_help(None);
    write_section(&mut page, "OPTIONS OF EVERY GAME", options)?;
    for game in solve.get_subcommands() {
        let title = format!("GAME: {}", game.get_name());
        write_section(&mut page, &title, game.clone())?;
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
