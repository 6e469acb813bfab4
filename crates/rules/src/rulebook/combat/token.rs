//! Forces too small to count: a token beside a far larger one, and a remnant beside any.

use crate::{Hex, Men, Position, Rules, Side, Strength, UnitId};

impl Rules {
    /// Whether a force is too small to have any effect on another.
    #[inline]
    pub fn is_token(&self, force: Men, beside: Men) -> bool {
        u64::from(force.0) * u64::from(self.combat.token) < u64::from(beside.0)
    }

    /// The least force that is no token beside another.
    #[inline]
    pub(crate) fn more_than_a_token(&self, beside: Men) -> Men {
        Men(beside.0.div_ceil(self.combat.token.into()))
    }

    /// A unit's men, with its guns counted as men.
    #[inline]
    pub(crate) fn weight(&self, strength: Strength) -> Men {
        Men(strength.men.0.saturating_add(strength.guns.saturating_mul(self.combat.gun.into())))
    }

    /// Whether a unit is too small to threaten or hold any ground but its own.
    #[inline]
    pub(crate) fn is_remnant(&self, strength: Strength) -> bool {
        self.weight(strength) < self.combat.remnant
    }
}

impl Position {
    #[inline]
    pub(crate) fn weight(&self, unit: UnitId) -> Men {
        self.rules().weight(self[unit].strength)
    }

    pub(crate) fn weight_of(&self, force: impl IntoIterator<Item = UnitId>) -> Men {
        Men::capped(force.into_iter().map(|unit| u64::from(self.weight(unit).0)).sum())
    }

    /// Whether a side has more than remnants in a hex.
    pub(crate) fn is_occupied(&self, side: Side, hex: Hex) -> bool {
        self.holder(hex) == Some(side)
            && self.stack(hex).iter().any(|&id| !self.rules().is_remnant(self[id].strength))
    }

    /// Whether some units are a token beside some others.
    pub fn is_token(&self, force: &[UnitId], beside: &[UnitId]) -> bool {
        self.rules()
            .is_token(self.weight_of(force.iter().copied()), self.weight_of(beside.iter().copied()))
    }
}
