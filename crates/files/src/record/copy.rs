//! A copy of a record for readers. It has no seed and nobody's plans, and may be one side's.

use std::sync::Arc;

use skedaddle_rules::{Agenda, Hex, Men, Scenario, Side, Snapshot, UnitId};

use super::changes::Changes;
use super::format::{Entry, ForReaders, Header};
use super::{Players, Record};
use crate::{Problems, ScenarioFile};

impl ForReaders {
    /// Puts back what a view has, and the text of a scenario cannot say.
    pub(super) fn restore(self, file: &mut ScenarioFile) {
        let Some(side) = self.side else { return };
        let scenario = Arc::make_mut(&mut file.scenario);
        scenario.victory.par_is_hidden = self.hides_par;
        let nowhere = scenario.map.survey().first;
        for enemy in scenario.formations.iter_mut().filter(|unit| unit.side != side) {
            (enemy.men, enemy.arrives, enemy.hex) = (Men::NONE, 1, nowhere);
        }
    }
}

impl Record {
    /// Why nobody can play on from it or check it, if it is a copy for readers.
    pub fn is_only_for_reading(&self) -> Option<&'static str> {
        self.header.for_readers.map(|_| super::ONLY_FOR_READING)
    }

    /// A copy that can be shown to anyone or, with a side, to that side's player.
    pub fn for_readers(&self, side: Option<Side>) -> Result<Self, Problems> {
        let known = side.map_or_else(|| self.clone(), |side| self.seen_by(side));
        let end = known.position(usize::MAX);
        // Not even the number of those who were never seen is left in it.
        let kept: Vec<UnitId> =
            known.scenario().units().filter(|&id| !known.scenario()[id].id.is_empty()).collect();
        let own =
            ForReaders { side: known.side, hides_par: known.scenario().victory.par_is_hidden };
        let mut file =
            ScenarioFile::from_draft("the copy", &draft(end.scenario(), &kept, own.side), &[])?;
        own.restore(&mut file);
        if own.side.is_none() {
            file = ScenarioFile { campaign: None, ..self.file.clone() };
        }

        let narrowed = |snapshot: &Snapshot| {
            let mut own = snapshot.clone();
            own.units = kept.iter().map(|id| snapshot.units[id.index()]).collect();
            own.concealment = kept
                .iter()
                .filter_map(|id| snapshot.concealment.get(id.index()).copied())
                .collect();
            own.agenda = Agenda::default();
            own
        };
        let number = |id: UnitId| UnitId(kept.partition_point(|&own| own < id) as u16);
        let mut whole = known.snapshot(0);
        let players: Players = self.players().clone();
        let header = Header {
            seed: None,
            for_readers: Some(own),
            ..Header::new(&file, 0, players, narrowed(&whole))
        };
        let header = match own.side {
            Some(_) => header,
            None => Header {
                rules_version: self.header.rules_version,
                settings: self.header.settings.clone(),
                rules: self.header.rules.clone(),
                ..header
            },
        };
        let mut copy = Self { side: own.side, ..Self::starting(header, file) };
        for entry in &known.entries {
            entry.changes.apply(&mut whole);
            let mut entry = Entry {
                changes: Changes::between(copy.last(), &narrowed(&whole)),
                ..entry.for_player()
            };
            entry.events.iter_mut().for_each(|event| event.renumber(&number));
            // A line with no order would tell that somebody had changed his plans.
            if !entry.order.is_empty() || entry.rules_version.is_some() {
                copy.push(entry);
                copy.seal();
            }
        }
        Ok(copy)
    }
}

/// A view's scenario as one that can be written: each enemy has a man, and has yet to arrive.
fn draft(view: &Scenario, kept: &[UnitId], side: Option<Side>) -> Scenario {
    let mut draft = view.clone();
    draft.formations = kept.iter().map(|&id| view[id].clone()).collect();
    let ground: Option<Hex> = view.map.hexes().find(|&hex| view.map.has_footing(hex));
    for enemy in draft.formations.iter_mut().filter(|unit| Some(unit.side.enemy()) == side) {
        (enemy.men, enemy.arrives, enemy.hex) = (Men(1), 2, ground.unwrap_or(enemy.hex));
    }
    draft
}
