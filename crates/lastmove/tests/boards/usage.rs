//! What a user types and sees: moves, diagrams, options, and the causes of refusals.

use lastmove::{Board, Budget, Graph, Input, Next, Outcome, Starts};

use super::{MakeBoard, board, from, outcome};

fn played(board: Board, text: &str) -> String {
    let mut solver = board.solver().unwrap();
    match solver.play(text) {
        Ok(()) => solver.history()[0].clone(),
        Err(error) => error.to_string(),
    }
}

fn usual(ruleset: &str) -> Board {
    Board::new(ruleset).unwrap()
}

fn on_path(ruleset: &str) -> Board {
    let graph = Graph::from_edges([("Ann", "Bo-Cy"), ("Bo-Cy", "1"), ("1", "12"), ("11", "2")]);
    Board::new(ruleset).unwrap().graph(graph)
}

#[test]
fn a_move_may_be_spelled_in_any_natural_way() {
    let cases: [(MakeBoard, &str, &[&str]); 9] = [
        (|| usual("tictactoe"), "b3", &["B3", "b 3", "(b,3)", "3b"]),
        (|| usual("connect4"), "4", &["d", "D", "column 4"]),
        (|| usual("qubic"), "2b3", &["2 B3", "2,b,3"]),
        (
            || usual("domineering"),
            "b1-b2",
            &["b1", "b1b2", "B2 B1", "b1,b2", "b1 to b2"],
        ),
        (|| usual("clobber"), "a1-b1", &["a1xb1", "a1 b1", "a1->b1"]),
        (|| usual("dots"), "a1-a2", &["a2a1"]),
        (|| usual("kalah"), "3", &["pit 3"]),
        (|| from("othello", "OX."), "pass", &["Pass"]),
        (
            || on_path("arckayles"),
            "Ann - Bo-Cy",
            &["Bo-Cy-Ann", "ann bo-cy"],
        ),
    ];
    for (board, name, spellings) in cases {
        for spelling in spellings {
            assert_eq!(played(board(), spelling), name, "{spelling}");
        }
    }
}

