//! What one line of a record changes in the position.

use serde::{Deserialize, Serialize};
use skedaddle_rules::{Activity, Agenda, Clock, Condition, GunPark, Passage, Place, Post};
use skedaddle_rules::{Concealment, Obstacle, Score, Snapshot, Strength, UnitId};

/// Declares a struct that holds only those fields of another that have changed.
macro_rules! differences {
    ($name:ident of $whole:ty { $($field:ident: $type:ty),* }) => {
        #[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
        struct $name {
            $(#[serde(default, skip_serializing_if = "Option::is_none")] $field: Option<$type>),*
        }

        impl $name {
            fn between(old: &$whole, new: &$whole) -> Self {
                Self { $($field: (old.$field != new.$field).then(|| new.$field.clone())),* }
            }

            fn apply(&self, whole: &mut $whole) {
                $(if let Some(new) = &self.$field { whole.$field.clone_from(new); })*
            }
        }
    };
}

differences!(GameChanges of Snapshot { clock: Clock, guns: Vec<GunPark>, obstacles: Vec<Obstacle>, agenda: Agenda, score: Score });
differences!(UnitChanges of skedaddle_rules::Unit {
    place: Place, strength: Strength, condition: Condition, activity: Activity, post: Post, passage: Passage
});

/// What an order changed in the position.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Changes {
    #[serde(flatten)]
    game: GameChanges,
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    units: Box<[(UnitId, UnitChanges)]>,
    #[serde(default, skip_serializing_if = "<[_]>::is_empty")]
    concealment: Box<[(UnitId, Concealment)]>,
}

impl Changes {
    pub fn between(old: &Snapshot, new: &Snapshot) -> Self {
        Self::among(old, new, (0..new.units.len() as u16).map(UnitId))
    }

    /// The same, where no other units than these can differ.
    pub fn among(
        old: &Snapshot,
        new: &Snapshot,
        units: impl Iterator<Item = UnitId> + Clone,
    ) -> Self {
        let row = |id: UnitId| {
            let [old, new] = [old, new].map(|snapshot| &snapshot.units[id.index()]);
            (old != new).then(|| (id, UnitChanges::between(old, new)))
        };
        let fog = |id: UnitId| {
            let [old, new] = [old, new].map(|snapshot| snapshot.concealment.get(id.index()));
            new.filter(|_| old != new).map(|&new| (id, new))
        };
        Self {
            game: GameChanges::between(old, new),
            units: units.clone().filter_map(row).collect(),
            concealment: units.filter_map(fog).collect(),
        }
    }

    /// The units that it changes. One may come twice.
    pub fn units(&self) -> impl Iterator<Item = UnitId> + Clone {
        self.units.iter().map(|&(id, _)| id).chain(self.concealment.iter().map(|&(id, _)| id))
    }

    pub fn score_mut(&mut self) -> Option<&mut Score> {
        self.game.score.as_mut()
    }

    /// Gives each of those another number, and lists them in that order.
    pub fn renumber(&mut self, new: &dyn Fn(UnitId) -> UnitId) {
        self.game.agenda.iter_mut().for_each(|agenda| agenda.renumber(new));
        renumber_rows(&mut self.units, new);
        renumber_rows(&mut self.concealment, new);
    }

    pub fn apply(&self, snapshot: &mut Snapshot) {
        self.game.apply(snapshot);
        for &(id, new) in &self.concealment {
            if let Some(row) = snapshot.concealment.get_mut(id.index()) {
                *row = new;
            }
        }
        for (id, changes) in &self.units {
            if let Some(unit) = snapshot.units.get_mut(id.index()) {
                changes.apply(unit);
            }
        }
    }
}

pub fn renumber_rows<T>(rows: &mut [(UnitId, T)], new: &dyn Fn(UnitId) -> UnitId) {
    for (unit, _) in &mut *rows {
        *unit = new(*unit);
    }
    rows.sort_by_key(|&(unit, _)| unit);
}
