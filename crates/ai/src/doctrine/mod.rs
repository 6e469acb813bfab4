//! Doctrine: the weights that shape every choice, as data.

mod tuning;
mod weights;

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Index;
use std::str::FromStr;
use std::sync::LazyLock;

use rand::rngs::Xoshiro256PlusPlus as Rng;
use rand::{RngExt, SeedableRng};
use strum::EnumCount;

pub use tuning::Tuning;
pub(crate) use weights::{Feature, Part, Stance, Weight};
use weights::{SPECS, Spec};

const COUNT: usize = Weight::COUNT + Stance::COUNT * Feature::COUNT;

/// How a [`Veteran`](crate::Veteran) goes about either task. It parses from, and displays as, a
/// TOML file. The default is the built-in one, which also fills any gaps in a file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Doctrine([i32; COUNT]);

impl Default for Doctrine {
    fn default() -> Self {
        static BUILT_IN: LazyLock<Doctrine> = LazyLock::new(|| {
            let read = Doctrine([0; COUNT]).amended(skedaddle_assets::DOCTRINE);
            read.expect("a test reads the built-in doctrine")
        });
        BUILT_IN.clone()
    }
}

impl Doctrine {
    /// The same for a pursuer, and another's for an army that withdraws.
    pub fn withdrawing_as(&self, other: &Self) -> Self {
        self.map(
            |place, spec, own| if spec.part == Part::Withdrawing { other.0[place] } else { own },
        )
    }

    /// One commander's own reading of it, with each weight up to a step off.
    pub(crate) fn tempered(&self, own_seed: u64) -> Self {
        let mut rng = Rng::seed_from_u64(own_seed);
        self.map(|_, spec, value| value + rng.random_range(-spec.step..=spec.step))
    }

    /// The same with one weight moved by some steps.
    pub(crate) fn shifted(&self, weight: Weight, steps: i32) -> Self {
        self.map(|place, spec, value| {
            value + i32::from(place == weight as usize) * steps * spec.step
        })
    }

    /// The same with one feature of a hex counting for some steps more in every stance.
    pub(crate) fn minding(&self, feature: Feature, steps: i32) -> Self {
        let is_it = |place: usize| {
            place >= Weight::COUNT && (place - Weight::COUNT) % Feature::COUNT == feature as usize
        };
        self.map(|place, spec, value| value + i32::from(is_it(place)) * steps * spec.step)
    }

    /// A stance's weights, by [`Feature`].
    pub(crate) fn marching(&self, stance: Stance) -> &[i32; Feature::COUNT] {
        &self.0[Weight::COUNT..].as_chunks().0[stance as usize]
    }

    /// A weight, at the width in which worth is reckoned.
    #[inline]
    pub(crate) fn of(&self, weight: Weight) -> i64 {
        self[weight].into()
    }

    fn map(&self, mut change: impl FnMut(usize, &Spec, i32) -> i32) -> Self {
        let specs = &*SPECS;
        Self(std::array::from_fn(|place| {
            let spec = &specs[place];
            change(place, spec, self.0[place]).clamp(*spec.range.start(), *spec.range.end())
        }))
    }

    fn amended(mut self, text: &str) -> Result<Self, String> {
        let sections: BTreeMap<String, BTreeMap<String, i32>> =
            toml::from_str(text).map_err(|error| error.to_string())?;
        for (section, weights) in &sections {
            for (name, &value) in weights {
                let is_it = |spec: &Spec| {
                    spec.section.eq_ignore_ascii_case(section)
                        && spec.name.eq_ignore_ascii_case(name)
                };
                let place = SPECS
                    .iter()
                    .position(is_it)
                    .ok_or_else(|| format!("no weight is called `{section}.{name}`"))?;
                let range = &SPECS[place].range;
                if !range.contains(&value) {
                    return Err(format!(
                        "`{section}.{name}` must be from {} to {}",
                        range.start(),
                        range.end()
                    ));
                }
                self.0[place] = value;
            }
        }
        Ok(self)
    }
}

impl Index<Weight> for Doctrine {
    type Output = i32;

    #[inline]
    fn index(&self, weight: Weight) -> &i32 {
        &self.0[weight as usize]
    }
}

impl FromStr for Doctrine {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::default().amended(text)
    }
}

impl fmt::Display for Doctrine {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "# A veteran's doctrine, as the `fit` example writes it.")?;
        let mut section = "";
        for (place, (spec, value)) in
            SPECS.iter().zip(self.0).enumerate().filter(|(_, (spec, _))| spec.step > 0)
        {
            if place == Weight::COUNT {
                writeln!(
                    f,
                    "\n# Each table below is a way of marching, and gives the merit of a hex where each thing holds."
                )?;
                writeln!(f, "# A step along a road towards the unit's goal is worth 32.")?;
            }
            if std::mem::replace(&mut section, spec.section) != spec.section {
                writeln!(f, "\n[{section}]")?;
            }
            writeln!(f, "{:<24}# {}", format!("{} = {value}", spec.name), spec.meaning)?;
        }
        Ok(())
    }
}
