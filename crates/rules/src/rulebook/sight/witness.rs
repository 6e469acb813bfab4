//! What one side sees of each order's events.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use super::sighting::estimate;
use super::{Lookouts, Sight};
use crate::engine::prelude::*;
use crate::{Arm, Bar, Barred, Decision, Men, Side, Snapshot};

/// Follows a game under fog for one side, order by order, with no rules run.
#[derive(Debug, Clone)]
pub struct Witness {
    side: Side,
    scenario: Arc<Scenario>,
    truth: Snapshot,
    lookouts: Lookouts,
    /// A position has tables for the whole map. At rest he keeps only what they are made from.
    view: OnceLock<Position>,
    at_rest: Option<(Arc<Scenario>, Snapshot)>,
}

impl Witness {
    /// One who begins at the truth of a game.
    pub fn new(truth: &Position, side: Side) -> Self {
        Self {
            side,
            scenario: truth.scenario().clone(),
            truth: truth.snapshot().clone(),
            lookouts: Lookouts::of(truth.scenario(), truth.snapshot()),
            view: truth.seen_by(side).into(),
            at_rest: None,
        }
    }

    /// The same, who is not told par until the end.
    pub fn without_par(mut self) -> Self {
        self.change_view(|view, _| view.hide_par());
        self
    }

    /// What he knows now.
    pub fn view(&self) -> &Position {
        self.view.get_or_init(|| match self.at_rest.clone() {
            Some((scenario, snapshot)) => Position::of_view(scenario, snapshot, Some(self.side)),
            None => unreachable!("a view is let go of only at rest"),
        })
    }

    fn change_view(&mut self, change: impl FnOnce(&mut Position, &Self)) {
        self.view();
        if let Some(mut view) = self.view.take() {
            change(&mut view, self);
            self.view = view.into();
        }
    }

    /// Lets go of the memory that can be worked out again.
    pub fn rest(&mut self) {
        if let Some(view) = self.view.take() {
            self.at_rest = Some((view.scenario, view.snapshot));
        }
    }

    /// Whether it is for his side to give the next order.
    pub fn is_to_act(&self) -> bool {
        let decision = self.truth.agenda.decision();
        decision.map_or(self.truth.clock.side == self.side, |open| self.view().decides(open))
    }

    /// Whether the game has stopped for a decision of the enemy's that he cannot know of.
    pub fn is_kept_waiting(&self) -> bool {
        self.truth.agenda.decision().is_some_and(|open| match open {
            _ if self.view().decides(open) => false,
            Decision::Retreat(driven) => self.view().holder(driven.from).is_none(),
            _ => true,
        })
    }

    /// Goes on to what an order led to, and gives what he saw of its events.
    pub fn follow(&mut self, after: &Snapshot, events: &[Event]) -> Vec<Event> {
        let mut filter = Filter {
            witness: self,
            moved: BTreeMap::new(),
            unmasked: Vec::new(),
            events: Vec::new(),
        };
        for event in events {
            filter.tell(event, after);
        }
        let changed: Vec<UnitId> = (self.scenario.units())
            .filter(|id| {
                let at = id.index();
                (&self.truth.units[at], &self.truth.concealment[at])
                    != (&after.units[at], &after.concealment[at])
            })
            .collect();
        for &unit in changed.iter().filter(|&&unit| self.scenario[unit].side != self.side) {
            filter.catch_up(unit, after);
        }
        let events = filter.events;

        self.truth.clone_from(after);
        self.lookouts = Lookouts::of(&self.scenario, after);
        self.change_view(|view, own| {
            view.learn((&own.scenario, after), &own.lookouts, changed.into_iter());
        });
        events
    }
}

/// One order's events as they are being told.
struct Filter<'a> {
    witness: &'a Witness,
    /// Where the enemies that have come, gone or moved so far are seen to be.
    moved: BTreeMap<UnitId, Option<Hex>>,
    /// Those whose ruses have been spent so far.
    unmasked: Vec<UnitId>,
    events: Vec<Event>,
}

