//! The options that pick a word chain's language, and the house rules of each language.

use lastmove::HouseRule;

use super::text_file::RECOGNISED;
use crate::options::{Choice, Condition, OptionSpec, Options};

pub const LANG: OptionSpec = OptionSpec::text("lang")
    .help("Whose rule to play by [default: guessed from the script]")
    .choices(&[
        Choice::new("en", "English, or another alphabet").help(
            "English, any other Latin script, and alphabets with no rule of their own: letters \
             only, with case and accents folded",
        ),
        Choice::new("ru", "Russian")
            .help("Russian: ё is е, and a final ь, ъ or ы passes to the letter before"),
        Choice::new("ko", "Korean").help(
            "Korean: syllables match. The initial-sound law (두음법칙) is allowed, not forced",
        ),
        Choice::new("ja", "Japanese").help(
            "Japanese: hiragana is katakana, ー is ignored, small kana count as large, voicing \
             marks count, and words that end in ん are not legal",
        ),
        Choice::new("zh", "Chinese")
            .help("Chinese: a word begins with the character that the last one ended in"),
    ])
    .label("Language")
    .placeholder(RECOGNISED)
    .about_input();

// The page shows a language's rules unless the list is known to be in another.
const EN: Condition = Condition::is("lang", &["en", ""]);
const RU: Condition = Condition::is("lang", &["ru", ""]);
const KO: Condition = Condition::is("lang", &["ko", ""]);
const JA: Condition = Condition::is("lang", &["ja", ""]);
const ZH: Condition = Condition::is("lang", &["zh", ""]);

const KEEP_ACCENTS: OptionSpec = OptionSpec::flag("keep_accents")
    .help("en: accented letters are letters of their own")
    .label("Accents count")
    .only_if(EN)
    .about_input();

const KEEP_CASE: OptionSpec = OptionSpec::flag("keep_case")
    .help("en: capitals and small letters differ")
    .label("Capitals count")
    .only_if(EN)
    .about_input();

const SKIP: OptionSpec = OptionSpec::text("skip")
    .help("ru: final letters that pass to the one before [default: ьъы]")
    .value_name("LETTERS")
    .label("Russian endings to pass over")
    .placeholder("ьъы")
    .only_if(RU)
    .about_input();

const SOUND_LAW: OptionSpec = OptionSpec::text("sound_law")
    .help("ko: the initial-sound law, 두음법칙")
    .choices(&[
        Choice::new("allowed", "Allowed"),
        Choice::new("off", "Not allowed"),
        Choice::new("forced", "Forced"),
    ])
    .default("allowed")
    .value_name("HOW")
    .label("Initial-sound law (두음법칙)")
    .only_if(KO)
    .about_input();

const LONG_VOWEL: OptionSpec = OptionSpec::flag("long_vowel")
    .help("ja: ー counts as its vowel")
    .label("ア");

const EITHER_KANA: OptionSpec = OptionSpec::flag("either_kana")
    .help("ja: after a final ー, the kana before it or its vowel may follow")
    .label("サ or ア");

const KEEP_LONG_MARK: OptionSpec = OptionSpec::flag("keep_long_mark")
    .help("ja: ー stays in the key, so カー must be answered with カー")
    .label("サー");

const LONG_MARK: OptionSpec = OptionSpec::text("long_mark")
    .one_of(&[LONG_VOWEL, EITHER_KANA, KEEP_LONG_MARK])
    .label("After ミキサー comes")
    .placeholder("サ")
    .only_if(JA)
    .about_input();

const DIGRAPHS: OptionSpec = OptionSpec::flag("digraphs")
    .help("ja: two kana such as シャ are one sound")
    .label("シャ");

const DIGRAPH_FALLBACK: OptionSpec = OptionSpec::flag("digraph_fallback")
    .help("ja: as --digraphs, but where no word begins with one, its small kana will do")
    .label("シャ, or else ヤ");

const SMALL_KANA: OptionSpec = OptionSpec::text("small_kana")
    .one_of(&[DIGRAPHS, DIGRAPH_FALLBACK])
    .label("After きしゃ comes")
    .placeholder("ヤ")
    .only_if(JA)
    .about_input();

const IGNORE_VOICING: OptionSpec = OptionSpec::flag("ignore_voicing")
    .help("ja: voicing marks are ignored")
    .label("Ignore voicing marks (゛゜)")
    .only_if(JA)
    .about_input();

const PINYIN: OptionSpec = OptionSpec::text("pinyin")
    .help("zh: match the pinyin in the column named reading or pinyin")
    .choices(&[
        Choice::new("toned", "Pinyin with its tone"),
        Choice::new("toneless", "Pinyin alone"),
    ])
    .value_name("HOW")
    .label("Chinese words match by")
    .placeholder("Character")
    .only_if(ZH)
    .about_input();

pub const OPTIONS: &[OptionSpec] = &[
    LANG,
    KEEP_ACCENTS,
    KEEP_CASE,
    SKIP,
    SOUND_LAW,
    LONG_MARK,
    SMALL_KANA,
    IGNORE_VOICING,
    PINYIN,
];

pub fn chosen(options: &Options) -> Vec<HouseRule> {
    let rules = [
        (KEEP_ACCENTS, "yes", HouseRule::KeepAccents),
        (SOUND_LAW, "off", HouseRule::SoundLawOff),
        (SOUND_LAW, "forced", HouseRule::SoundLawForced),
        (KEEP_CASE, "yes", HouseRule::KeepCase),
        (EITHER_KANA, "yes", HouseRule::EitherKana),
        (KEEP_LONG_MARK, "yes", HouseRule::KeepLongMark),
        (DIGRAPH_FALLBACK, "yes", HouseRule::DigraphFallback),
        (LONG_VOWEL, "yes", HouseRule::LongVowel),
        (IGNORE_VOICING, "yes", HouseRule::IgnoreVoicing),
        (DIGRAPHS, "yes", HouseRule::Digraphs),
        (PINYIN, "toned", HouseRule::Pinyin),
        (PINYIN, "toneless", HouseRule::TonelessPinyin),
    ];
    let mut chosen = Vec::new();
    for (spec, value, rule) in rules {
        if options.text(&spec) == Some(value) {
            chosen.push(rule);
        }
    }
    if let Some(letters) = options.text(&SKIP) {
        chosen.push(HouseRule::Skip(letters.into()));
    }
    chosen
}
