//! Files that invite a misreading. Each gives the right result or a refusal.

use std::fs;

use crate::{Ran, run, run_in};

/// Runs the command beside these files, and asks for CSV.
fn run_on(files: &[(&str, &[u8])], arguments: &str) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    run_in(folder.path(), &format!("{arguments} --format csv"), "")
}

/// A file's name and text, and the verb, the game and the options that go with it.
pub(crate) fn run_one(name: &str, text: &str, arguments: &str) -> Ran {
    run_on(&[(name, text.as_bytes())], &format!("{arguments} {name}"))
}

impl Ran {
    /// The first two columns, as in "a=win b=loss".
    #[track_caller]
    pub(crate) fn gives(self, expected: &str) -> Self {
        assert_eq!(self.code, 0, "{}", self.err);
        let rows: Vec<String> = self
            .out
            .lines()
            .skip(1)
            .map(|line| line.split(',').take(2).collect::<Vec<_>>().join("="))
            .collect();
        assert_eq!(rows.join(" "), expected, "{}", self.err);
        self
    }

    #[track_caller]
    fn says(self, expected: &str) {
        assert!(self.err.contains(expected), "{}", self.err);
    }

    #[track_caller]
    fn silently(self) {
        assert_eq!(self.err, "");
    }

    #[track_caller]
    pub(crate) fn refuses(self, cause: &str) {
        assert_eq!(self.code, 2, "{}", self.out);
        self.says(cause);
    }
}

fn token(name: &str, text: &str) -> Ran {
    run_one(name, text, "table token")
}

fn chain(name: &str, text: &str) -> Ran {
    run_one(name, text, "moves chain")
}

#[test]
fn a_hash_can_be_text_in_a_table() {
    let path = "a=loss b=win c=loss";
    token("g.csv", "#,source,target\n1,a,b\n2,b,c\n").gives(path);
    token("g.csv", "#;who;whom\n1;a;b\n2;b;c\n").gives(path);
    token("g.tsv", "#weight\tsource\ttarget\n9\ta\tb\n9\tb\tc\n").gives(path);
    token("g.csv", "source,target\n#red,blue\nblue,#red\n")
        .gives("#red=draw blue=draw")
        .says("line 2 as data");
    token("g.csv", "#a,#b\n#b,#c\n").gives("#a=loss #b=win #c=loss");
    token("g.csv", "source,target\nRoom # 5,hall\n")
        .gives("Room # 5=win hall=loss")
        .silently();
    token("g.csv", "source,target\nhall,Room # 5\n").says("\"# 5\" on line 2 as a comment");
    token("g.txt", "a b\nb #c\n").says("\"#c\" on line 2 as a comment");
    run_one("w.csv", "word,n\n#tag,1\ngo,2\n", "moves chain").says("line 2 as a comment");
    chain("w.txt", "#MeToo\ngo\n").says("as comments 1 line");
}

#[test]
fn comments_in_a_table_are_still_comments() {
    let path = "a=loss b=win c=loss";
    token("g.csv", "# Made by hand, in May\na,b\nb,c\n")
        .gives(path)
        .silently();
    token("g.tsv", "#\tFrom\tTo\na\tb\nb\tc\n")
        .gives(path)
        .silently();
    token("g.csv", "a,b # first, of two\nb,c\n").gives(path);
    token("g.csv", "a,b\n#c,a\nb,c\n")
        .gives(path)
        .says("line 2 as a comment");
}

#[test]
fn a_cell_may_hold_line_ends_and_other_separators() {
    let text = "source,target,note\na,b,\"one;\ntwo;\nthree;\n# four;\"\nb,c,\n";
    token("g.csv", text).gives("a=loss b=win c=loss");
}

