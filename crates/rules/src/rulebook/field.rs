//! The types that orders and events are made of, and which of them name units.

use crate::{
    Barred, CombatResult, Correction, Hex, Leg, Men, Mode, RetreatKind, Side, SiteId, State, Trap,
    UnitId,
};

pub(super) trait Field {
    #[inline]
    fn units(&self) -> &[UnitId] {
        &[]
    }

    fn add_units(&self, units: &mut Vec<UnitId>) {
        units.extend(self.units());
    }

    fn renumber(&mut self, _: &dyn Fn(UnitId) -> UnitId) {}
}

impl Field for UnitId {
    #[inline]
    fn units(&self) -> &[UnitId] {
        std::slice::from_ref(self)
    }

    fn renumber(&mut self, new: &dyn Fn(UnitId) -> UnitId) {
        *self = new(*self);
    }
}

impl Field for Option<UnitId> {
    fn units(&self) -> &[UnitId] {
        self.as_slice()
    }

    fn renumber(&mut self, new: &dyn Fn(UnitId) -> UnitId) {
        *self = self.map(new);
    }
}

impl Field for Vec<UnitId> {
    #[inline]
    fn units(&self) -> &[UnitId] {
        self
    }

    fn renumber(&mut self, new: &dyn Fn(UnitId) -> UnitId) {
        for unit in self {
            *unit = new(*unit);
        }
    }
}

impl Field for Vec<(UnitId, Men)> {
    fn add_units(&self, units: &mut Vec<UnitId>) {
        units.extend(self.iter().map(|&(unit, _)| unit));
    }

    fn renumber(&mut self, new: &dyn Fn(UnitId) -> UnitId) {
        for (unit, _) in self {
            *unit = new(*unit);
        }
    }
}

macro_rules! name_no_unit {
    ($($type:ty),*) => { $(impl Field for $type {})* };
}

name_no_unit! {
    bool, u8, i8, u16, u32, usize, [u8; 2], Hex, [Hex; 2], Option<Hex>, Vec<Hex>, Men, Side, Option<Side>,
    State, CombatResult, RetreatKind, Vec<Leg>, Vec<Vec<Barred>>, SiteId, Mode, Trap, Correction
}
