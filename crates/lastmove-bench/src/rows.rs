//! The rows of the benchmark.

use crate::race::{Race, Runner, json};
use crate::{Result, Site, inputs, peers};

pub struct Row {
    pub group: &'static str,
    pub name: String,
    pub set_up: Box<SetUp>,
}

type SetUp = dyn Fn(&Site) -> Result<Race>;

fn row(
    group: &'static str,
    name: impl Into<String>,
    set_up: impl Fn(&Site) -> Result<Race> + 'static,
) -> Row {
    Row {
        group,
        name: name.into(),
        set_up: Box::new(set_up),
    }
}

pub fn all() -> Vec<Row> {
    [graphs(), fragments(), chains(), impartial()]
        .into_iter()
        .flatten()
        .collect()
}

fn graphs() -> Vec<Row> {
    let mut rows = Vec::new();
    for (name, recipe) in [
        (
            "every start of a random tree, 2×10^6 vertices",
            "tree 2000000 0",
        ),
        ("the same, 2×10^7 vertices", "tree 20000000 0"),
        ("every start of a path, 2×10^6 vertices", "path 2000000 0"),
    ] {
        rows.push(row("trees", name, move |site| {
            winning_starts(site, recipe, "tree")
        }));
    }
    for (name, recipe) in [
        (
            "random graph, 10^6 vertices, 1.5 million edges",
            "random 1000000 1500000",
        ),
        (
            "random graph, 10^6 vertices, 3 million edges",
            "random 1000000 3000000",
        ),
        (
            "random graph, 3×10^5 vertices, 450,000 edges",
            "random 300000 450000",
        ),
        ("1000×1000 grid less a fifth of its cells", "grid 1000 5"),
        ("cubic graph, 3×10^5 vertices", "cubic 300000 0"),
        (
            "power-law graph, 10^6 vertices, 2 million edges",
            "power-law 1000000 2000000",
        ),
        (
            "dense graph, 3,001 vertices, 2 million edges",
            "random 3001 2000000",
        ),
        (
            "chain of 999 cycles of 1,001 vertices",
            "odd-cycles 999999 1001",
        ),
        ("chain of 333,333 triangles", "odd-cycles 999999 3"),
    ] {
        rows.push(row("graphs", name, move |site| {
            winning_starts(site, recipe, "lemon")
        }));
    }
    for (name, recipe) in [
        ("few draws", "random 5000000 10000000"),
        ("mostly draws", "random 1000000 10000000"),
    ] {
        rows.push(row(
            "token",
            format!("token on 10^7 edges, {name}"),
            move |site| {
                let graph = inputs::get(site, recipe)?;
                let ours = lastmove(site, &["table", "token", &graph, "--summary"], |output| {
                    format!("{} draws", json(output)["counts"]["draw"])
                });
                // A start that is no vertex is refused as soon as the graph is read.
                let reader = Runner {
                    refuses: true,
                    ..lastmove(site, &["solve", "token", &graph, "--start", "-1"], |_| {
                        "-".into()
                    })
                };
                Ok(Race {
                    ours,
                    peer: Ok(("reading the file".into(), reader)),
                    same_question: false,
                })
            },
        ));
    }
    rows
}

fn fragments() -> Vec<Row> {
    let mut rows = Vec::new();
    for (name, list) in [
        ("ENABLE", ""),
        ("ENABLE shuffled", "shuffled 1"),
        ("ten times ENABLE", "times 10"),
    ] {
        rows.push(row(
            "ghost",
            format!("ghost, first moves on {name}"),
            move |site| {
                let words = enable(site, list)?;
                let peer = baseline(site, "trie", &[&words, "4"], trimmed);
                Ok(Race {
                    ours: lastmove(site, &["moves", "ghost", &words], winning_moves),
                    peer,
                    same_question: true,
                })
            },
        ));
    }
    for (variant, peer, name, list) in [
        ("superghost", "super", "ENABLE", ""),
        ("superghost", "super", "ten times ENABLE", "times 10"),
        ("xghost", "x", "ENABLE", ""),
        ("spook", "spook", "ENABLE", ""),
    ] {
        rows.push(row(
            "fragments",
            format!("{variant}, first moves on {name}"),
            move |site| {
                let words = enable(site, list)?;
                let peer = baseline(site, "fragments", &[peer, "4", &words], |output| {
                    output.split('\'').nth(1).unwrap_or_default().into()
                });
                Ok(Race {
                    ours: lastmove(
                        site,
                        &["moves", "ghost", &words, "--variant", variant],
                        winning_moves,
                    ),
                    peer,
                    same_question: true,
                })
            },
        ));
    }
    rows.push(row(
        "fragments",
        "superduperghost, first moves on ENABLE",
        |site| {
            let words = enable(site, "")?;
            let [ours, peer] = ["superduperghost", "superghost"].map(|variant| {
                lastmove(
                    site,
                    &["moves", "ghost", &words, "--variant", variant],
                    winning_moves,
                )
            });
            Ok(Race {
                ours,
                peer: Ok(("our superghost".into(), peer)),
                same_question: false,
            })
        },
    ));
    rows
}

