//! Choosing among options by their merits, with a little chance.

use std::sync::{Arc, LazyLock};

use super::{Circumstances, Features, Head, Judgment, TWICE};

/// One option.
#[derive(Clone, Copy)]
pub struct Offer {
    /// Tells it from the others of its choice, and is the same in another game.
    pub key: u32,
    pub features: Features,
    /// Merit that it has besides, though not in training. See [`Offer::leaning`].
    pub leaning: i16,
    /// How many features may be other than nought.
    length: u8,
}

/// A choice as it was made, to learn from.
pub struct Choice {
    pub head: Head,
    pub circumstances: Circumstances,
    /// Those that had any chance, with their merits. The one that was taken is first.
    pub offers: Vec<(Offer, i32)>,
}

pub struct Chooser {
    pub judgment: Arc<Judgment>,
    pub seed: u64,
    /// How far chance sways him, in per cent of how far it does in training.
    pub whimsy: i32,
    /// Units, by their numbers in their army, about which he has second thoughts, each with a seed.
    pub restless: Vec<(u16, u64)>,
    /// The options of the next choice.
    pub offers: Vec<Offer>,
    merits: Vec<i32>,
    /// His choices, while he is in training.
    pub notes: Option<Vec<Choice>>,
}

/// The whimsy with which he has second thoughts.
const SECOND_THOUGHTS: i32 = 250;
/// An option so far below the best is too unlikely to teach anything.
const HOPELESS: i32 = 8 * TWICE;

impl Offer {
    /// From its features, in parts.
    #[inline]
    pub fn new<const N: usize>(key: u32, parts: [&[i16]; N]) -> Self {
        let length = parts.iter().map(|part| part.len()).sum::<usize>() as u8;
        Self { key, features: crate::features::joined(parts), leaning: 0, length }
    }

    /// Room for its next features. To write them there is quicker than to copy them in.
    #[inline]
    pub fn more<const N: usize>(&mut self) -> &mut [i16; N] {
        let start = usize::from(self.length);
        self.length += N as u8;
        self.features[start..].first_chunk_mut().expect("no option has more features than fit")
    }

    /// Training knows only the score, and so cannot tell apart options that score about alike.
    /// A leaning settles those as a soldier would. One of [`ONE`](super::ONE) doubles its chance.
    #[inline]
    pub fn leaning(self, leaning: i16) -> Self {
        Self { leaning, ..self }
    }

    #[inline]
    pub(super) fn read(&self) -> &[i16] {
        &self.features[..usize::from(self.length).next_multiple_of(2)]
    }
}

impl Default for Chooser {
    fn default() -> Self {
        Self::new(Judgment::built_in().clone(), 0, 0)
    }
}

impl Chooser {
    pub fn new(judgment: Arc<Judgment>, seed: u64, whimsy: i32) -> Self {
        Self {
            judgment,
            seed,
            whimsy,
            restless: Vec::new(),
            offers: Vec::new(),
            merits: Vec::new(),
            notes: None,
        }
    }

    /// Takes one of the offers, gives its key and clears them. Chance depends on the seed, the
    /// `occasion` and the key alone, so games that differ a little still share most of it.
    pub fn choose(
        &mut self,
        head: Head,
        (number, moment): (u16, u32),
        circumstances: impl FnOnce() -> Circumstances,
    ) -> Option<u32> {
        if self.offers.len() < 2 {
            return self.offers.pop().map(|offer| offer.key);
        }
        let circumstances = circumstances();
        let weighing = self.judgment.weighing(head, &circumstances);
        self.merits.clear();
        self.merits.extend(self.offers.iter().map(|offer| weighing.merit(offer)));
        let restless = self.restless.iter().rfind(|&&(own, _)| own == number);
        let (seed, whimsy) =
            restless.map_or((self.seed, self.whimsy), |&(_, seed)| (seed, SECOND_THOUGHTS));
        let occasion = mix(u64::from(moment) << 24
            | u64::from(number) << 8
            | (head.0 as u64) << 1
            | u64::from(head.1));
        let (seed, whims) = (mix(seed ^ occasion), &*WHIMS);
        let swayed = |&place: &usize| {
            let whim = whims[(mix(seed ^ u64::from(self.offers[place].key)) >> 54) as usize];
            let leaning = i32::from(self.offers[place].leaning) * i32::from(self.notes.is_none());
            self.merits[place] + leaning + i32::from(whim) * whimsy / 100
        };
        let taken = (0..self.offers.len()).max_by_key(swayed)?;
        if let Some(notes) = &mut self.notes {
            let least = self.merits.iter().max()? - HOPELESS * whimsy / 100;
            let others = (0..self.offers.len())
                .filter(|&place| place != taken && self.merits[place] > least);
            let offers: Vec<_> = [taken]
                .into_iter()
                .chain(others)
                .map(|place| (self.offers[place], self.merits[place]))
                .collect();
            notes.extend((offers.len() > 1).then_some(Choice { head, circumstances, offers }));
        }
        let key = self.offers[taken].key;
        self.offers.clear();
        Some(key)
    }
}

/// The top bits of a product with the golden ratio are well mixed.
#[inline]
pub fn mix(bits: u64) -> u64 {
    let once = (bits ^ bits >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (once ^ once >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// Gumbel's distribution. To take the greatest of some merits, each with one of these added, is to
/// take each in proportion to 2 raised to it.
static WHIMS: LazyLock<[i16; 1024]> = LazyLock::new(|| {
    std::array::from_fn(|place| {
        let surprise = (11 << 16) - log2(place as u64 * 2 + 1);
        ((((16 << 16) - log2(surprise as u64)) * i64::from(TWICE)) >> 16) as i16
    })
});

/// In 65,536ths, a bit at a time.
fn log2(number: u64) -> i64 {
    let whole = number.ilog2();
    let mut rest = (number << 30) >> whole;
    (0..16).fold(i64::from(whole), |sum, _| {
        rest = (rest * rest) >> 30;
        let bit = rest >> 31;
        rest >>= bit;
        sum * 2 + bit as i64
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_option_of_twice_the_merit_is_taken_twice_as_often() {
        let pairs =
            WHIMS.iter().flat_map(|&one| WHIMS.iter().map(move |&other| i32::from(one - other)));
        let taken = pairs.filter(|lead| lead + TWICE > 0).count() as f64 / 1024.0 / 1024.0;
        assert!((taken - 2.0 / 3.0).abs() < 0.003, "{taken}");
    }
}
