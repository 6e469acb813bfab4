//! What one line of a record changes in the position.

use serde::{Deserialize, Serialize};
use skedaddle_rules::{Activity, Agenda, Clock, Condition, GunPark, Passage, Place, Post};
use skedaddle_rules::{Concealment, Score, Snapshot, Strength, UnitId};

fn changed<T: Clone + PartialEq>(old: &T, new: &T) -> Option<T> {
    (old != new).then(|| new.clone())
}

fn set<T: Clone>(old: &mut T, new: Option<&T>) {
    new.inspect(|new| old.clone_from(new));
}

/// Declares a struct that holds only those fields of another that have changed.
macro_rules! differences {
    ($name:ident of $whole:ty { $($field:ident: $type:ty),* }) => {
        #[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
        struct $name {
            $(#[serde(default, skip_serializing_if = "Option::is_none")] $field: Option<$type>),*
        }

        impl $name {
            fn between(old: &$whole, new: &$whole) -> Self {
                Self { $($field: changed(&old.$field, &new.$field)),* }
            }

            fn apply(&self, whole: &mut $whole) {
                $(set(&mut whole.$field, self.$field.as_ref());)*
            }
        }
    };
}

differences!(UnitChanges of skedaddle_rules::Unit {
    place: Place, strength: Strength, condition: Condition, activity: Activity, post: Post, passage: Passage
});

/// What an order changed in the position.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Changes {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    clock: Option<Clock>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    guns: Option<Vec<GunPark>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    agenda: Option<Agenda>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    score: Option<Score>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    units: Vec<(UnitId, UnitChanges)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    concealment: Vec<(UnitId, Concealment)>,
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
            clock: changed(&old.clock, &new.clock),
            guns: changed(&old.guns, &new.guns),
            agenda: changed(&old.agenda, &new.agenda),
            score: changed(&old.score, &new.score),
            units: units.clone().filter_map(row).collect(),
            concealment: units.filter_map(fog).collect(),
        }
    }

    /// The units that it changes. One may come twice.
    pub fn units(&self) -> impl Iterator<Item = UnitId> + Clone {
        self.units.iter().map(|&(id, _)| id).chain(self.concealment.iter().map(|&(id, _)| id))
    }

    pub fn apply(&self, snapshot: &mut Snapshot) {
        set(&mut snapshot.clock, self.clock.as_ref());
        set(&mut snapshot.guns, self.guns.as_ref());
        set(&mut snapshot.agenda, self.agenda.as_ref());
        set(&mut snapshot.score, self.score.as_ref());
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
