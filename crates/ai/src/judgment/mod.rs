//! Judgment: small integer networks, learned by play, that give each option of a choice its merit.
//!
//! A side's trunk reads a unit's circumstances. From that, each matter's head works out how to
//! weigh the features of an option: directly, and through one hidden layer.

mod chooser;
mod descent;
mod layer;
mod learning;
mod matrix;

use std::sync::{Arc, LazyLock};

use strum::{EnumCount, VariantArray};

pub(crate) use chooser::{Choice, Chooser, Offer, mix};
use layer::{BLOCK, Layer, Shape, dot};
pub(crate) use learning::Gradient;
pub use learning::Pupil;

/// A feature, or any other value in a network, that holds in full.
pub const ONE: i16 = 256;
/// The merit that makes one option twice as likely as another, in training.
pub const TWICE: i32 = 256;

/// What a trunk reads.
pub type Circumstances = [i16; 142];
/// What a head reads of one option. The first is the staff's own rough guess at its merit.
pub type Features = [i16; WIDEST];

const TRUNK: usize = 64;
const HIDDEN: usize = BLOCK;
const WIDEST: usize = 3 * BLOCK;
/// The values in a [`Weighing`].
const WEIGHING: usize = 2 * HIDDEN + WIDEST;
/// The most that a hidden value may be, which keeps every sum within 32 bits.
const CEILING: i16 = ONE * 8;

/// A kind of choice.
#[derive(Debug, Clone, Copy, PartialEq, Eq, EnumCount, VariantArray)]
pub enum Matter {
    March,
    Attack,
    Bombard,
    Advance,
    Retreat,
    /// No choice, but what a unit will add to the score or take from it.
    Prospect,
    WayOut,
    /// How a unit ends its half: it leaves, posts, breaks off, obstructs, is burned or waits.
    Close,
    /// Whether to have a post where the enemy could trap it.
    Dare,
    GiveUp,
    Ruse,
}

/// A matter, and whether it is the withdrawing side's.
pub type Head = (Matter, bool);

impl Matter {
    /// The most features that an option has.
    fn width(self) -> usize {
        match self {
            Self::March => WIDEST,
            Self::Retreat | Self::Prospect | Self::Attack | Self::Close | Self::Advance => {
                2 * BLOCK
            }
            _ => BLOCK,
        }
    }

    fn is_pursuers_too(self) -> bool {
        self as usize <= Self::Prospect as usize
    }
}

/// The layers, or their shapes: each side's trunk for choices, each side's for
/// prospects, and then each head's two.
struct Layers<T>(Vec<T>);

impl<T> Layers<T> {
    /// A head's trunk, the layer from that to its weighing, and the layer that reads an option.
    fn of(&self, (matter, withdrawing): Head) -> [&T; 3] {
        let trunk = usize::from(withdrawing) + 2 * usize::from(matter == Matter::Prospect);
        let head = matter as usize + if withdrawing { 0 } else { Matter::COUNT };
        [trunk, 4 + head * 2, 5 + head * 2].map(|place| &self.0[place])
    }
}

fn heads() -> impl Iterator<Item = Head> {
    let matters = Matter::VARIANTS.iter().copied();
    let pursuers = matters.clone().filter(|matter| matter.is_pursuers_too());
    matters.map(|matter| (matter, true)).chain(pursuers.map(|matter| (matter, false)))
}

static SHAPES: LazyLock<Layers<Shape>> = LazyLock::new(|| {
    let trunks = [(size_of::<Circumstances>() / 2, TRUNK); 4];
    let of_heads = heads()
        .flat_map(|(matter, _)| [(TRUNK, 2 * HIDDEN + matter.width()), (matter.width(), HIDDEN)]);
    let mut start = 0;
    let shape = |(inputs, outputs)| {
        let shape = Shape { start, inputs, outputs };
        start = shape.end();
        shape
    };
    Layers(trunks.into_iter().chain(of_heads).map(shape).collect())
});

fn weight_count() -> usize {
    SHAPES.0.last().map_or(0, |shape| shape.end())
}

fn weights(bytes: &[u8]) -> impl Iterator<Item = i16> {
    bytes.as_chunks().0.iter().copied().map(i16::from_le_bytes)
}

/// All that a commander has learned.
pub struct Judgment(Layers<Layer>);

/// How one unit, as it stands, weighs the options of one matter.
pub(crate) struct Weighing<'a> {
    reader: &'a Layer,
    trunk: [i16; TRUNK],
    /// The hidden layer's biases, the weights of its values, and those of the features.
    weights: [i16; WEIGHING],
}

impl Judgment {
    /// The one that ships with the game.
    pub fn built_in() -> &'static Arc<Self> {
        static BUILT_IN: LazyLock<Arc<Judgment>> = LazyLock::new(|| {
            let read = Judgment::read(skedaddle_assets::JUDGMENT);
            Arc::new(read.expect("the weights fit the networks"))
        });
        &BUILT_IN
    }

    /// From the bytes that [`Pupil::bytes`] gives, if they are as many as the networks need.
    pub fn read(bytes: &[u8]) -> Option<Self> {
        (bytes.len() == weight_count() * 2).then(|| Self::of(&weights(bytes).collect::<Vec<_>>()))
    }

    fn of(weights: &[i16]) -> Self {
        Self(Layers(SHAPES.0.iter().map(|&shape| Layer::new(shape, weights)).collect()))
    }

    #[inline]
    pub(crate) fn weighing(&self, head: Head, circumstances: &Circumstances) -> Weighing<'_> {
        let [first, second, reader] = self.0.of(head);
        let mut weighing = Weighing { reader, trunk: [0; TRUNK], weights: [0; WEIGHING] };
        first.apply(circumstances, &mut weighing.trunk);
        weighing.trunk = weighing.trunk.map(|value| value.clamp(0, CEILING));
        second.apply(&weighing.trunk, &mut weighing.weights);
        weighing
    }
}

impl Weighing<'_> {
    #[inline]
    fn hidden(&self, offer: &Offer) -> [i16; HIDDEN] {
        let mut hidden = [0; HIDDEN];
        self.reader.apply(offer.read(), &mut hidden);
        std::array::from_fn(|place| {
            hidden[place].saturating_add(self.weights[place]).clamp(0, CEILING)
        })
    }

    /// An option's merit. An output of 1 is four times [`TWICE`].
    #[inline]
    pub fn merit(&self, offer: &Offer) -> i32 {
        let through = dot(&self.hidden(offer), &self.weights[HIDDEN..]);
        (through
            + dot(
                &offer.features[..offer.read().len().next_multiple_of(16)],
                &self.weights[2 * HIDDEN..],
            ))
        .reduce_add()
            >> 6
    }
}
