//! The declaration of an option. Its flag and its help, its keyword and type in Python, and its
//! control on the page are all made from this.

use serde::Serialize;

#[derive(Debug, Clone, Copy, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct OptionSpec {
    /// The keyword in Python and the name in a link. The flag has hyphens for its underscores.
    pub name: &'static str,
    pub kind: Kind,
    #[serde(skip)]
    pub help: &'static str,
    pub default: Option<&'static str>,
    pub is_repeated: bool,
    #[serde(skip)]
    pub is_required: bool,
    /// What a game must be able to do, to take this option of a verb.
    pub needs: Option<Ability>,
    /// The options that this one would make the solver ignore.
    #[serde(skip)]
    pub overrides: &'static [&'static str],

    #[serde(skip)]
    pub is_in_command: bool,
    #[serde(skip)]
    pub is_in_python: bool,
    pub is_on_page: bool,

    /// What the help calls its value, such as `FILE`.
    #[serde(skip)]
    pub value_name: Option<&'static str>,
    #[serde(skip)]
    pub short_flag: Option<char>,

    /// What the page calls it, if not by its name.
    pub label: Option<&'static str>,
    /// What the page shows while it is not given.
    pub placeholder: &'static str,
    /// A sentence under its control.
    pub note: Option<&'static str>,
    /// What the page takes while it is not given.
    pub page_default: Option<&'static str>,
    /// The page shows it and uses it only while this holds.
    pub condition: Option<Condition>,
    /// The moves so far mean nothing once it has changed.
    pub restarts: bool,
    /// It means nothing for another input.
    pub is_about_input: bool,
    /// The game's rules in a sentence, while this flag is set.
    pub rules: Option<&'static str>,
}

#[derive(Debug, Clone, Copy, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "camelCase")]
pub enum Kind {
    Flag,
    /// Flags that the page offers as one choice. Only links know this option's own name.
    OneOf {
        flags: &'static [OptionSpec],
    },
    Choice {
        choices: &'static [Choice],
    },
    /// Any text, of which the page offers these.
    Preset {
        choices: &'static [Choice],
    },
    Text,
    /// On the page, the text that follows a prefix in another option.
    PartOf {
        option: &'static str,
        prefix: &'static str,
    },
    Integer {
        least: i32,
    },
    /// A whole number up to 10^18, which may be written as `1e9`.
    Count,
    Seconds,
    Size,
    /// A table's column or a workbook's sheet, by its name or its number.
    Column,
    /// Two columns.
    Columns,
    /// A position, in the game's notation.
    Position,
    /// The sizes of heaps, between commas.
    Heaps,
    Move,
    /// The name of a side.
    Side,
    /// `NAME=VALUE`.
    Assignment,
    /// A file that is read.
    Input {
        content: Content,
    },
    /// A file that is written.
    Output,
}

/// What an input holds. Python takes its own collections in the place of such a file.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Content {
    Words,
    Graph,
    Script,
    /// Each line is a key, and the keys that may follow it.
    Keys,
    Moves,
    Starts,
    /// Each line is the cells of a winning set.
    Sets,
    Proof,
    /// Any text, which a script reads for itself.
    Raw,
}

#[derive(Debug, Clone, Copy, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "ChoiceSpec"))]
pub struct Choice {
    pub name: &'static str,
    #[serde(skip)]
    pub aliases: &'static [&'static str],
    #[serde(skip)]
    pub help: Option<&'static str>,
    pub label: &'static str,
    /// The game's rules in a sentence, while this is chosen.
    pub rules: Option<&'static str>,
    /// The start that the page takes with it, unless the user's has as many parts.
    pub start: Option<&'static str>,
}

/// That an option has one of some values, or none of them. It is "" while it is not given.
#[derive(Debug, Clone, Copy, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub struct Condition {
    pub option: &'static str,
    pub values: &'static [&'static str],
    pub is_among: bool,
}

/// What only some games can do.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Ability {
    /// Its table has a row for each start that the input names, whatever the position is. Other
    /// tables have a row for each position that play can reach, and those may be very many.
    FreshStarts,
    /// The rows of its table can be consecutive integers.
    NumberedRows,
    /// Its table can name the best move of each row.
    PlayableRows,
    /// Its start also gives the shape of its board, which other starts share.
    ShapedByStart,
    /// Play uses up its words, vertices or edges.
    UsesUp,
    /// It knows which words change most.
    CriticalWords,
    /// Its picture is one player's strategy.
    CheatSheet,
    /// Its search shows its rows while it runs.
    Previews,
    /// Its search can be shared out on a cluster.
    Cluster,
}

/// Options that stand under one heading, in the help and on the page.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Section {
    pub title: &'static str,
    pub place: Placement,
    pub options: &'static [OptionSpec],
}

