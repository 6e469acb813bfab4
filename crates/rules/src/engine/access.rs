//! How systems reach units, hexes and sites: by number, noting what they touch, so that the
//! refresh after a step costs no more on a large map than on a small one.

use bevy_ecs::prelude::*;
use bevy_ecs::query::{QueryData, ROQueryItem};
use bevy_ecs::system::SystemParam;

use crate::{Hex, SiteId, UnitId};

/// A query on the units, such as `Units<(&Place, &mut Condition)>`.
pub(crate) type Units<'w, 's, D> = Numbered<'w, 's, UnitId, D>;
/// A query on the hexes.
pub(crate) type Hexes<'w, 's, D> = Numbered<'w, 's, Hex, D>;
/// A query on the ports and beaches.
pub(crate) type Sites<'w, 's, D> = Numbered<'w, 's, SiteId, D>;

/// What names an entity in orders, events and records.
pub(crate) trait Number: Component + Copy + Ord {
    fn slot(self) -> usize;
}

impl Number for UnitId {
    #[inline]
    fn slot(self) -> usize {
        self.index()
    }
}

impl Number for Hex {
    #[inline]
    fn slot(self) -> usize {
        self.index()
    }
}

impl Number for SiteId {
    #[inline]
    fn slot(self) -> usize {
        self.0.into()
    }
}

/// The entity behind each number, and the numbers touched since the last refresh.
#[derive(Resource)]
pub(crate) struct Register<N: Number> {
    /// By number.
    slots: Vec<Slot>,
    /// In the order in which they were first touched.
    touched: Vec<N>,
    /// Those touched since a record last asked.
    unrecorded: Vec<N>,
}

/// An entity, and whether it is in each of the register's lists.
#[derive(Clone, Copy)]
struct Slot {
    entity: Entity,
    touched: bool,
    unrecorded: bool,
}

impl<N: Number> FromIterator<(N, Entity)> for Register<N> {
    fn from_iter<I: IntoIterator<Item = (N, Entity)>>(entities: I) -> Self {
        let unused = Slot { entity: Entity::PLACEHOLDER, touched: false, unrecorded: false };
        let mut slots = Vec::new();
        for (number, entity) in entities {
            slots.resize(slots.len().max(number.slot() + 1), unused);
            slots[number.slot()].entity = entity;
        }
        Self { slots, touched: Vec::new(), unrecorded: Vec::new() }
    }
}

impl<N: Number> Register<N> {
    #[inline]
    fn entity(&self, number: N) -> Entity {
        self.slots[number.slot()].entity
    }

    #[inline]
    fn touch(&mut self, number: N) -> Entity {
        let slot = &mut self.slots[number.slot()];
        if !std::mem::replace(&mut slot.touched, true) {
            self.touched.push(number);
        }
        if !std::mem::replace(&mut slot.unrecorded, true) {
            self.unrecorded.push(number);
        }
        slot.entity
    }

    #[inline]
    pub(super) fn any_touched(&self) -> bool {
        !self.touched.is_empty()
    }

    #[inline]
    fn forget_touched(&mut self) {
        while let Some(number) = self.touched.pop() {
            self.slots[number.slot()].touched = false;
        }
    }

    pub(super) fn take_unrecorded(&mut self) -> Vec<N> {
        self.unrecorded.iter().for_each(|number| self.slots[number.slot()].unrecorded = false);
        self.unrecorded.sort_unstable();
        std::mem::take(&mut self.unrecorded)
    }
}

/// A query that is indexed by number, and never goes in the order of the ECS's own tables.
#[derive(SystemParam)]
pub(crate) struct Numbered<'w, 's, N: Number, D: QueryData + 'static> {
    query: Query<'w, 's, (&'static N, D)>,
    register: ResMut<'w, Register<N>>,
}

impl<'s, N: Number, D: QueryData> Numbered<'_, 's, N, D> {
    /// One entity, to be changed.
    #[inline]
    pub fn get(&mut self, number: N) -> D::Item<'_, 's> {
        self.query.get_mut(self.register.touch(number)).expect("everything is spawned at load").1
    }

    /// One entity, to be read.
    #[inline]
    pub fn peek(&self, number: N) -> ROQueryItem<'_, 's, D> {
        self.query.get(self.register.entity(number)).expect("everything is spawned at load").1
    }

    /// Those that this step has touched, to be read.
    #[inline]
    pub fn touched(&self) -> impl Iterator<Item = (N, ROQueryItem<'_, 's, D>)> {
        self.register.touched.iter().map(|&number| (number, self.peek(number)))
    }

    /// Changes those that this step has touched.
    #[inline]
    pub fn for_each_touched(&mut self, mut change: impl FnMut(N, D::Item<'_, 's>)) {
        for place in 0..self.register.touched.len() {
            let number = self.register.touched[place];
            change(number, self.get(number));
        }
    }

    /// The numbers of those that pass a test, lowest first.
    #[inline]
    pub fn select(&self, test: impl Fn(ROQueryItem<'_, 's, D>) -> bool) -> Vec<N> {
        let mut numbers = Vec::with_capacity(self.register.slots.len());
        self.query.iter().for_each(|(&number, item)| numbers.extend(test(item).then_some(number)));
        numbers.sort_unstable();
        numbers
    }

    /// For the refresh, once the position has what was touched.
    #[inline]
    pub fn forget_touched(&mut self) {
        self.register.forget_touched();
    }
}
