//! Pictures: what they hold, that other programs accept them, and the page in a browser.

use std::io::{self, Write};
use std::path::Path;
use std::process::{Command, Output};
use std::{env, fs};

use quick_xml::events::Event;
use serde_json::{Value, json};

use crate::{OUT_OF_BUDGET, REFUSED, assert_contains, hard_graph, path_graph, run_in};

/// A graph whose labels mean something in XML, in DOT, in a script element or in a terminal.
const AWKWARD: &str = concat!(
    "<b>,\"a \"\"b\"\"\"\n",
    "<b>,</script><script>document.title='x'</script>\n",
    "<b>,서울&amp;\\N\n",
    "서울&amp;\\N,\u{1b}[31m\n",
);

/// Draws a game to a file in the folder, and returns that file's text.
fn render(folder: &Path, game: &str, input: &str, file: &str) -> String {
    let ran = run_in(folder, &format!("render {game} --output {file}"), input);
    let timed_out = ran.code == OUT_OF_BUDGET && game.contains("--timeout");
    assert!(ran.code == 0 || timed_out, "{game}: {}", ran.err);
    fs::read_to_string(folder.join(file)).unwrap()
}

/// The text of each `text` element, from a strict parser.
fn texts(svg: &str) -> Vec<String> {
    let mut reader = quick_xml::Reader::from_str(svg);
    let mut texts = Vec::new();
    loop {
        match reader.read_event().unwrap() {
            Event::Start(tag) if tag.name().as_ref() == "text" => {
                let raw = reader.read_text(tag.name()).unwrap();
                assert!(!raw.contains('<'));
                texts.push(quick_xml::escape::unescape(&raw).unwrap().into_owned());
            }
            Event::Eof => return texts,
            _ => {}
        }
    }
}

/// Runs another program, unless it is missing and that is allowed.
fn tool(name: &str, arguments: &[&str], folder: &Path) -> Option<Output> {
    let mut command = Command::new(name);
    if let Ok(output) = command.args(arguments).current_dir(folder).output() {
        return Some(output);
    }
    let is_needed = env::var_os("LASTMOVE_NEED_TOOLS").is_some();
    assert!(!is_needed, "{name} is not installed");
    // The test harness would hide what `eprintln!` prints.
    let notice = format!("skipped a check: {name} is not installed\n");
    io::stderr().write_all(notice.as_bytes()).unwrap();
    None
}

#[test]
fn every_kind_of_picture_has_its_subject_and_a_legend() {
    let folder = tempfile::tempdir().unwrap();
    for (game, input, shown) in [
        (
            "geography example:europe --start France --after Spain",
            "",
            &["★ Andorra", "destroyed", "a best move"][..],
        ),
        (
            "geography example:airports --burn edge --start Oslo --after Tromsø --rounds 3",
            "",
            &["used up"],
        ),
        (
            "geography - --start 251",
            &path_graph(500),
            &["★ 250", "Cut to the 60 nearest of 501 starts."],
        ),
        (
            "geography - --directed --burn edge --timeout 0.2",
            &hard_graph(),
            &["not decided in time"],
        ),
        (
            "token example:streets --start Station",
            "",
            &["★ Market", "play goes on for ever"],
        ),
        (
            "ghost -",
            "cats\ncobs\n",
            &["→ cats", "→ cobs", "if ca: cat"],
        ),
        (
            "ghost example:animals --rounds 2 --next alternate",
            "",
            &["(start)"],
        ),
        ("chain example:shiritori", "", &["リ"]),
        (
            "heaps kayles --start 1e18,7",
            "",
            &["1,000,000,000,000,000,000", "a heap of the position"],
        ),
        ("heaps kayles --up-to 20 --misere", "", &["W", "L"]),
        (
            "heaps wythoff --start 100,162",
            "",
            &["100", "174", "play stands here"],
        ),
        (
            "script example:chomp --start 3,3 --grundy",
            "",
            &["★ [3,2]", "value 4"],
        ),
        ("script example:clock", "", &["play goes on for ever"]),
    ] {
        let texts = texts(&render(folder.path(), game, input, "game.svg"));
        for wanted in shown.iter().chain(&["Legend"]) {
            assert!(
                texts.iter().any(|text| text == wanted),
                "{game}: no {wanted:?} in {texts:?}"
            );
        }
        assert_contains(&render(folder.path(), game, input, "game.dot"), "Legend");
        if let Some(output) = tool("dot", &["-Tplain", "game.dot"], folder.path()) {
            assert!(output.status.success(), "{game}: {output:?}");
            assert!(output.stderr.is_empty(), "{game}: {output:?}");
        }
    }
}

#[track_caller]
fn assert_shows_awkward_labels(svg: &str) {
    let texts = texts(svg);
    for label in ["<b>", "a \"b\"", "서울&amp;\\N", "\\u{1b}[31m"] {
        let is_label = |text: &String| text.trim_start_matches("★ ") == label;
        assert!(texts.iter().any(is_label), "no {label:?} in {texts:?}");
    }
}

#[test]
fn labels_stay_text_in_svg_and_dot() {
    let folder = tempfile::tempdir().unwrap();
    let game = "geography - --start \u{1b}[31m";
    assert_shows_awkward_labels(&render(folder.path(), game, AWKWARD, "game.svg"));
    render(folder.path(), game, AWKWARD, "game.dot");
    if let Some(output) = tool("dot", &["-Tsvg", "game.dot"], folder.path()) {
        assert_shows_awkward_labels(&String::from_utf8(output.stdout).unwrap());
    }
}

