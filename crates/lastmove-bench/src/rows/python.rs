//! The Python package, which `python3` must be able to import.

use super::own::in_python;
use super::row::Row;
use crate::answers::{self, Reader};
use crate::inputs;
use crate::runner::{Entry, Peer, Program, Runner};
use crate::site::HERE;

const GROUP: &str = "python";

/// Each is a row's name, and the arguments of its script and of its peer.
const OWN_RULES: [(&str, &[&str]); 3] = [
    ("Grundy value of Chomp 9×9", &["chomp", "9"]),
    ("Domineering 5×6", &["domineering", "5", "6"]),
    ("Connect Four 5×5", &["connect4", "5", "5"]),
];

pub fn rows() -> Vec<Row> {
    let mut rows = vec![
        Row::new(GROUP, "a random graph, from Python", |site| {
            let graph = inputs::graph(site, "random 1000000 3000000")?;
            Ok(built_in(["table", "geography", &graph], None))
        }),
        Row::new(GROUP, "xghost on example:english, from Python", |_| {
            Ok(built_in(
                ["moves", "ghost", "example:english"],
                Some("variant=xghost"),
            ))
        }),
        Row::new(GROUP, "cities_2000, from Python", |site| {
            let words = site.data_file("chain/cities_2000.tsv")?;
            Ok(built_in(["moves", "chain", &words], None))
        }),
    ];
    for (name, arguments) in OWN_RULES {
        rows.push(Row::new(GROUP, format!("{name}, in Python"), move |_| {
            let ours = script("own_rules", arguments, answers::whole);
            Ok(Entry::new(ours, in_python(arguments[0], &arguments[1..])))
        }));
    }
    rows
}

fn built_in(question: [&str; 3], option: Option<&str>) -> Entry {
    let ours = script(
        "built_in",
        &[&question, option.as_slice()].concat(),
        answers::wins,
    );
    let flag = option.map(|option| format!("--{option}"));
    let arguments = [&question, flag.as_deref().as_slice(), &["--summary"]].concat();
    Entry::new(ours, Peer::new(Runner::lastmove(&arguments, answers::wins)))
}

fn script(name: &str, arguments: &[&str], answer: Reader) -> Runner {
    let path = format!("{HERE}/scripts/{name}.py");
    let arguments = [&[path.as_str()], arguments].concat();
    Runner::new(Program::PythonWith("lastmove"), &arguments, answer)
}