#[test]
fn links_find_their_nodes() {
    let links = r#""links":[{"source":0,"target":1},{"source":1,"target":2}]"#;
    let with = |nodes: &str| token("g.json", &format!("{{\"nodes\":[{nodes}],{links}}}"));
    with(r#"{"name":"Ann"},{"name":"1984"},{"name":"Cy"}"#)
        .gives("1984=win Ann=loss Cy=loss")
        .silently();
    with(r#"{"name":"1"},{"name":"0"},{"name":"2"}"#)
        .gives("0=win 1=loss 2=loss")
        .silently();
    with(r#"{"id":1},{"id":0},{"id":2}"#)
        .gives("0=loss 1=win 2=loss")
        .silently();
    with(r#"{"id":7},{"id":8},{"id":9}"#).gives("7=loss 8=win 9=loss");
    with(r#"{"id":0.0},{"id":1.0},{"id":2.0}"#).gives("0=loss 1=win 2=loss");
    with(r#"{"name":"Ann"},{"name":"Cy"},{"name":"Ann"}"#).refuses("two nodes are called \"Ann\"");
    with(r#"{"id":0},{"id":1},{"id":"1"}"#).refuses("would be one vertex");
    with(r#"{"name":"Ann"},{"name":"Cy"}"#).refuses("no node number 2");
}

#[test]
fn two_spellings_of_a_number_are_one_vertex_or_get_a_notice() {
    let floats = r#"{"nodes":[{"id":1},{"id":2}],"edges":[{"source":1.0,"target":2.0}]}"#;
    token("g.json", floats).gives("1=win 2=loss").silently();
    token("g.json", "[[1.0,2.0]]").gives("1.0=win 2.0=loss");
    token("g.csv", "1,2.0\n2,3.0\n").gives("1=loss 2=win 3=loss");
    token("g.txt", "01 2\n3 1\n").says("\"1\" and \"01\"");
    token("g.json", "[[0,1],[NaN,2]]").refuses("no first end");
    token("g.json", "[[100000000000000000001,100000000000000000002]]")
        .gives("100000000000000000001=win 100000000000000000002=loss");
    token("g.dot", "digraph { \"a \" -> b; b -> a }").says("spaces around a name");
}

#[test]
fn no_part_of_json_is_dropped() {
    let comment = "/* a\npath */ [[\"a\",\"b\"], /* last */ [\"b\",\"c\"] // done\n]";
    token("g", comment).gives("a=loss b=win c=loss");
    token("g.json", "[[1,2], / [2,3]\n]").refuses("line 1: bad JSON");
    token("g.json", "[[1,2]]\n/* open").refuses("line 2: a comment opens");
    token("g.json", "[[1,2,5],[2,3,5],[3,4,5]]").gives("1=win 2=loss 3=win 4=loss");
}

#[test]
fn formats_that_pass_for_edge_lists_are_refused_by_name() {
    token("g.lgl", "# ant\nbee 3\n").refuses("LGL");
    token("g.tgf", "1 a\n2 b\n#\n1 2\n").refuses("TGF");
    token("g.txt", "nodedef>name VARCHAR\na\n").refuses("GDF");
}

#[test]
fn a_graph_that_is_no_multigraph_has_each_edge_once() {
    let with = |is_multigraph| {
        let edges = r#""edges":[["a","b"],["b","a"]]"#;
        let text = format!(r#"{{"directed":false,"multigraph":{is_multigraph},{edges}}}"#);
        run_one("g.json", &text, "table geography --burn edge")
    };
    with(false).gives("a=win b=win");
    with(true).gives("a=loss b=loss");
}

#[test]
fn dot_is_read_as_graphviz_reads_it() {
    let scoped = "digraph { subgraph p { subgraph s { a } } \
                  subgraph q { x -> subgraph s { b } } b -> c }";
    token("g.dot", scoped).gives("a=loss b=win c=loss x=loss");
    let reopened = "digraph { subgraph s { a } x -> subgraph s { b } b -> c }";
    token("g.dot", reopened).gives("a=loss b=win c=loss x=win");
    token("g.dot", "digraph { 東京　駅 -> 大阪 }").gives("大阪=loss 東京　駅=win");
    token("g.dot", "digraph　G　{\n　a　->　b　}")
        .gives("a=win b=loss")
        .silently();
}

#[test]
fn edges_lead_as_they_are_drawn() {
    let back = "digraph { a -> { b -> c } [dir=back] }";
    token("g.dot", back).gives("a=loss b=win c=win");
    let none = "strict digraph { edge [dir=none]; c -> b; b -> a }";
    token("g.dot", none).gives("a=draw b=draw c=draw");
    run_one("g.dot", none, "table token --directed").gives("a=loss b=win c=loss");
}

#[test]
fn the_affix_file_gives_the_encoding_and_what_is_no_word() {
    let with = |aff: &str, dic: &[u8]| {
        run_on(
            &[("w.aff", aff.as_bytes()), ("w.dic", dic)],
            "moves chain w.dic",
        )
    };
    with("SET UTF-8\nFORBIDDENWORD !\n", b"3\nhouse\nhose/A!\nhose\n")
        .gives("house=win")
        .says("is no word: 2 stems");
    with(
        "FLAG long\nFORBIDDENWORD Bc\n",
        b"2\nhouse/aBcd\nhose/xyBc\n",
    )
    .gives("house=win");
    with("FLAG num\nNEEDAFFIX 1\n", b"2\nhouse/11\nhos/2,1\n").gives("house=win");
    with(
        "AF 2\nAF A\nAF AX\nONLYINCOMPOUND X\n",
        b"2\nhouse/1\nhos/2\n",
    )
    .gives("house=win");
    with("SET ISO8859-2\n", b"1\n\xb3za\n")
        .gives("łza=win")
        .silently();
    with("SET ISCII-DEVANAGARI\n", b"1\na\n").refuses("w.aff, line 1");
}

#[test]
fn a_key_comes_from_the_word_and_not_from_its_note() {
    let left_out = "took no key from the gloss or note";
    chain("w.txt", "사과(沙果)\n과자\n")
        .gives("과자=win 사과(沙果)=loss")
        .says(left_out);
    chain("w.txt", "사과 apple\n과자\n")
        .gives("과자=win 사과 apple=loss")
        .says(left_out);
    chain("w.txt", "一心一意: yī xīn yī yì\n意气风发: yì qì fēng fā\n")
        .gives("一心一意: yī xīn yī yì=loss 意气风发: yì qì fēng fā=win");
    chain("w.txt", "Georgia [country]\nAmes\n").gives("Ames=win Georgia [country]=loss");
    chain("w.txt", "りんご（林檎）\nごま\n").gives("ごま=win りんご（林檎）=loss");
    chain("w.txt", "New York\nKiev\nSt. John's\nHawaiʻi\n").silently();
    chain("w.txt", "りんご、ごりら\n").gives("ごりら=win りんご=loss");
    let cedict =
        "# sample\n貓頭鷹 猫头鹰 [mao1 tou2 ying1] /owl/\n鷹架 鹰架 [ying1 jia4] /scaffold/\n";
    chain("w.u8", cedict).gives("猫头鹰=loss 鹰架=win");
    run_one("w.u8", cedict, "moves chain --column traditional").gives("貓頭鷹=loss 鷹架=win");
}

#[test]
fn what_a_rule_cannot_read_is_never_just_skipped() {
    chain("w.txt", "ロボコン2\nつき\n")
        .gives("つき=win")
        .says("\"reading\"");
    chain("w.txt", "Tシャツ\nつき\n")
        .gives("つき=win")
        .says("\"reading\"");
    chain("w.txt", "Porygon2\nNatu\n").says("passed over digits or symbols");
    chain("w.txt", "3루수\n수박\n").says("passed over digits or symbols");
    chain("w.txt", "Москвa\nАнапа\n").says("another script");
    for pinyin in ["xīān", "xian"] {
        let text = format!("word,pinyin\n西安,{pinyin}\n安全,ān quán\n");
        run_one("w.csv", &text, "moves chain --pinyin toneless")
            .gives("安全=win")
            .says("spaces between its syllables");
    }
}

#[test]
fn spellings_of_one_sound_are_one_key() {
    for (first, reply) in [
        ("りんこ゛", "ごま"),
        ("らっは゜", "ぱり"),
        ("ﾘﾝｺﾞ", "ゴマ"),
        ("שלום", "מלך"),
        ("שָׁלוֹם", "מֶלֶךְ"),
        ("λόγος", "σήμα"),
        ("大⼈", "人口"),
        ("年々", "年代"),
    ] {
        let text = format!("{first}\n{reply}\n");
        let ran = run_one("w.txt", &text, &format!("moves chain --after {first}"));
        assert_eq!(ran.out.lines().count(), 2, "{first}: {}", ran.err);
    }
    run_one("w.txt", "ﬁeld\nfire\n", "moves ghost").gives("f=win");
    let script_g = "word,pinyin\n高兴,ɡāo xìnɡ\n姓名,xìng míng\n";
    run_one("w.csv", script_g, "moves chain --pinyin toned").gives("姓名=win 高兴=loss");
}

#[test]
fn doubtful_keys_and_columns_get_a_notice() {
    chain("w.csv", "Word,Head,Tail\nred,R,d\ndear,D,r\n").says("differ only in case");
    chain("w.csv", "word,head,tail\nred,r,\"d,e\"\nend,e,d\n").says("the tail \"d,e\"");
    chain("w.csv", "word,head,tail\nred,r,d\nred,r,e\n").says("only the first keys");
    chain("w.csv", "word,head,tail\nred,r,d|e\nend,e,d\n").silently();
    chain(
        "w.csv",
        "expression,reading,meaning\n犬,いぬ,dog\n布,ぬの,cloth\n",
    )
    .gives("布=win 犬=loss");
    chain("w.csv", "漢字,読み\n林檎,りんご\n胡麻,ごま\n").gives("林檎=loss 胡麻=win");
}

#[test]
fn a_word_is_refused_for_its_real_cause() {
    run_one("w.txt", "りす\n", "solve chain --after みかん").refuses("end in ん");
    run_one("w.txt", "りす\n", "solve chain --after みそ").refuses("not in the list");
}

#[test]
fn words_are_excluded_as_the_game_spells_them() {
    for (words, banned) in [("café\ncafes\n", "cafe\n"), ("cafe\ncafes\n", "CAFÉ\n")] {
        let files = [("w.txt", words.as_bytes()), ("ban.txt", banned.as_bytes())];
        let arguments = "moves ghost w.txt --start caf --fold-accents --exclude ban.txt";
        run_on(&files, arguments).gives("cafe=win");
    }
}

#[test]
fn judges_take_pasted_text_and_refuse_none() {
    let pasted = run("judge poj2599", "4\u{a0}3\n3 2\n3\u{a0}1\n1 4\n");
    assert_eq!(pasted.out, "First player wins flying to airport 2\n");
    assert_eq!(run("judge cf455b", "2\u{a0}3\na\u{a0}\nb\n").out, "First\n");
    for judge in ["judge poj2599", "judge cf455b"] {
        run(judge, " \n").refuses("empty");
    }
}

#[test]
fn a_script_gets_the_attributes_that_it_asks_for() {
    let script = "local first = (...).graph.attributes[1]\n\
        return {start = first.stones, moves = function(n) return n > 0 and {n - 1} or {} end}";
    let files = [
        ("s.lua", script.as_bytes()),
        ("g.csv", b"from,to,stones\na,b,3\n"),
    ];
    run_on(&files, "moves script s.lua --graph g.csv").gives("2=win");
}
