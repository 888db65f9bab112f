//! A program written against release 0.1.0 of the library, which names every public item of it.
//! It must go on compiling and passing as it is.

use std::collections::HashSet;
use std::fmt::Debug;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

use lastmove::{
    Budget, Burn, Chain, Chance, Core, Custom, Error, Game, Geography, Ghost, Graph, GraphFormat,
    Group, Heaps, HouseRule, Input, Language, Link, Map, Moves, Next, Outcome, Period, Place, Plan,
    Player, Reply, Result, RoundGoal, Row, Rows, Solution, Solver, Step, Strategy, Suggestion,
    Table, Token, Variant, WordFormat, WordList, judge,
};

fn flights() -> Graph {
    Graph::from_edges([("Oslo", "Bergen"), ("Oslo", "Tromsø"), ("Tromsø", "Alta")])
}

#[test]
fn types_keep_their_traits() {
    fn shared<T: Clone + Debug + Send + Sync + 'static>() {}
    fn compared<T: Clone + Debug + Eq + Send + Sync + 'static>() {}
    fn copied<T: Copy + Debug + Eq + Send + Sync + 'static>() {}
    fn sent<T: Debug + Send + 'static>() {}
    fn error<T: std::error::Error>() {}
    shared::<(Budget, Input, Graph, WordList, Rows, Moves, Table)>();
    shared::<(Geography, Token, Ghost, Chain, Heaps)>();
    compared::<(
        Solution,
        Row,
        Strategy,
        Plan,
        Step,
        Reply,
        Group,
        Chance,
        Suggestion,
    )>();
    compared::<(Map, Place, Link, Error, HouseRule, WordFormat)>();
    copied::<(
        Outcome,
        Player,
        Next,
        RoundGoal,
        Period,
        Core,
        Burn,
        Variant,
        Language,
        GraphFormat,
    )>();
    sent::<Solver>();
    error::<Error>();
    assert_eq!(HashSet::from([(Outcome::Win, Player::First)]).len(), 1);
    assert_eq!(Next::default(), Next::Loser);
    assert_eq!(Burn::default(), Burn::Vertex);
    assert_eq!(Variant::default(), Variant::Ghost);
    assert_eq!(WordList::default().iter().count(), 0);
}

#[test]
fn outcomes_and_players_can_be_matched_without_a_wildcard() {
    for outcome in [Outcome::Win, Outcome::Loss, Outcome::Draw, Outcome::Unknown] {
        let (name, other) = match outcome {
            Outcome::Win => ("win", Outcome::Loss),
            Outcome::Loss => ("loss", Outcome::Win),
            Outcome::Draw => ("draw", Outcome::Draw),
            Outcome::Unknown => ("unknown", Outcome::Unknown),
        };
        assert_eq!(outcome.as_str(), name);
        assert_eq!(outcome.to_string(), name);
        assert_eq!(outcome.for_opponent(), other);
    }
    match Player::First.opponent() {
        Player::First => panic!("a player is not their own opponent"),
        Player::Second => assert_eq!(Player::Second.to_string(), "second"),
    }
}