#[test]
fn a_failure_leaves_the_old_file_and_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let old = render(folder.path(), "heaps nim --start 3", "", "game.svg");
    for arguments in [
        "--start 3 --after 9 -o game.svg",
        "--start 3 -o game.png",
        "--start 3",
        "--start 3 -o no/game.svg",
    ] {
        let ran = run_in(folder.path(), &format!("render heaps nim {arguments}"), "");
        assert_eq!(ran.code, REFUSED, "{arguments}");
    }
    let kept = fs::read_to_string(folder.path().join("game.svg")).unwrap();
    assert_eq!(kept, old);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

/// Clicks through the page, and replaces it with what it saw, as JSON between two `SEEN`s.
const CLICKS: &str = r##"<script>
    const textOf = id => document.getElementById(id).innerText;
    const buttons = where => [...document.querySelectorAll(where + " button")];
    const click = (where, text) => buttons(where).find(b => b.textContent.startsWith(text)).click();

    const seen = {firstMoves: textOf("moves")};
    click("#moves", "서울");
    seen.verdictInSeoul = textOf("verdict");
    seen.markedBox = document.querySelector(".now").dataset.name;
    click("#line", "Start");
    click("#moves", "<" + "/script>");
    seen.lastVerdict = textOf("verdict");
    seen.title = document.title;
    seen.boldElements = document.querySelectorAll("b").length;
    seen.requests = performance.getEntriesByType("resource").length;

    const escaped = c => "\\u00" + c.charCodeAt(0).toString(16);
    document.body.textContent = "SEEN" + JSON.stringify(seen).replace(/[<>&]/g, escaped) + "SEEN";
    </script></body>"##;

fn is_root() -> bool {
    let user = Command::new("id").arg("-u").output();
    user.is_ok_and(|user| user.stdout == b"0\n")
}

/// The page once its scripts have run, unless there is no browser.
fn open_in_browser(page: &str, folder: &Path) -> Option<String> {
    fs::write(folder.join("clicked.html"), page).unwrap();
    let profile = format!("--user-data-dir={}/profile", folder.display());
    let address = format!("file://{}/clicked.html", folder.display());
    let mut arguments = vec![
        "--headless",
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
    ];
    // Chromium refuses to start its sandbox as root.
    if is_root() {
        arguments.push("--no-sandbox");
    }
    arguments.extend([&profile, "--dump-dom", &address]);
    let output = tool("chromium", &arguments, folder)?;
    Some(String::from_utf8(output.stdout).unwrap())
}

#[test]
fn a_click_on_a_move_shows_what_follows() {
    let folder = tempfile::tempdir().unwrap();
    let game = "geography - --start <b>";
    let page = render(folder.path(), game, AWKWARD, "game.html");
    let Some(dom) = open_in_browser(&page.replace("</body>", CLICKS), folder.path()) else {
        return;
    };
    let seen = dom.split("SEEN").nth(1).expect(&dom);
    let seen: Value = serde_json::from_str(seen).expect(&dom);
    let text = |name: &str| seen[name].as_str().unwrap();
    assert_contains(text("firstMoves"), "Moves that win");
    assert_contains(text("firstMoves"), "a \"b\"");
    assert_contains(
        text("verdictInSeoul"),
        "The second player wins by putting the token on \"\\u{1b}[31m\"",
    );
    assert_eq!(text("markedBox"), "서울&amp;\\N");
    assert_contains(
        text("lastVerdict"),
        "The game is over: the first player wins",
    );
    // No label ran as a script or became an element, and the page fetched nothing.
    assert_eq!(text("title"), "lastmove");
    assert_eq!(seen["boldElements"], json!(0));
    assert_eq!(seen["requests"], json!(0));
}

#[test]
fn a_board_has_the_outcome_of_each_move_on_it() {
    let folder = tempfile::tempdir().unwrap();
    let svg = render(folder.path(), "board tictactoe --after a1", "", "board.svg");
    let count = |sign: &str| texts(&svg).iter().filter(|text| *text == sign).count();
    assert_eq!(["X", "T", "L", "W"].map(count), [1, 1, 7, 0]);
    assert_contains(&svg, "<title>b2: the move ties</title>");

    let on_graph = "board arckayles --graph - --input-format csv --header no";
    let svg = render(folder.path(), on_graph, AWKWARD, "graph.svg");
    assert!(texts(&svg).contains(&"<b>".to_owned()) && !svg.contains('\u{1b}'));
}

#[test]
fn a_drawing_of_hackenbush_has_a_mark_on_each_move() {
    let folder = tempfile::tempdir().unwrap();
    let drawing = "from,to,color\n<g>,a&,blue\na&,a&,green\n<g>,b,red\n";
    let game = "board hackenbush --graph - --ground <g>";
    let mut shown = texts(&render(folder.path(), game, drawing, "bush.svg"));
    shown.retain(|text| ["<g>", "a&", "b", "W", "L"].contains(&text.as_str()));
    assert_eq!(shown, ["<g>", "a&", "b", "L", "W"]);
}

#[test]
fn a_thermograph_names_its_stops_and_its_temperature() {
    let folder = tempfile::tempdir().unwrap();
    let ran = run_in(
        folder.path(),
        "value -1+{8||2|-1} --output heat.svg --format json",
        "",
    );
    assert_eq!(ran.json()["stops"], json!(["7", "1"]));
    let shown = texts(&fs::read_to_string(folder.path().join("heat.svg")).unwrap());
    for number in ["7", "1", "3.25", "3.75"] {
        assert!(shown.iter().any(|text| text == number), "{shown:?}");
    }
    assert_eq!(
        run_in(folder.path(), "value - --output heat.png", "1").code,
        REFUSED
    );
    assert_contains(&run_in(folder.path(), "value -", "* + *2\n").out, "is *3.");
}