impl Filter<'_> {
    fn is_own(&self, unit: UnitId) -> bool {
        self.witness.scenario[unit].side == self.witness.side
    }

    /// Where an enemy seems to be.
    fn shown(&self, unit: UnitId) -> Option<Hex> {
        let row = &self.witness.view()[unit];
        self.moved.get(&unit).copied().unwrap_or(row.on_map().then_some(row.hex()))
    }

    /// Whether it is the unit itself that is watched, and not its ruse.
    fn is_watched(&self, unit: UnitId) -> bool {
        let ruse = self.witness.truth.concealment[unit.index()].ruse.standing();
        let masked = ruse.is_some() && !self.unmasked.contains(&unit);
        self.is_own(unit) || (self.shown(unit).is_some() && !masked)
    }

    fn sees(&self, hex: Hex) -> bool {
        let Witness { lookouts, scenario, side, .. } = self.witness;
        lookouts.sight(&scenario.map, *side, hex).is_some()
    }

    /// Adds what is seen of an event. One that names an enemy is left out unless it is listed.
    fn tell(&mut self, event: &Event, after: &Snapshot) {
        let (Witness { scenario, side, .. }, view) = (self.witness, self.witness.view());
        let units = event.units();
        let own = units.iter().all(|&unit| self.is_own(unit));
        let watched = units.iter().all(|&unit| self.is_watched(unit));
        let close = watched && units.iter().all(|&unit| !view.is_estimate(unit));

        let told = match *event {
            Event::AimHeld { .. } => *side == scenario.withdrawing,
            Event::RuseFound { .. } => *side != scenario.withdrawing,
            Event::Crowded { hex } => scenario
                .army(*side)
                .any(|id| after.units[id.index()].on_map() && after.units[id.index()].hex() == hex),
            Event::Retreated { .. } => return self.retreat(event.clone(), own, watched),
            _ if own => true,
            Event::RuseSpent { unit, .. } => return self.unmasked.push(unit),
            Event::Obstructed { between, .. } if !watched => {
                return self.events.push(Event::Obstructed { by: None, between });
            }
            Event::Mended { between, work, .. } if !watched => {
                return self.events.push(Event::Mended { by: None, between, work });
            }

            Event::Marched { unit, ref path, .. } => return self.march(unit, path),
            Event::Deployed { unit, from, to } if !(watched && self.sees(to)) => {
                return self.march(unit, &[from, to]);
            }
            Event::Advanced { unit, from, to } if !(watched && self.sees(to)) => {
                return self.march(unit, &[from, to]);
            }
            Event::Deployed { unit, to, .. } | Event::Advanced { unit, to, .. } => {
                self.moved.insert(unit, Some(to));
                true
            }
            Event::Bombarded { hex, .. } if !watched => {
                return self
                    .events
                    .extend((view.holder(hex) == Some(*side)).then_some(Event::Beset { hex }));
            }
            Event::Harried { unit, .. } if !watched && self.is_own(unit) => {
                return self.events.push(Event::Beset { hex: after.units[unit.index()].hex() });
            }
            Event::Sailed { unit, .. } if watched => {
                return self
                    .events
                    .push(Event::Exited { unit, hex: after.units[unit.index()].hex() });
            }
            Event::Skedaddled { ref units, die } => {
                let units: Vec<_> =
                    units.iter().copied().filter(|&(id, _)| self.is_watched(id)).collect();
                return self
                    .events
                    .extend((!units.is_empty()).then_some(Event::Skedaddled { units, die }));
            }

            // Prisoners can be counted, but the fallen only from close by.
            Event::Lost { fallen: Men::NONE, .. }
            | Event::Attacked { .. }
            | Event::Bombarded { .. }
            | Event::Harried { .. }
            | Event::Disordered { .. }
            | Event::Recovered { .. }
            | Event::Posted { .. }
            | Event::BrokeOff { .. }
            | Event::Trapped { .. }
            | Event::Detained { .. }
            | Event::Surrendered { .. }
            | Event::Destroyed { .. }
            | Event::Burned { .. }
            | Event::Obstructed { .. }
            | Event::Mended { .. }
            | Event::Exited { .. } => watched,
            Event::Lost { .. } | Event::GunsWrecked { .. } | Event::GunsManned { .. } => close,
            Event::GunsLeft { hex, .. } => close && self.sees(hex),
            _ => false,
        };
        self.events.extend(told.then(|| event.clone()));
    }

    /// Each stretch of an enemy's march that is in sight.
    fn march(&mut self, unit: UnitId, path: &[Hex]) {
        let sets_out = self.is_watched(unit);
        let seen: Vec<(Hex, bool)> = (0..)
            .zip(path)
            .map(|(step, &hex)| (hex, if step == 0 { sets_out } else { self.sees(hex) }))
            .collect();
        let mut in_sight = false;

        for stretch in seen.chunk_by(|a, b| a.1 == b.1) {
            let (first, is_seen) = stretch[0];
            if is_seen {
                self.sight(unit, first, self.witness.truth.units[unit.index()].strength);
                let path: Vec<Hex> = stretch.iter().map(|&(hex, _)| hex).collect();
                self.moved.insert(unit, path.last().copied());
                self.events.extend((path.len() > 1).then_some(Event::Marched {
                    unit,
                    path,
                    forced: false,
                }));
            } else if in_sight {
                self.lose(unit);
            }
            in_sight = is_seen;
        }
    }

    /// A retreat, without the reasons that would tell who stood where. An enemy's is followed only
    /// as far as it stays in sight.
    fn retreat(&mut self, mut event: Event, own: bool, watched: bool) {
        let Event::Retreated { units, from, legs, barred, overriding, out_of_sight, .. } =
            &mut event
        else {
            return;
        };
        let plain =
            |barred: &Barred| matches!(barred.bar, Bar::Impassable | Bar::Closer | Bar::Visited);
        for step in &mut *barred {
            step.retain(plain);
        }
        if own || (watched && legs.is_empty()) {
            return self.events.push(event);
        }
        let seen = legs.iter().take_while(|leg| watched && self.sees(leg.hex)).count();
        *out_of_sight = seen < legs.len();
        legs.truncate(seen);
        barred.truncate(seen);
        for leg in &mut *legs {
            leg.overrides = false;
        }
        *overriding = false;

        if let Some(end) = legs.last() {
            self.moved.extend(units.iter().map(|&(unit, _)| (unit, Some(end.hex))));
            self.events.push(event);
        } else {
            let losses = units.iter().filter(|&&(_, men)| watched && men > Men::NONE);
            self.events.extend(losses.map(|&(unit, loss)| {
                // Only the prisoners can be counted.
                let (_, captured) = self.witness.scenario.rules.retreat.divide(loss);
                Event::Lost { unit, hex: *from, fallen: Men::NONE, captured }
            }));
        }
    }

    /// Tells how an enemy came into sight or passed out of it, where no event has.
    fn catch_up(&mut self, unit: UnitId, after: &Snapshot) {
        let Some(seen) = after.concealment[unit.index()].seen.0 else { return };
        let is_news =
            self.witness.view().sighting(unit) != Some(seen) && !self.moved.contains_key(&unit);
        if seen.in_sight() || (seen.sight == Sight::Lost && is_news) {
            self.sight(unit, seen.hex, seen.strength);
        }
        if seen.sight == Sight::Lost {
            self.lose(unit);
        }
    }

    fn sight(&mut self, unit: UnitId, hex: Hex, strength: crate::Strength) {
        if self.shown(unit) != Some(hex) {
            let [men, guns] = [strength.men.0, strength.guns].map(estimate);
            self.moved.insert(unit, Some(hex));
            self.events.push(Event::Sighted { unit, hex, men: Men(men), guns });
        }
    }

    fn lose(&mut self, unit: UnitId) {
        self.events.extend(self.shown(unit).map(|hex| Event::LostSight { unit, hex }));
        self.moved.insert(unit, None);
    }
}

impl Dispatch for event::Sighted {
    fn sentence(&self, scenario: &Scenario) -> String {
        let formation = &scenario[self.unit];
        let size = match formation.arm {
            Arm::Artillery if self.guns < 2 => "a few gunners".into(),
            Arm::Artillery => format!("about {} guns", self.guns),
            Arm::Train => "wagons".into(),
            arm => format!("about {} {arm}", self.men),
        };
        format!("{} is sighted at {}: {size}.", formation.name, scenario.locate(self.hex))
    }
}

impl Dispatch for event::LostSight {
    fn sentence(&self, scenario: &Scenario) -> String {
        format!("{} is no longer seen at {}.", scenario[self.unit].name, scenario.locate(self.hex))
    }
}

impl Dispatch for event::Beset {
    fn sentence(&self, scenario: &Scenario) -> String {
        format!("An enemy out of sight strikes at {}.", scenario.locate(self.hex))
    }
}
