//! Pictures: what they hold, that other programs accept them, and the page in a browser.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Output};

use quick_xml::events::Event;

use crate::{hard_graph, run_in};

const AWKWARD: &str = "<b>,\"a \"\"b\"\"\"\n<b>,</script><script>document.title='x'</script>\n<b>,서울&amp;\\N\n서울&amp;\\N,\u{1b}[31m\n";

fn render(folder: &Path, game: &str, input: &str, file: &str) -> String {
    let ran = run_in(folder, &format!("render {game} --output {file}"), input);
    assert!(
        ran.code == 0 || (ran.code == 3 && game.contains("--timeout")),
        "{game}: {}",
        ran.err
    );
    std::fs::read_to_string(folder.join(file)).unwrap()
}

/// The text of each `text` element, from a strict parser.
fn texts(svg: &str) -> Vec<String> {
    let (mut reader, mut texts) = (quick_xml::Reader::from_str(svg), Vec::new());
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
    let output = Command::new(name)
        .args(arguments)
        .current_dir(folder)
        .output()
        .ok();
    if output.is_none() {
        assert!(
            std::env::var_os("LASTMOVE_NEED_TOOLS").is_none(),
            "{name} is not installed"
        );
        std::io::stderr()
            .write_all(format!("skipped a check: {name} is not installed\n").as_bytes())
            .unwrap();
    }
    output
}

#[test]
fn every_kind_of_picture_has_its_subject_and_a_legend() {
    let folder = tempfile::tempdir().unwrap();
    let path: String = (0..500)
        .map(|vertex| format!("{vertex} {}\n", vertex + 1))
        .collect();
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
            &path,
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
        assert!(render(folder.path(), game, input, "game.dot").contains("Legend"));
        if let Some(output) = tool("dot", &["-Tplain", "game.dot"], folder.path()) {
            assert!(
                output.status.success() && output.stderr.is_empty(),
                "{game}: {output:?}"
            );
        }
    }
}

#[test]
fn labels_stay_text_in_svg_and_dot() {
    let folder = tempfile::tempdir().unwrap();
    let mut pictures = vec![render(
        folder.path(),
        "geography - --start \u{1b}[31m",
        AWKWARD,
        "game.svg",
    )];
    render(
        folder.path(),
        "geography - --start \u{1b}[31m",
        AWKWARD,
        "game.dot",
    );
    pictures.extend(
        tool("dot", &["-Tsvg", "game.dot"], folder.path())
            .map(|output| String::from_utf8(output.stdout).unwrap()),
    );
    for texts in pictures.iter().map(|svg| texts(svg)) {
        for label in ["<b>", "a \"b\"", "서울&amp;\\N", "\\u{1b}[31m"] {
            assert!(
                texts
                    .iter()
                    .any(|text| text.trim_start_matches("★ ") == label),
                "no {label:?} in {texts:?}"
            );
        }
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
        assert_eq!(
            run_in(folder.path(), &format!("render heaps nim {arguments}"), "").code,
            2
        );
    }
    assert_eq!(
        std::fs::read_to_string(folder.path().join("game.svg")).unwrap(),
        old
    );
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[test]
fn a_click_on_a_move_shows_what_follows() {
    const CLICKS: &str = r##"<script>
        const seen = [];
        const look = id => seen.push(document.getElementById(id).innerText);
        const click = (where, text) => [...document.querySelectorAll(where + " button")].find(b => b.textContent.startsWith(text)).click();
        look("moves"); click("#moves", "서울"); look("verdict"); seen.push(document.querySelector(".now").dataset.name);
        click("#line", "Start"); click("#moves", "<" + "/script>"); look("verdict");
        seen.push(document.title, document.querySelectorAll("b").length, performance.getEntriesByType("resource").length);
        document.body.textContent = "SEEN" + JSON.stringify(seen).replace(/[<>&]/g, c => "\\u00" + c.charCodeAt(0).toString(16)) + "SEEN";
        </script></body>"##;
    let folder = tempfile::tempdir().unwrap();
    let page = render(
        folder.path(),
        "geography - --start <b>",
        AWKWARD,
        "game.html",
    );
    std::fs::write(
        folder.path().join("clicked.html"),
        page.replace("</body>", CLICKS),
    )
    .unwrap();
    let quiet = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync";
    let is_root = Command::new("id")
        .arg("-u")
        .output()
        .is_ok_and(|output| output.stdout == b"0\n");
    let (profile, address) = (
        format!("--user-data-dir={}/profile", folder.path().display()),
        format!("file://{}/clicked.html", folder.path().display()),
    );
    let arguments: Vec<&str> = quiet
        .split(' ')
        .chain(is_root.then_some("--no-sandbox"))
        .chain([&profile, "--dump-dom", &address])
        .collect();
    let Some(output) = tool("chromium", &arguments, folder.path()) else {
        return;
    };
    let dom = String::from_utf8(output.stdout).unwrap();
    let seen: serde_json::Value =
        serde_json::from_str(dom.split("SEEN").nth(1).unwrap()).expect(&dom);
    let text = |index: usize| seen[index].as_str().unwrap();
    assert!(
        text(0).contains("Moves that win") && text(0).contains("a \"b\""),
        "{seen}"
    );
    assert!(
        text(1).contains("The second player wins by putting the token on \"\\u{1b}[31m\""),
        "{seen}"
    );
    assert!(
        text(2) == "서울&amp;\\N" && text(3).contains("The game is over: the first player wins"),
        "{seen}"
    );
    assert_eq!(
        seen.as_array().unwrap()[4..],
        [serde_json::json!("lastmove"), 0.into(), 0.into()]
    );
}