/// Where the page shows a section.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
pub enum Placement {
    Open,
    Folded,
    /// With the input, since its options say how that is read.
    Input,
    /// Above the table, since its options say which rows that has.
    Table,
}

/// Defines a method for each field, which returns the value with that field set.
macro_rules! setters {
    ($($method:ident($($argument:ident: $kind:ty)?) => $field:ident = $value:expr;)*) => {$(
        #[must_use]
        pub const fn $method(mut self, $($argument: $kind)?) -> Self {
            self.$field = $value;
            self
        }
    )*};
}

impl OptionSpec {
    /// An option that every door offers.
    pub const fn new(name: &'static str, kind: Kind) -> Self {
        Self {
            name,
            kind,
            help: "",
            default: None,
            is_repeated: false,
            is_required: false,
            needs: None,
            overrides: &[],
            is_in_command: true,
            is_in_python: true,
            is_on_page: true,
            value_name: None,
            short_flag: None,
            label: None,
            placeholder: "",
            note: None,
            page_default: None,
            condition: None,
            restarts: matches!(kind, Kind::Position | Kind::Heaps | Kind::Side),
            is_about_input: false,
            rules: None,
        }
    }

    pub const fn flag(name: &'static str) -> Self {
        Self::new(name, Kind::Flag)
    }

    pub const fn text(name: &'static str) -> Self {
        Self::new(name, Kind::Text)
    }

    pub const fn integer(name: &'static str, least: i32) -> Self {
        Self::new(name, Kind::Integer { least })
    }

    pub const fn input(name: &'static str, content: Content) -> Self {
        Self::new(name, Kind::Input { content })
    }

    #[must_use]
    pub const fn only_on_page(self) -> Self {
        self.not_in_command().not_in_python()
    }

    #[must_use]
    pub const fn one_of(mut self, flags: &'static [Self]) -> Self {
        self.kind = Kind::OneOf { flags };
        self.only_on_page()
    }

    #[must_use]
    pub const fn part_of(mut self, option: &'static str, prefix: &'static str) -> Self {
        self.kind = Kind::PartOf { option, prefix };
        self.only_on_page()
    }

    setters! {
        help(text: &'static str) => help = text;
        choices(choices: &'static [Choice]) => kind = Kind::Choice { choices };
        presets(choices: &'static [Choice]) => kind = Kind::Preset { choices };
        default(value: &'static str) => default = Some(value);
        repeated() => is_repeated = true;
        required() => is_required = true;
        needs(ability: Ability) => needs = Some(ability);
        overrides(names: &'static [&'static str]) => overrides = names;
        not_in_command() => is_in_command = false;
        not_in_python() => is_in_python = false;
        not_on_page() => is_on_page = false;
        value_name(name: &'static str) => value_name = Some(name);
        short_flag(letter: char) => short_flag = Some(letter);
        label(text: &'static str) => label = Some(text);
        placeholder(text: &'static str) => placeholder = text;
        note(text: &'static str) => note = Some(text);
        page_default(value: &'static str) => page_default = Some(value);
        only_if(condition: Condition) => condition = Some(condition);
        restarts() => restarts = true;
        about_input() => is_about_input = true;
        rules(sentence: &'static str) => rules = Some(sentence);
    }

    /// Itself, and the flags that it stands for.
    pub fn with_flags(&self) -> impl Iterator<Item = &Self> {
        let flags = match self.kind {
            Kind::OneOf { flags } => flags,
            _ => &[],
        };
        [self].into_iter().chain(flags)
    }
}

impl Choice {
    pub const fn new(name: &'static str, label: &'static str) -> Self {
        Self {
            name,
            label,
            aliases: &[],
            help: None,
            rules: None,
            start: None,
        }
    }

    setters! {
        aliases(names: &'static [&'static str]) => aliases = names;
        help(text: &'static str) => help = Some(text);
        rules(sentence: &'static str) => rules = Some(sentence);
        start(position: &'static str) => start = Some(position);
    }
}

impl Condition {
    pub const fn is(option: &'static str, values: &'static [&'static str]) -> Self {
        Self {
            option,
            values,
            is_among: true,
        }
    }

    pub const fn is_not(option: &'static str, values: &'static [&'static str]) -> Self {
        Self {
            option,
            values,
            is_among: false,
        }
    }

    pub const fn is_given(option: &'static str) -> Self {
        Self::is_not(option, &[""])
    }
}

impl Section {
    /// The options that say how the input is read.
    pub const fn input(options: &'static [OptionSpec]) -> Self {
        Self::new("Input", Placement::Input, options)
    }

    pub const fn new(
        title: &'static str,
        place: Placement,
        options: &'static [OptionSpec],
    ) -> Self {
        Self {
            title,
            place,
            options,
        }
    }
}
