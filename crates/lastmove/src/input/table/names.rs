//! What people call the columns of a table, and the rows above and below it.
//!
//! Each list has [`column_key`]s between spaces.

use std::collections::HashSet;
use std::sync::LazyLock;

use super::fields::{Fields, column_key};

/// The column of words, in order of preference.
pub(crate) const WORD_NAMES: [&str; 36] = [
    "word",
    "words",
    "headword",
    "lemma",
    "term",
    "expression",
    "entry",
    "vocabulary",
    "vocab",
    "front",
    "idiom",
    "mot",
    "wort",
    "palabra",
    "parola",
    "слово",
    "단어",
    "어휘",
    "표제어",
    "낱말",
    "見出し語",
    "词汇",
    "生词",
    "単語",
    "词语",
    "詞語",
    "单词",
    "成语",
    "成語",
    "name",
    "names",
    "nom",
    "nombre",
    "название",
    "이름",
    "名前",
];

/// The column that says how a word is pronounced.
pub(crate) const READING_NAMES: [&str; 9] = [
    "reading",
    "pinyin",
    "kana",
    "yomi",
    "furigana",
    "読み",
    "よみ",
    "ふりがな",
    "拼音",
];

/// Columns that say something of a word or an edge, and hold neither words nor vertices.
const DETAILS: &str = "weight cost distance length km miles duration minutes time timestamp date \
    year capacity price amount count counts frequency freq rank score population total percent \
    probability rating index no row meaning definition translation gloss explanation description \
    example sentence note notes comment back pos partofspeech tags category level url type \
    latitude longitude lat lon lng gewicht poids peso anzahl bedeutung вес частота значение 뜻 \
    의미 빈도 품사 意味 品詞 词性 释义 解释";

/// Other words that the names of columns are made of.
const NOUNS: &str = "source target from to src dst dest tgt origin destination start end head tail \
    parent child home away winner loser left right first second next previous other one two node \
    vertex edge link neighbor neighbour neighboring neighbouring adjacent successor predecessor \
    border connection user friend follower person people player team employee manager author \
    actor movie page item key value label id code number color colour kind class group relation \
    subject predicate object \
    city country capital town place state region province station stop airport port location \
    road route flight line animal fruit food species pokemon element title text noun verb \
    traditional simplified kanji hanzi english french german spanish russian korean japanese \
    chinese en fr de of u v i j x y w von nach stadt land hauptstadt nachbar knoten quelle ziel \
    ville pays capitale voisin vers ciudad país pais vecino origen destino откуда куда город страна \
    столица сосед 출발 도착 도시 국가 漢字 都市 国 出発 到着 起点 终点 城市 国家";

/// Words that stand in titles, and hardly in the name of anything.
const TITLE_WORDS: &str = "list wordlist words vocabulary glossary names cities countries capitals \
    towns places animals fruits nouns idioms edges edgelist links borders roads routes flights \
    connections neighbours neighbors graph network dataset export exported generated liste список";

/// What a row of totals is called.
const TOTALS: &str = "total totals grandtotal subtotal gesamt gesamtergebnis summe totale итого \
    всего общийитог 합계 총계 총합계 合計 総計 合计 总计 總計";

/// These too, but they are as often words.
const WEAK_TOTALS: &str = "sum all count";

const PARTS_OF_SPEECH: &str = "noun verb adjective adverb n v adj adv prep conj det pron";

/// The two ends, where they cannot be mistaken for data.
const SURE_END_NAMES: [[&str; 2]; 8] = [
    ["source", "target"],
    ["from", "to"],
    ["src", "dst"],
    ["source", "destination"],
    ["origin", "destination"],
    ["src", "dest"],
    ["src", "tgt"],
    ["origin", "dest"],
];

/// What else people call them. The numbers stand beside one name, as in "vertex 1" and "Person A".
const OTHER_END_NAMES: [[&str; 2]; 14] = [
    ["subject", "object"],
    ["home", "away"],
    ["winner", "loser"],
    ["user", "friend"],
    ["start", "end"],
    ["parent", "child"],
    ["tail", "head"],
    ["u", "v"],
    ["i", "j"],
    ["von", "nach"],
    ["origen", "destino"],
    ["откуда", "куда"],
    ["1", "2"],
    ["a", "b"],
];

/// Words that may stand beside those, as in "FromNodeId".
const VERTEX_WORDS: &str = "vertex node name label country city airport team person station id";