fn chains() -> Vec<Row> {
    let mut rows = Vec::new();
    for (list, seconds) in [
        ("pokemon_en_251", None),
        ("pokemon_en_493", None),
        ("ru_cities_skipj", None),
        ("ko_hunspell", Some("12")),
        ("cities_1000", Some("12")),
        ("ko_guel", Some("12")),
        ("pokemon_ja_all", Some("12")),
        ("cities_2000", Some("12")),
        ("zh_tone", Some("12")),
        ("ja_nouns", Some("12")),
        ("en_words", Some("12")),
    ] {
        let (group, name) = if seconds.is_some() {
            ("hard-chains", "12 s against the peer's 60 s")
        } else {
            ("chains", "all openings")
        };
        rows.push(row(group, format!("{list}, {name}"), move |site| {
            let table = site.data_file(&format!("chain/{list}.tsv"))?;
            let ours = lastmove(
                site,
                &[
                    "moves",
                    "chain",
                    &table,
                    "--summary",
                    "--timeout",
                    seconds.unwrap_or("600"),
                ],
                open_words,
            );
            let peer = baseline(
                site,
                "chain",
                &[&table, if seconds.is_some() { "60" } else { "600" }],
                |output| {
                    format!(
                        "{} open",
                        output
                            .split(' ')
                            .find_map(|field| field.strip_prefix("open="))
                            .unwrap_or_default()
                    )
                },
            );
            Ok(Race {
                ours,
                peer,
                same_question: seconds.is_none(),
            })
        }));
    }
    for list in ["ko_hunspell", "cities_1000"] {
        rows.push(row(
            "threads",
            format!("{list}, all openings on two threads"),
            move |site| {
                let table = site.data_file(&format!("chain/{list}.tsv"))?;
                let [ours, peer] = ["2", "1"].map(|threads| {
                    lastmove(
                        site,
                        &["moves", "chain", &table, "--summary", "--threads", threads],
                        open_words,
                    )
                });
                Ok(Race {
                    ours,
                    peer: Ok(("one thread".into(), peer)),
                    same_question: true,
                })
            },
        ));
    }
    rows
}