#[test]
fn a_refused_move_has_its_cause() {
    let cases = [
        (from("tictactoe", "X..|...|..O"), "A1", "\"a1\" is taken"),
        (from("tictactoe", "XXX|OO.|..."), "c2", "the game is over"),
        (board("tictactoe", 3, 3), "d1", "no such place"),
        (from("connect4", "X...|O..."), "1", "column is full"),
        (board("domineering", 3, 3), "a1-b1", "one over the other"),
        (board("cram", 3, 3), "a1", "could be \"a1-a2\" or \"a1-b1\""),
        (board("clobber", 2, 2), "b1-a1", "a stone of yours"),
        (from("col", "X.."), "b1", "may not touch"),
        (board("chomp", 2, 2), "a1", "poisoned"),
        (from("kalah", "0,1|1,1"), "1", "pit is empty"),
        (on_path("arckayles"), "1-2", "two ends of an edge"),
    ];
    for (board, text, cause) in cases {
        let refusal = played(board, text);
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn a_refused_board_has_its_cause() {
    let sets = |text: &str| {
        Board::new("sets")
            .unwrap()
            .sets(Input::new("sets.txt", text))
    };
    let many = String::from_iter((0..129).map(|cell| format!("{cell} x\n")));
    let cases = [
        (from("hex", "..|..."), "row 2 has 3 cells, and row 1 has 2"),
        (from("hex", ".B"), "row 1 has \"B\""),
        (from("hex", ".#"), "has no #"),
        (
            from("connect4", "X.|.."),
            "column \"1\" has an empty cell under it",
        ),
        (from("tictactoe", "XXX|OOO"), "both players have won"),
        (from("nogo", "XO."), "a1 has no liberty"),
        (from("kalah", "1,2|3"), "each player's 2 pits"),
        (from("col", "..").width(3), "is 2 wide and 1 high"),
        (board("tictactoe", 15, 15), "at most 128 cells"),
        (board("hex", usize::MAX, 2), "at most 128 cells"),
        (board("cram", 20, 20), "at most 512 ways"),
        (board("hex", 3, 3).line(3), "hex takes no `line`"),
        (on_path("queens"), "queens takes no `graph`"),
        (board("hex", 3, 3).turn("3"), "not \"3\""),
        (board("connect4", 4, 4).value(true), "no meaning"),
        (sets("# none\n"), "has no sets"),
        (sets("a b\nc, d\n"), "line 2"),
        (sets("1,2,3\n1 3 5\n"), "line 1: \"1,2,3\" has a separator"),
        (sets("{1 2} {2 3}\n"), "half of a pair of brackets"),
        (sets(&many), "line 128: a game has at most 128 cells"),
    ];
    for (board, cause) in cases {
        let refusal = board.solver().unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
    assert!(
        Board::new("conect4")
            .unwrap_err()
            .to_string()
            .contains("are tictactoe, connect4")
    );
}

#[test]
fn a_file_of_sets_may_have_commas_quotes_and_comments() {
    for text in [
        "a b\na c\n",
        "a,b\r\na,c\r\n",
        "{a, b},\n[a,c]\n",
        "a \"b c\"\na 0,1\n",
        "\u{feff}# two\n\"a\", \"b\"\n\na; c # or c\n",
        "a\tb\na\tc",
    ] {
        let board = Board::new("sets")
            .unwrap()
            .sets(Input::new("sets.txt", text));
        let solution = board.solver().unwrap().solve(&Budget::default()).unwrap();
        assert_eq!(
            (solution.outcome, solution.best.as_deref()),
            (Outcome::Win, Some("a")),
            "{text}"
        );
    }
}

#[test]
fn a_board_is_shown_with_its_coordinates() {
    let shown = |board: Board| {
        board
            .solver()
            .unwrap()
            .board(&Budget::default())
            .unwrap()
            .unwrap()
    };
    assert_eq!(
        shown(from("domineering", "X#.|X..")),
        "  a b c\n1 X   .\n2 X . ."
    );
    assert_eq!(shown(from("hex", "X.|.O")), "  a b\n 1 X .\n  2 . O");
    assert_eq!(shown(from("connect4", "...|XO.")), "1 2 3\n. . .\nX O .");
}

#[test]
fn matches_need_a_game_without_ties() {
    let in_match = |board: Board| {
        board
            .solver()?
            .rounds(2, Next::Loser)?
            .solve(&Budget::default())
    };
    // The starter can win a round of Hex 2×2, and can also lose it.
    assert_eq!(in_match(board("hex", 2, 2)).unwrap().outcome, Outcome::Win);
    assert!(
        in_match(board("connect4", 7, 6))
            .unwrap_err()
            .to_string()
            .contains("ties")
    );
}

#[test]
fn the_widest_boards_are_judged() {
    assert_eq!(outcome(board("snort", 16, 16)), Outcome::Loss);
    assert_eq!(outcome(board("cram", 2, 128)), Outcome::Loss);
    assert_eq!(outcome(board("tictactoe", 16, 8)), Outcome::Win);
    assert_eq!(outcome(board("connect4", 16, 8).line(2)), Outcome::Win);
    assert_eq!(outcome(board("tictactoe", 128, 1).line(4)), Outcome::Draw);
    assert_eq!(outcome(board("hex", 64, 2)), Outcome::Win);
}

#[test]
fn a_start_that_begins_with_a_hole_is_no_comment() {
    let table_of = |board: Board, text: &str| {
        let starts = Starts::read(Input::new("starts.txt", text))?;
        board.solver()?.table_of(&starts, &Budget::default())
    };
    let text = "# two starts\n#.|..\n#X|.X\n";
    assert_eq!(
        table_of(from("domineering", "#.|.."), text)
            .unwrap()
            .rows
            .len(),
        2
    );
    let refusal = table_of(board("domineering", 2, 2), text).unwrap_err();
    assert!(refusal.to_string().contains("line 2"), "{refusal}");
}

#[test]
fn the_stones_of_a_start_show_whose_turn_it_is() {
    // Whoever is to move completes a line.
    let (level, x_ahead) = ("XX.|OO.|...", "XX.|OO.|X..");
    let best = |board: Board| {
        let mut solver = board.solver().unwrap();
        solver.solve(&Budget::default()).unwrap().best.unwrap()
    };
    assert_eq!(best(from("tictactoe", x_ahead)), "c2");
    assert_eq!(outcome(from("tictactoe", "X..|...|...")), Outcome::Draw);
    assert_eq!(
        outcome(from("tictactoe", "X..|...|...").turn("X")),
        Outcome::Win
    );
    let turns = |board: Board| {
        let starts = Starts::read(Input::new("starts", format!("{level}\n{x_ahead}"))).unwrap();
        let mut solver = board.solver().unwrap();
        let rows = solver.table_of(&starts, &Budget::default()).unwrap().rows;
        String::from_iter(rows.iter().map(|row| row.turn.unwrap()))
    };
    assert_eq!(turns(board("tictactoe", 3, 3)), "XO");
    assert_eq!(turns(board("hex", 3, 3)), "XO");
    assert_eq!(turns(board("hex", 3, 3).turn("2")), "OO");
}