#[test]
fn a_solver_plays_and_answers() -> Result<()> {
    let budget = Budget::default();
    let game = Geography::new(flights())
        .burn(Burn::Edge)
        .directed(false)
        .start("Oslo");
    let mut solver: Solver = game.solver()?.misere(false);
    let solution: Solution = solver.solve(&budget)?;
    assert_eq!(solution, solver.solve(&budget)?);
    let Solution {
        outcome,
        best,
        method,
        grundy,
        plies,
        round,
        ..
    } = solution;
    let _: (&'static str, Option<u64>, Option<u64>) = (method, grundy, plies);
    assert_eq!(
        (outcome, best, round),
        (Outcome::Win, Some("Bergen".to_owned()), None)
    );

    let Moves {
        solution,
        rows,
        lists_all,
        ..
    } = solver.moves(&budget)?;
    assert!(lists_all && solver.lists_all_moves() && solution.outcome == Outcome::Win);
    assert_eq!(
        (
            rows.len(),
            rows.is_empty(),
            rows.count(Outcome::Win),
            rows.iter().len()
        ),
        (2, false, 1, 2)
    );
    assert!(rows.names(Outcome::Loss).eq(["Tromsø"]));
    let Some(Row {
        name,
        outcome,
        grundy: None,
        plies: None,
        example: None,
        ..
    }) = rows.get(0)
    else {
        panic!("{rows:?}");
    };
    assert_eq!((name.as_str(), outcome), ("Bergen", Outcome::Win));

    let Some(Suggestion {
        text,
        outcome: Outcome::Win,
        ..
    }) = solver.suggest(&budget)?
    else {
        panic!("there is a win");
    };
    solver.play(&text)?;
    let _: (&[String], &[String]) = (solver.notices(), solver.history());
    assert_eq!(
        (solver.position(), solver.mover()),
        (text.clone(), Player::Second)
    );
    assert!(solver.legal_moves(&budget)?.is_empty());
    assert_eq!(solver.undo(), Some(text));

    for (next, goal) in [
        (Next::Loser, RoundGoal::Throw),
        (Next::Winner, RoundGoal::Win),
        (Next::Alternate, RoundGoal::Either),
    ] {
        solver = solver.rounds(2, next)?;
        assert_eq!(solver.solve(&budget)?.round, Some(goal));
    }
    Ok(())
}

#[test]
fn maps() -> Result<()> {
    let mut solver = Token::new(flights())
        .directed(true)
        .start("Oslo")
        .solver()?;
    let map: Option<Map> = solver.map(Some("Bergen"), 2, &Budget::default())?;
    let Some(Map {
        places,
        links,
        is_directed: true,
        size: 4,
        is_core: false,
        ..
    }) = map
    else {
        panic!("{map:?}");
    };
    let Place {
        name,
        outcome,
        is_here,
        is_used,
        is_marked,
        ..
    } = &places[0];
    assert!(name == "Oslo" && *outcome == Outcome::Win && *is_here && !is_used && !is_marked);
    assert!(matches!(
        links[..],
        [Link {
            from: 0,
            to: 1,
            count: 1,
            example: None,
            is_marked: true,
            ..
        }]
    ));
    Ok(())
}

#[test]
fn strategies_in_every_form() -> Result<()> {
    let budget = Budget::default();
    let mut nim = Heaps::new("nim")?.start([2, 3]).solver()?;
    let Strategy {
        solution,
        player,
        outcome,
        first,
        plan,
        is_complete,
        ..
    } = nim.strategy(None, Some(1), &budget)?;
    assert!(
        is_complete && player == Player::First && outcome == Outcome::Win && first == solution.best
    );
    let Plan::Tree {
        steps,
        size: 2,
        is_measured: true,
        ..
    } = plan
    else {
        panic!("{plan:?}")
    };
    let Step {
        position,
        depth: 0,
        replies,
        word: None,
        ..
    } = &steps[0]
    else {
        panic!("{steps:?}")
    };
    let Reply {
        opponent,
        answer,
        next: None,
        is_cut: true,
        ..
    } = &replies[1]
    else {
        panic!("{replies:?}")
    };
    assert_eq!(
        [position, opponent, answer.as_ref().unwrap()],
        ["2,2", "1,2", "1,1"]
    );

    let plan = nim.strategy(Some(Player::Second), None, &budget)?.plan;
    let Plan::Chances(chances) = plan else {
        panic!("{plan:?}")
    };
    let Chance {
        after: None,
        mistakes,
        choices: 5,
        ..
    } = &chances[0]
    else {
        panic!("{chances:?}")
    };
    assert_eq!(mistakes.len(), 4);
    assert_eq!(
        nim.rounds(2, Next::Alternate)?
            .strategy(None, None, &budget)?
            .plan,
        Plan::Nothing
    );

    let plan = Geography::new(flights())
        .solver()?
        .strategy(None, None, &budget)?
        .plan;
    assert!(matches!(plan, Plan::Pairs(pairs) if pairs[0] == ["Alta", "Tromsø"]));

    let plan = Ghost::new(WordList::new(["zebra", "camel"]))
        .solver()?
        .strategy(None, None, &budget)?
        .plan;
    let Plan::Words {
        words,
        groups,
        steps,
        ..
    } = plan
    else {
        panic!("{plan:?}")
    };
    let Group {
        opponent,
        answer,
        words: own,
        ..
    } = &groups[0];
    assert_eq!(
        [opponent, answer.as_ref().unwrap(), &own[0], &words[1]],
        ["c", "ca", "camel", "zebra"]
    );
    assert_eq!(steps.len(), 3);
    Ok(())
}

#[test]
fn inputs() -> Result<()> {
    let input = Input::read("g", "x,y\na,b\n".as_bytes(), None)?
        .encoding("utf-8")
        .header(true);
    let graph = Graph::read_with(input, Some(GraphFormat::Csv), Some(["y", "x"]))?;
    assert!(graph.edges().eq([("b".to_owned(), "a".to_owned())]));
    assert_eq!(
        (
            graph.vertex_count(),
            graph.edge_count(),
            graph.is_directed()
        ),
        (2, 1, None)
    );
    assert_eq!(Graph::new([3], [(1, 2)]).vertex_count(), 3);
    for (format, text) in [
        (GraphFormat::Edges, "1 2"),
        (GraphFormat::Counted, "2 1\n1 2"),
        (GraphFormat::Adjacency, "1: 2"),
        (GraphFormat::Dot, "graph { 1 -- 2 }"),
        (
            GraphFormat::GraphMl,
            "<graphml><graph><edge source='1' target='2'/></graph></graphml>",
        ),
        (GraphFormat::Json, "[[1, 2]]"),
        (GraphFormat::Dimacs, "p edge 2 1\ne 1 2"),
        (GraphFormat::Graph6, "A_"),
        (
            GraphFormat::MatrixMarket,
            "%%MatrixMarket matrix coordinate pattern general\n2 2 1\n1 2",
        ),
        (GraphFormat::Grid, ".."),
    ] {
        assert_eq!(
            Graph::read_with(Input::new("g", text), Some(format), None)?.edge_count(),
            1
        );
    }
    for (format, text) in [
        (WordFormat::Lines, "cat\ndog"),
        (WordFormat::Csv, "word\ncat\ndog"),
        (WordFormat::Json, r#"["cat", "dog"]"#),
        (WordFormat::Hunspell, "2\ncat/S\ndog"),
    ] {
        let words = WordList::read_with(Input::new("w", text), Some(format), None)?;
        assert!(
            words
                .exclude(&WordList::read(Input::new("w", "Cat"))?)
                .iter()
                .eq(["dog"])
        );
    }
    assert_eq!(
        judge::poj2599(Input::new("j", "1 1"))?,
        "First player loses\n"
    );
    assert_eq!(judge::cf455b(Input::new("j", "1 1 a"))?, "First\n");
    Ok(())
}

#[test]
fn word_games() -> Result<()> {
    let budget = Budget::default();
    for variant in [
        Variant::Prefix,
        Variant::Ghost,
        Variant::Superghost,
        Variant::Superduperghost,
        Variant::Xghost,
        Variant::Spook,
    ] {
        let game = Ghost::new(WordList::new(["Café's", "ox"]))
            .variant(variant)
            .min_length(3)
            .start("c");
        let game = game
            .keep_names(true)
            .strip_symbols(true)
            .fold_accents("ñ")
            .alphabet("a-z");
        let rows = game.solver()?.moves(&budget)?.rows;
        assert_eq!(rows.get(0).unwrap().example.unwrap().len(), "cafes".len());
    }
    let game = Chain::new(WordList::new(["Oslo", "Ottawa", "Athens", "Seoul"]));
    let game = game.reuse(false).overlap(1).keys_at(1, -1).manner(false);
    let mut solver = game.clone().start("s").solver()?;
    assert!(solver.moves(&budget)?.rows.get(0).unwrap().is_killer);
    let Table {
        rows,
        is_complete: true,
        core: Some(core),
        period: None,
        ..
    } = solver.table(&budget)?
    else {
        panic!("a chain has a core");
    };
    let Core {
        winning_keys,
        losing_keys,
        open_keys,
        keys,
        words,
        ..
    } = core;
    assert_eq!(
        [winning_keys, losing_keys, open_keys, keys, words],
        [2, 2, 0, 0, 0]
    );
    assert!(rows.iter().all(|row| !row.needs_search));
    for (language, rule) in [
        (Language::English, HouseRule::KeepAccents),
        (Language::Russian, HouseRule::Skip("ь".into())),
        (Language::Korean, HouseRule::SoundLawOff),
        (Language::Korean, HouseRule::SoundLawForced),
        (Language::Chinese, HouseRule::Pinyin),
        (Language::Chinese, HouseRule::TonelessPinyin),
        (Language::Japanese, HouseRule::LongVowel),
        (Language::Japanese, HouseRule::IgnoreVoicing),
        (Language::Japanese, HouseRule::Digraphs),
    ] {
        let game = Chain::new(WordList::new(["ma", "りす"]))
            .language(language)
            .house_rule(rule);
        assert!(!game.solver()?.legal_moves(&budget)?.is_empty());
    }
    Ok(())
}

#[test]
fn heap_tables() -> Result<()> {
    let budget = Budget::default();
    let table = Heaps::new("kayles")?
        .period(true)
        .up_to(5)
        .solver()?
        .table(&budget)?;
    assert!(matches!(
        table.period,
        Some(Period {
            preperiod: 71,
            period: 12,
            ..
        })
    ));
    assert_eq!(table.rows.len(), 6);
    assert_eq!(
        Heaps::new("nim")?
            .start([100])
            .within(2)
            .solver()?
            .table(&budget)?
            .rows
            .len(),
        5
    );
    Ok(())
}

struct Countdown;

impl Game for Countdown {
    type Position = u32;

    fn moves(&self, &stones: &u32, next: &mut Vec<u32>) {
        next.extend(stones.checked_sub(1));
    }

    fn parts(&self, stones: u32, parts: &mut Vec<u32>) {
        parts.push(stones);
    }

    fn effort(&self, &stones: &u32) -> u64 {
        stones.into()
    }

    fn name(&self, stones: &u32) -> String {
        format!("{stones} left")
    }

    fn heap_bytes(&self, _: &u32) -> usize {
        0
    }

    fn always_ends(&self) -> bool {
        true
    }
}

#[test]
fn own_games_and_budgets() -> Result<()> {
    let solver = || Custom::new(Countdown, 100_001).grundy(true).solver();
    let calls = Arc::new(AtomicUsize::new(0));
    let counter = Arc::clone(&calls);
    let budget = Budget::default()
        .memory(1 << 30)
        .threads(2)
        .timeout(Duration::from_secs(600));
    let budget = budget.progress(move |decided: usize, total: usize| {
        assert!(decided <= total);
        counter.fetch_add(1, Ordering::Relaxed);
    });
    let solution = solver().solve(&budget)?;
    assert_eq!(
        (solution.grundy, solution.best.as_deref()),
        (Some(1), Some("100000 left"))
    );
    assert!(calls.load(Ordering::Relaxed) > 0);
    assert_eq!(solver().solve(&budget)?, solution);
    let stopped = Budget::default().stop_flag(Arc::new(AtomicBool::new(true)));
    assert_eq!(solver().solve(&stopped)?.outcome, Outcome::Unknown);
    Ok(())
}

#[test]
fn errors_keep_their_fields_and_their_text() {
    let error = Graph::read(Input::new("g", "a,b\n\"b")).unwrap_err();
    assert_eq!(
        error.to_string(),
        "g, line 2: a quote opens here and is never closed"
    );
    assert!(
        matches!(error, Error::Input { name, line: Some(2), cause, .. } if name == "g" && !cause.is_empty())
    );
    let error = Geography::new(flights())
        .start("Olso")
        .solver()
        .unwrap_err();
    assert!(
        matches!(error, Error::Start { text, nearest, cause: _, .. } if text == "Olso" && nearest[0] == "Oslo")
    );
    let mut solver = Geography::new(flights()).start("Alta").solver().unwrap();
    let error = solver.play("Oslo").unwrap_err();
    assert!(
        matches!(error, Error::Move { text, nearest, cause: _, .. } if text == "Oslo" && nearest == ["Tromsø"])
    );
    assert!(matches!(
        solver.rounds(0, Next::Loser),
        Err(Error::Rules(_))
    ));
    let mut solver = Heaps::new("nim").unwrap().up_to(1 << 40).solver().unwrap();
    assert!(matches!(
        solver.table(&Budget::default()),
        Err(Error::Limit(_))
    ));
    assert_eq!(Error::Budget("spent".into()).to_string(), "spent");
}

#[cfg(feature = "lua")]
#[test]
fn scripts() -> Result<()> {
    let source = Input::new(
        "rules.lua",
        "function moves(n) return n > 0 and {n - 1} or {} end",
    );
    let game = lastmove::Script::new(source).start("3").grundy(true);
    assert_eq!(
        game.clone()
            .solver(&Budget::default())?
            .solve(&Budget::default())?
            .grundy,
        Some(1)
    );
    Ok(())
}