fn impartial() -> Vec<Row> {
    let mut rows = Vec::new();
    for (code, values, expected) in [
        ("0.16", "509630", "105351, 149459"),
        ("0.56", "653580", "326640, 144"),
        ("0.376", "4536507", "2268248, 4"),
        ("0.354", "20126195", "10061916, 1180"),
    ] {
        rows.push(row(
            "heaps",
            format!("{code} to its period's proof ({expected})"),
            move |site| {
                let ours = lastmove(
                    site,
                    &["table", "heaps", code, "--period", "--up-to", "0"],
                    |output| {
                        format!(
                            "{}, {}",
                            json(output)["period"]["preperiod"],
                            json(output)["period"]["period"]
                        )
                    },
                );
                Ok(Race {
                    ours,
                    peer: installed("ogsolve", &[code, "-m", "rc", "-n", values], |_| "-".into()),
                    same_question: false,
                })
            },
        ));
    }
    for (power, heap) in [(18, "262144"), (20, "1048576")] {
        rows.push(row(
            "heaps",
            format!("Officers, 2^{power} values"),
            move |site| {
                let ours = lastmove(
                    site,
                    &["solve", "heaps", "officers", "--start", heap],
                    grundy,
                );
                let peer = installed("ogsolve", &["0.6", "-m", "rc", "-n", heap], |output| {
                    number_after(output, "nimber of")
                });
                Ok(Race {
                    ours,
                    peer,
                    same_question: true,
                })
            },
        ));
    }
    for (game, [height, width]) in [("cram", ["5", "7"]), ("chomp", ["10", "10"])] {
        rows.push(row(
            "own-rules",
            format!("Grundy value of {game} {height}×{width}, in Rust"),
            move |site| {
                let peer = installed("igsolve", &[game, "-r", height, "-c", width], |output| {
                    number_after(output, "Nimber of")
                });
                Ok(Race {
                    ours: runner(&site.example(game), &[height, width], trimmed),
                    peer,
                    same_question: true,
                })
            },
        ));
    }
    rows.push(row(
        "own-rules",
        "Grundy value of chomp 9×9, in Lua",
        |site| {
            let [script, python] = ["../lastmove-cli/samples/chomp.lua", "chomp.py"]
                .map(|file| format!("{}/{file}", env!("CARGO_MANIFEST_DIR")));
            let ours = lastmove(
                site,
                &[
                    "solve",
                    "script",
                    &script,
                    "--grundy",
                    "--start",
                    "9,9,9,9,9,9,9,9,9",
                ],
                grundy,
            );
            Ok(Race {
                ours,
                peer: installed("python3", &[&python, "9"], trimmed),
                same_question: true,
            })
        },
    ));
    rows
}

fn installed(
    program: &str,
    arguments: &[&str],
    answer: fn(&str) -> String,
) -> Result<(String, Runner)> {
    Ok((
        program.into(),
        runner(&peers::installed(program)?, arguments, answer),
    ))
}

fn grundy(output: &str) -> String {
    json(output)["grundy"].to_string()
}

/// The word after the first colon that follows `label`.
fn number_after(output: &str, label: &str) -> String {
    output
        .split_once(label)
        .and_then(|(_, rest)| rest.split_once(':')?.1.split_whitespace().next())
        .unwrap_or_default()
        .into()
}

fn open_words(output: &str) -> String {
    format!("{} open", json(output)["counts"]["unknown"])
}

fn winning_starts(site: &Site, recipe: &str, peer: &str) -> Result<Race> {
    let graph = inputs::get(site, recipe)?;
    let ours = lastmove(
        site,
        &["table", "geography", &graph, "--summary"],
        |output| json(output)["counts"]["win"].to_string(),
    );
    Ok(Race {
        ours,
        peer: baseline(site, peer, &[&graph], trimmed),
        same_question: true,
    })
}

/// ENABLE, or a list made from it.
fn enable(site: &Site, recipe: &str) -> Result<String> {
    let source = site.data_file("words/enable1.txt")?;
    if recipe.is_empty() {
        Ok(source)
    } else {
        inputs::get(site, &format!("words {recipe} {source}"))
    }
}

fn runner(program: &str, arguments: &[&str], answer: fn(&str) -> String) -> Runner {
    Runner {
        command: [program]
            .iter()
            .chain(arguments)
            .map(|&part| part.into())
            .collect(),
        answer,
        refuses: false,
    }
}

/// Our command, on one thread unless the arguments say otherwise.
fn lastmove(site: &Site, arguments: &[&str], answer: fn(&str) -> String) -> Runner {
    let threads: &[&str] = if arguments.contains(&"--threads") {
        &[]
    } else {
        &["--threads", "1"]
    };
    runner(
        &site.lastmove.display().to_string(),
        &[arguments, threads, &["--format", "json"]].concat(),
        answer,
    )
}

fn baseline(
    site: &Site,
    name: &str,
    arguments: &[&str],
    answer: fn(&str) -> String,
) -> Result<(String, Runner)> {
    Ok((
        format!("{name}.cpp"),
        runner(&peers::baseline(site, name)?, arguments, answer),
    ))
}

fn trimmed(output: &str) -> String {
    output.trim().into()
}

fn winning_moves(output: &str) -> String {
    let answer = json(output);
    let moves = answer["moves"].as_array().into_iter().flatten();
    moves
        .filter(|row| row["outcome"] == "win")
        .filter_map(|row| row["move"].as_str())
        .collect()
}
