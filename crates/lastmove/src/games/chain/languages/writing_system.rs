//! The scripts that the languages are written in.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum WritingSystem {
    Latin,
    Cyrillic,
    Hangul,
    Kana,
    Han,
    Other,
}

impl WritingSystem {
    /// The script of a letter. Anything else has none.
    #[inline]
    pub fn of(c: char) -> Option<Self> {
        Some(match c {
            'a'..='z' | 'A'..='Z' => Self::Latin,
            '가'..='힣' => Self::Hangul,
            'ぁ'..='ゖ' | 'ゝ' | 'ゞ' | 'ァ'..='ヺ' | 'ー'..='ヾ' | 'ｦ'..='ﾟ' => {
                Self::Kana
            }
            '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{323af}' => {
                Self::Han
            }
            // Text from a PDF may have a radical in place of the character that looks the same.
            '々' | '〇' | '\u{2f00}'..='\u{2fd5}' => Self::Han,
            // Modifier letters, such as the ʻ of Hawaiʻi, are apostrophes to a player.
            '\u{2b0}'..'\u{300}' => return None,
            _ if !c.is_alphabetic() => return None,
            '\0'..'\u{2b0}' | '\u{1e00}'..'\u{1f00}' | 'Ａ'..='ｚ' => Self::Latin,
            '\u{400}'..='\u{52f}' => Self::Cyrillic,
            _ => Self::Other,
        })
    }

    pub fn has(self, c: char) -> bool {
        Self::of(c) == Some(self)
    }
}
