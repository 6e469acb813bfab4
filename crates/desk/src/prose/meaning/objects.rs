//! The places, friends and enemies that names and pronouns stand for.

use skedaddle_rules::{Hex, Posture, Target, Task, UnitId};

use super::Reader;
use crate::prose::syntax::Name;
use crate::prose::vocabulary::{OBJECTS, is_filler};

impl Reader<'_> {
    /// The hexes, any of which would do, that a name stands for.
    pub(super) fn place(&mut self, name: &Name) -> Result<Vec<Hex>, String> {
        let hexes = if name.is("it there") {
            let last = self.mentions.place.clone().or(self.earlier.place.clone());
            last.ok_or_else(|| format!("`{name}` does not say where; name the place"))?
        } else if name.is("him them") {
            vec![self.view()[self.friend(Some(name))?].hex()]
        } else {
            self.names.place(name, self.side)?
        };
        let hexes = match (&name.bearing, &hexes[..]) {
            (None, _) => Some(hexes),
            (Some(bearing), &[hex]) => super::journey::beside(self.view().map(), hex, bearing),
            _ => None,
        };
        self.mentions.place.clone_from(&hexes);
        hexes.ok_or_else(|| format!("no one hex is on that side of `{name}`; give its number"))
    }

    pub(super) fn enemy(&self, name: &Name) -> Option<UnitId> {
        match self.names.target(name, self.side) {
            Ok(Target::Unit(enemy)) => Some(enemy),
            _ => None,
        }
    }

    /// Those that a name or a pronoun stands for, less the units that are acting.
    pub(super) fn friends(&mut self, name: Option<&Name>) -> Result<Vec<UnitId>, String> {
        let mut units = match name.filter(|name| !name.is("him them it he they")) {
            Some(name) => self.names.subject(name, self.side)?.units,
            None if !self.mentions.friends.is_empty() => self.mentions.friends.clone(),
            None if self.earlier.friends.is_empty() || name.is_none() => {
                self.mentions.before.clone()
            }
            None => Vec::new(),
        };
        let (view, own) = (self.view(), self.ids());
        if let Some(&enemy) = units.iter().find(|&&unit| view.scenario()[unit].side != self.side) {
            return Err(format!("{} is an enemy", view.scenario()[enemy].name));
        }
        // A corps may be told to follow one of its own.
        let is_leader = name.is_some_and(|name| !name.is(OBJECTS)) && units.len() < own.len();
        units.retain(|unit| view[*unit].in_play() && (is_leader || !own.contains(unit)));
        self.mentions.friends.clone_from(&units);
        match name {
            _ if !units.is_empty() => Ok(units),
            Some(name) => Err(format!("`{name}` does not say which other unit is meant; name it")),
            None => Err("this does not say whom; name the unit".into()),
        }
    }

    /// Of several, it is the nearest.
    pub(super) fn friend(&mut self, name: Option<&Name>) -> Result<UnitId, String> {
        let (view, start) = (self.view(), self.starts(&[]).first().copied());
        let gap = |&unit: &UnitId| {
            (!view[unit].on_map(), start.map(|start| view.distance(start, view[unit].hex())))
        };
        self.friends(name)?.into_iter().min_by_key(gap).ok_or_else(String::new)
    }

    pub(super) fn target(
        &mut self,
        name: Option<&Name>,
        at: Option<&Name>,
        earlier: &[Task],
    ) -> Result<Target, String> {
        let is_enemy = |name: &&Name| {
            name.words.iter().all(|word| {
                is_filler(word) || word.is_one_of("enemy enemys rebels rebs yankees yanks whoever")
            }) && name.has("enemy rebels rebs yankees yanks whoever")
        };
        let mut name = match (
            name.filter(|name| !is_enemy(name) && !name.is(OBJECTS)),
            name.and_then(|name| name.aside),
            at,
        ) {
            (Some(name), ..) => name.clone(),
            (None, Some(hex), None) => return self.target(Some(&Name::of_hex(hex)), None, earlier),
            (None, _, Some(at)) => return self.target(Some(at), None, earlier),
            (None, None, None) => return self.understood_target(name, earlier),
        };
        if let Some(at) = at {
            name.aside = Some(self.names.hex(at, self.side)?);
        }
        let target = self.names.target(&name, self.side)?;
        match target {
            Target::Hex(hex) if !self.view().map().contains(hex) => {
                return Err(format!("{hex} is off the map"));
            }
            Target::Hex(hex) => self.mentions.place = Some(vec![hex]),
            Target::Unit(unit) => self.mentions.enemy = Some(unit),
        }
        Ok(target)
    }

    /// It is the last enemy or place that was named for the same units. `Him` may be the last that
    /// was named for others.
    fn understood_target(
        &self,
        pronoun: Option<&Name>,
        earlier: &[Task],
    ) -> Result<Target, String> {
        let is_same = self.mentions.before == self.ids();
        let is_pronoun = pronoun.is_some_and(|name| name.is(OBJECTS));
        let wants_place = pronoun.is_some_and(|name| name.is("it there"));
        let seeks = matches!(
            earlier.last(),
            Some(Task::March { posture: Posture::Contact | Posture::Scout, .. })
        );
        let of = |mentions: &super::Mentions| match (
            mentions.enemy.filter(|_| !wants_place),
            mentions.place.as_deref(),
        ) {
            (Some(enemy), _) => Some(Target::Unit(enemy)),
            (None, Some(&[hex])) if wants_place || !(is_pronoun || seeks) => Some(Target::Hex(hex)),
            _ => None,
        };
        let target =
            of(&self.mentions).or_else(|| of(&self.earlier).filter(|_| is_same || is_pronoun));
        target.ok_or_else(|| "this does not say whom; name an enemy or a place".into())
    }
}
