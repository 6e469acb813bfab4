//! Whether some words that are no order have a name in them, or something like one.

use skedaddle_rules::Side;

use super::{Known, Names, is_filler};
use crate::prose::words::{Word, keys, of_name};

/// Words that names share with chatter.
const COMMON: &str = "of and a i early reserve light old new good long little big great house point \
    river the first second 1 2 3 4 5 6 7 8 9";

impl<T> Known<T> {
    fn begins(&self, words: &[Word]) -> bool {
        let first = &words[0];
        let is_whole = first.name > 0 && {
            let typed = keys(&words[..first.name.min(words.len())]);
            self.is_called(&typed) || typed.contains(&self.alias)
        };
        let is_like = |own: &Word| {
            own.stem.len() > 2
                && !is_filler(own)
                && (own.stem == first.stem
                    || own.text == first.text
                    || (first.stem.len() > 4
                        && strsim::damerau_levenshtein(&own.stem, &first.stem)
                            <= 1 + first.stem.len() / 9))
        };
        let is_numeral = first.typed == "I" && words.get(1).is_none_or(|next| next.text != "corps");
        let is_common = first.is_one_of(COMMON)
            && !first.bound
            && (!first.is_capital() || is_numeral || first.text.len() < 3 || !is_whole);
        !is_common && (is_whole || (!first.bound && self.words.iter().any(is_like)))
    }
}

impl Names {
    /// Whether some words begin by naming troops of a side, or of either.
    pub fn mentions_troops(&self, words: &[Word], side: Option<Side>) -> bool {
        let mut all = self.units.iter().chain(&self.corps).chain(&self.leaders);
        let is_corps = words.get(1).is_some_and(|next| next.text == "corps");
        !words.is_empty()
            && (is_corps
                || all.any(|known| {
                    side.is_none_or(|side| self.side_of(known) == side) && known.begins(words)
                }))
    }

    /// Whether they begin by naming a place, a road or a hex.
    pub fn mentions_place(&self, words: &[Word]) -> bool {
        words[0].hex().is_some_and(|hex| self.view.map().contains(hex))
            || self.places.iter().any(|known| known.begins(words))
            || self.roads.iter().any(|known| known.begins(words))
    }

    /// Whether some words are the whole of a known name.
    pub fn is_exactly(&self, words: &[Word]) -> bool {
        let typed: Vec<&str> =
            words.iter().filter(|word| !is_filler(word)).map(|word| &*word.typed).collect();
        keys(&of_name(&typed.join(" "))).iter().any(|key| self.lexicon.names.contains(key))
            && !words.iter().any(|word| word.is_one_of("division brigade"))
    }
}
