//! Files that are two games. The refusal names a flag for each, and each flag gives its game.

use crate::readers::run_one;

#[track_caller]
fn asks(name: &str, text: &str, arguments: &str, readings: [(&str, &str); 2]) {
    for (flag, expected) in readings {
        run_one(name, text, arguments).refuses(&format!("({flag})"));
        run_one(name, text, &format!("{arguments} {flag}")).gives(expected);
    }
}

#[test]
fn a_first_row() {
    asks(
        "g.txt",
        "3 2\n1 2\n3 1\n",
        "table token",
        [
            ("--input-format edges", "1=win 2=loss 3=win"),
            ("--input-format counted", "1=win 2=loss 3=loss"),
        ],
    );
    asks(
        "g.csv",
        "Giver,Person\nAnn,Bob\n",
        "table token",
        [
            ("--header no", "Ann=win Bob=loss Giver=win Person=loss"),
            ("--header yes", "Ann=win Bob=loss"),
        ],
    );
    asks(
        "g.txt",
        "Paths\na,b\nb,c\n",
        "table token",
        [
            ("--header no", "Paths=loss a=loss b=win c=loss"),
            ("--header title", "a=loss b=win c=loss"),
        ],
    );
    asks(
        "w.txt",
        "word\ndog\n",
        "moves chain",
        [
            ("--header no", "dog=win word=loss"),
            ("--header yes", "dog=win"),
        ],
    );
}

#[test]
fn a_last_row() {
    asks(
        "w.csv",
        "word,count\ncat,5\ndog,3\ntotal,9\n",
        "moves chain",
        [
            ("--footer no", "cat=loss dog=win total=win"),
            ("--footer yes", "cat=win dog=win"),
        ],
    );
}

#[test]
fn further_columns() {
    for (name, text) in [
        ("g.txt", "a b c\nb d e\n"),
        ("g.json", r#"[["a","b","c"],["b","d","e"]]"#),
    ] {
        asks(
            name,
            text,
            "table token",
            [
                ("--columns 1,2", "a=loss b=win d=loss"),
                (
                    "--input-format adjacency",
                    "a=win b=win c=loss d=loss e=loss",
                ),
            ],
        );
    }
    asks(
        "w.csv",
        "Country,Capital\nNorway,Oslo\nCanada,Ottawa\n",
        "moves chain",
        [
            ("--column Country", "Canada=win Norway=win"),
            ("--column Capital", "Oslo=loss Ottawa=win"),
        ],
    );
    asks(
        "w.json",
        r#"{"fruit": ["pear"], "trees": ["oak"]}"#,
        "moves chain",
        [
            ("--column keys", "fruit=loss trees=win"),
            ("--column values", "oak=win pear=win"),
        ],
    );
}

#[test]
fn a_square_of_numbers() {
    asks(
        "g.txt",
        "0 1 5\n2 0 7\n1 3 0\n",
        "table token",
        [
            ("--input-format csv", "0=loss 1=win 2=win 3=loss"),
            ("--input-format matrix", "0=draw 1=draw 2=draw"),
        ],
    );
}

#[test]
fn lines_with_more_than_a_word() {
    asks(
        "w.txt",
        "pear - a fruit\nrat\n",
        "moves chain",
        [
            ("--input-format lines", "pear - a fruit=win rat=win"),
            ("--input-format glossary", "pear=loss rat=win"),
        ],
    );
    asks(
        "w.txt",
        "ab bc cx\nde ef fx\n",
        "moves chain",
        [
            ("--input-format lines", "ab bc cx=win de ef fx=win"),
            (
                "--input-format separated",
                "ab=win bc=loss cx=win de=win ef=loss fx=win",
            ),
        ],
    );
}

#[test]
fn edges_in_both_directions_matter_only_where_they_burn() {
    let matrix = "%%MatrixMarket matrix coordinate real general\n2 2 2\n1 2 1\n2 1 1\n";
    run_one("g.mtx", matrix, "table geography").gives("1=win 2=win");
    asks(
        "g.mtx",
        matrix,
        "table geography --burn edge",
        [
            ("--undirected", "1=win 2=win"),
            ("--directed", "1=loss 2=loss"),
        ],
    );
    asks(
        "g.txt",
        "a b\nb a\nb c\nc b\n",
        "table geography --burn edge",
        [
            ("--mirrored once", "a=loss b=win c=loss"),
            ("--mirrored twice", "a=loss b=loss c=loss"),
        ],
    );
}
