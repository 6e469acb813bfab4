//! An attack or a bombardment together with all that came of it, told as one thing.

use skedaddle_files::Entry;
use skedaddle_rules::{CombatResult, Event, Hex, Men, Scenario, Side, UnitId};

/// One fight.
#[derive(Debug, Clone, PartialEq)]
pub struct Fight {
    /// The blow, and then what followed.
    pub events: Vec<Event>,
}

impl Fight {
    /// The fight that an event opens, if it is a blow.
    pub fn begun_by(event: &Event) -> Option<Self> {
        matches!(event, Event::Attacked { .. } | Event::Bombarded { .. } | Event::Harried { .. })
            .then(|| Self { events: vec![event.clone()] })
    }

    /// Those in some entries.
    pub fn all(entries: &[Entry]) -> Vec<Self> {
        let (mut fights, mut is_open) = (Vec::<Self>::new(), false);
        for entry in entries {
            for event in &entry.events {
                if !(is_open && fights.last_mut().is_some_and(|fight| fight.take(event, entry))) {
                    is_open = Self::begun_by(event).map(|fight| fights.push(fight)).is_some();
                }
            }
        }
        fights
    }

    /// Takes in the next event if that is part of it. An `entry` of its own is only if it answers
    /// a decision that the fight opened, or is the winner's advance.
    pub fn take(&mut self, event: &Event, entry: &Entry) -> bool {
        use Event as E;
        let is_trapped = self.events.iter().any(|event| matches!(event, E::Trapped { .. }));
        let goes_on = entry.events.contains(&self.events[0])
            || match entry.events[0] {
                E::Retreated { .. }
                | E::Deployed { .. }
                | E::Advanced { .. }
                | E::Diverted { .. } => !entry.umpire,
                E::Skedaddled { .. } | E::Surrendered { .. } => is_trapped,
                _ => false,
            };
        let follows = match event {
            E::Lost { .. } | E::GunsLeft { .. } | E::Destroyed { .. } => true,
            _ if matches!(self.events[0], E::Harried { .. }) => false,
            _ => matches!(
                event,
                E::Disordered { .. }
                    | E::Retreated { .. }
                    | E::Surrendered { .. }
                    | E::Trapped { .. }
                    | E::Skedaddled { .. }
                    | E::Detained { .. }
                    | E::GunsWrecked { .. }
                    | E::Deployed { .. }
                    | E::Crowded { .. }
                    | E::Advanced { .. }
                    | E::Diverted { .. }
                    | E::Unqueued { .. }
                    | E::BrokeOff { .. }
                    | E::Exited { .. }
                    | E::Sighted { .. }
                    | E::LostSight { .. }
            ),
        };
        self.events.extend((goes_on && follows).then(|| event.clone()));
        goes_on && follows
    }

    /// Who struck the blow.
    pub(crate) fn strikers(&self) -> Vec<UnitId> {
        match self.events[0] {
            Event::Attacked { ref units, .. } => units.clone(),
            Event::Harried { by, .. } => vec![by],
            ref other => other.units(),
        }
    }

    /// Whether it is only some stragglers gathered, or fire that did no harm.
    pub fn is_slight(&self) -> bool {
        matches!(self.events[..], [Event::Harried { .. }, ..] | [Event::Bombarded { .. }])
    }

    /// Where it fell.
    pub fn hex(&self) -> Option<Hex> {
        self.events.iter().find_map(|event| match *event {
            Event::Attacked { hex, .. }
            | Event::Bombarded { hex, .. }
            | Event::Lost { hex, .. } => Some(hex),
            _ => None,
        })
    }

    /// The side that had the better of it.
    pub fn winner(&self, scenario: &Scenario) -> Side {
        let side = scenario[self.strikers()[0]].side;
        match self.events[0] {
            Event::Attacked {
                result: CombatResult::BloodyRepulse | CombatResult::Repulse | CombatResult::Disorder,
                ..
            } => side.enemy(),
            _ => side,
        }
    }

    /// What those who struck lost, and what the others did.
    fn cost(&self, scenario: &Scenario) -> [Men; 2] {
        let side = scenario[self.strikers()[0]].side;
        [side, side.enemy()].map(|side| {
            let all = self.events.iter().flat_map(Event::losses);
            all.filter(|&(unit, _)| scenario[unit].side == side).map(|(_, men)| men).sum()
        })
    }

    /// In a word for the map, and then in a few.
    fn outcome(&self) -> [&'static str; 2] {
        let has = |wanted: fn(&Event) -> bool| self.events.iter().any(wanted);
        match self.events[0] {
            _ if has(|event| matches!(event, Event::Skedaddled { .. })) => {
                ["Scattered", "scattered"]
            }
            _ if has(|event| matches!(event, Event::Surrendered { .. }))
                && !has(|event| matches!(event, Event::Retreated { .. })) =>
            {
                ["Taken", "taken"]
            }
            Event::Attacked { result: CombatResult::Rout, .. } => ["Routed", "routed"],
            Event::Attacked { result: CombatResult::Retreat, .. } => ["Driven back", "driven back"],
            Event::Attacked { result: CombatResult::Disorder, .. } => ["Held", "held, in disorder"],
            Event::Attacked { .. } => ["Held", "held"],
            _ => ["Shelled", "shelled"],
        }
    }

    /// All of it in one line.
    pub fn headline(&self, scenario: &Scenario) -> String {
        let [own, other] = self.cost(scenario);
        let first = self.events[0].dispatch(scenario);
        match &self.events[0] {
            Event::Attacked { units, defenders, .. } => {
                let others = if units.len() > 1 {
                    format!(" and {} more", units.len() - 1)
                } else {
                    String::new()
                };
                let (leader, defenders) = (&scenario[units[0]].name, scenario.names(defenders));
                format!(
                    "{defenders}, attacked by {leader}{others}: {}. Lost {other}, and the attacker {own}.",
                    self.outcome()[1]
                )
            }
            _ if other == Men::NONE => first,
            _ => format!("{}: {} lost.", first.trim_end_matches('.'), other.counted()),
        }
    }

    /// And in a word or two, for the map.
    pub fn result(&self, scenario: &Scenario) -> String {
        let [words, _] = self.outcome();
        match self.cost(scenario) {
            [_, Men::NONE] => words.into(),
            [_, lost] => format!("{words} \u{2212}{lost}"),
        }
    }
}
