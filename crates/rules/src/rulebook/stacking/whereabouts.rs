//! A position's copy of the garrisons, indexed for the questions that are asked most.

use std::ops::Index;

use super::garrison::Garrison;
use crate::{Grid, Hex, Map, Position, Side, UnitId};

#[derive(Debug, Clone)]
pub(crate) struct Garrisons {
    by_hex: Grid<Garrison>,
    pub presence: Grid<Presence>,
    /// For each side and column, a bit for each row that it holds.
    held: [Vec<u128>; 2],
}

/// What a search asks of every hex, small enough to stay in the processor's cache.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Presence {
    pub side: Option<Side>,
    pub has_trains: bool,
    /// The brigades in it, as far as a byte can count them.
    pub brigades: u8,
    /// How many hexes each side holds that are one passable step away.
    beside: [u8; 2],
}

impl Garrisons {
    pub fn new(map: &Map) -> Self {
        let columns = map.survey().last.column() as usize + 1;
        Self {
            by_hex: map.grid(Garrison::default()),
            presence: map.grid(Presence::default()),
            held: Side::BOTH.map(|_| vec![0; columns]),
        }
    }

    #[inline]
    pub fn change(&mut self, map: &Map, hex: Hex, change: impl FnOnce(&mut Garrison)) {
        let garrison = &mut self.by_hex[hex];
        change(garrison);
        let (presence, holder) = (&mut self.presence[hex], garrison.side);
        presence.has_trains = garrison.trains > 0;
        presence.brigades = garrison.brigades.try_into().unwrap_or(u8::MAX);
        let earlier = std::mem::replace(&mut presence.side, holder);
        if earlier != holder {
            earlier.inspect(|&side| self.mark(map, hex, side, -1));
            holder.inspect(|&side| self.mark(map, hex, side, 1));
        }
    }

    /// A side has taken a hex, or has left it.
    #[inline]
    fn mark(&mut self, map: &Map, hex: Hex, side: Side, more: i8) {
        self.held[side as usize][hex.column() as usize] ^= 1 << hex.row();
        let presence = self.presence.all_mut();
        for link in map.links(hex) {
            let beside = &mut presence[link.to.index()].beside[side as usize];
            *beside = beside.wrapping_add_signed(more);
        }
    }

    /// In the memory that it has, which a derived `clone_from` would not use.
    #[inline]
    pub fn copy(&mut self, map: &Map, hex: Hex, from: &Garrison) {
        self.change(map, hex, |garrison| {
            garrison.units.clear();
            from.units.iter().for_each(|&unit| garrison.units.push(unit));
            (garrison.side, garrison.brigades, garrison.trains) =
                (from.side, from.brigades, from.trains);
        });
    }
}

impl Index<Hex> for Garrisons {
    type Output = Garrison;

    #[inline]
    fn index(&self, hex: Hex) -> &Garrison {
        &self.by_hex[hex]
    }
}

impl Position {
    /// The units in a hex, in file order.
    #[inline]
    pub fn stack(&self, hex: Hex) -> &[UnitId] {
        self.garrisons.by_hex.get(hex).map_or(&[], |garrison| &garrison.units)
    }

    /// The side that has units in a hex.
    #[inline]
    pub fn holder(&self, hex: Hex) -> Option<Side> {
        self.garrisons.presence.get(hex).and_then(|presence| presence.side)
    }

    /// Whether a hex has any of `side`'s enemies in it.
    #[inline]
    pub fn enemy_held(&self, side: Side, hex: Hex) -> bool {
        self.holder(hex) == Some(side.enemy())
    }

    /// How many hexes a side holds that are one passable step from one.
    #[inline]
    pub fn held_beside(&self, side: Side, hex: Hex) -> u8 {
        self.garrisons.presence.get(hex).map_or(0, |presence| presence.beside[side as usize])
    }

    /// Those hexes, lowest first.
    #[inline]
    pub fn beside(&self, side: Side, hex: Hex) -> impl Iterator<Item = Hex> + Clone {
        let links = if self.held_beside(side, hex) > 0 { self.map().links(hex) } else { &[] };
        links.iter().map(|link| link.to).filter(move |&hex| self.holder(hex) == Some(side))
    }

    /// A side's units up to so many steps from a hex as the crow flies, in the order of their
    /// hexes. It costs no more in a large army than in a small one.
    pub fn near(&self, side: Side, hex: Hex, steps: u32) -> Vec<UnitId> {
        let mut units = Vec::with_capacity(32);
        self.any_near(side, hex, steps, |unit| {
            units.push(unit);
            false
        });
        units
    }

    /// Whether any of those passes a test.
    #[inline]
    pub fn any_near(
        &self,
        side: Side,
        hex: Hex,
        steps: u32,
        mut test: impl FnMut(UnitId) -> bool,
    ) -> bool {
        let held = &self.garrisons.held[side as usize];
        for (column, run) in self.map().low_columns().disc(hex, steps) {
            let Some(rows) = held.get(column as usize).filter(|&&rows| rows != 0) else { continue };
            let mut rows = rows >> run.start;
            while let row = run.start + rows.trailing_zeros() as i32
                && row < run.end
            {
                let stack = Hex::new(column, row).map_or(&[][..], |hex| self.stack(hex));
                if stack.iter().any(|&unit| test(unit)) {
                    return true;
                }
                rows &= rows - 1;
            }
        }
        false
    }
}