/// How many columns are searched for the ends.
const SEARCHED_COLUMNS: usize = 64;

static COLUMN_WORDS: LazyLock<HashSet<&str>> = LazyLock::new(|| {
    let listed = [DETAILS, NOUNS].into_iter().flat_map(str::split_whitespace);
    listed.chain(WORD_NAMES).chain(READING_NAMES).collect()
});

fn is_listed(list: &str, key: &str) -> bool {
    list.split(' ').any(|listed| listed == key)
}

/// The runs of letters in lower case. "FromNodeId" has three.
pub(super) fn words_of(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut follows_lower_case = false;
    for c in name.chars() {
        if follows_lower_case && c.is_uppercase() {
            spaced.push(' ');
        }
        follows_lower_case = c.is_lowercase();
        spaced.push(if c.is_alphabetic() { c } else { ' ' });
    }
    spaced.split_whitespace().map(str::to_lowercase).collect()
}

/// Whether a cell is made of words that name columns, and perhaps a letter that numbers them.
pub(crate) fn is_column_name(cell: &str) -> bool {
    let is_known = |word: &str| {
        let singular = match word.strip_suffix("ies") {
            Some(stem) => format!("{stem}y"),
            None => word.strip_suffix('s').unwrap_or(word).to_owned(),
        };
        COLUMN_WORDS.contains(word) || (singular.len() > 2 && COLUMN_WORDS.contains(&*singular))
    };
    let mut words = words_of(cell);
    if words.len() > 1 {
        words.pop_if(|last| last == "a" || last == "b");
    }
    !words.is_empty() && (words.iter().all(|word| is_known(word)) || is_known(&column_key(cell)))
}

pub(crate) fn is_detail_name(cell: &str) -> bool {
    is_listed(DETAILS, &column_key(cell))
}

pub(crate) fn is_part_of_speech(cell: &str) -> bool {
    is_listed(PARTS_OF_SPEECH, cell.trim_end_matches(['.', ',']))
}

/// Whether a column's name is like "Spelling word".
pub(crate) fn ends_in_word(name: &str) -> bool {
    words_of(name)
        .last()
        .is_some_and(|last| last == "word" || last == "words")
}

pub(super) fn has_title_word(line: &str) -> bool {
    let words = words_of(line);
    words.iter().any(|word| is_listed(TITLE_WORDS, word))
}

/// Whether a cell is like "Total" or "Total: 12 words".
pub(crate) fn is_total_name(cell: &str) -> bool {
    let mut words = words_of(cell);
    words.retain(|word| !is_listed(TITLE_WORDS, word) && word != "rows" && word != "entries");
    let is_count = words.is_empty() && cell.contains(' ') && cell.contains(char::is_numeric);
    is_listed(TOTALS, &words.concat()) || (is_count && cell.contains(char::is_alphabetic))
}

pub(crate) fn may_name_total(cell: &str) -> bool {
    is_total_name(cell) || is_listed(WEAK_TOTALS, &column_key(cell))
}

/// The columns whose names say that they are the two ends.
pub(crate) fn end_columns(header: &Fields) -> Option<[usize; 2]> {
    sure_end_columns(header).or_else(|| find_pair(header, &OTHER_END_NAMES))
}

pub(super) fn sure_end_columns(header: &Fields) -> Option<[usize; 2]> {
    find_pair(header, &SURE_END_NAMES)
}

fn find_pair(header: &Fields, pairs: &[[&str; 2]]) -> Option<[usize; 2]> {
    let names = header.iter().take(SEARCHED_COLUMNS);
    let keys = Vec::from_iter(names.map(|name| column_key(name)));
    let without_vertex_words = |key: &String| {
        let words = VERTEX_WORDS.split(' ');
        words.fold(key.clone(), |stem, word| stem.replace(word, ""))
    };
    let stems = Vec::from_iter(keys.iter().map(without_vertex_words));
    let column = |wanted: &str| {
        let is_number = matches!(wanted, "1" | "2" | "a" | "b");
        let whole = keys.iter().position(|key| key == wanted && !is_number);
        whole.or_else(|| (0..keys.len()).find(|&at| stems[at] == wanted && keys[at] != wanted))
    };
    let mut pairs = pairs.iter();
    pairs.find_map(|[from, to]| Some([column(from)?, column(to)?]))
}
