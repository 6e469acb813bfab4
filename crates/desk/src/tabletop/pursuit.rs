//! The pursuit after a battle on the table.

use skedaddle_rules::{
    Arm, Event, Men, Order, Position, Scenario, Side, State, Status, Trap, UnitId, counted,
};

use super::Settlement;
use super::drill::{self, Drill};
use super::playout::{NEVER, Playout};
use super::settlement::Fate;
use crate::words::skedaddle_loss;
use skedaddle_files::{Problem, Problems, Report, Roster};

/// A pursuit to be settled.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Pursuit {
    /// The side that has to get away.
    pub withdrawing: Side,
    /// How its rearguard was trapped on the table. With none, the pursuit is played out.
    pub trap: Option<Trap>,
    /// Whether a trapped rearguard surrenders, and does not skedaddle.
    pub surrenders: bool,
    /// The faces that real dice showed.
    pub dice: Vec<u8>,
    /// Decides the dice that are not given.
    pub seed: u64,
}

impl Pursuit {
    /// One that is played out, with the seed's dice.
    pub fn new(withdrawing: Side, seed: u64) -> Self {
        Self { withdrawing, trap: None, surrenders: false, dice: Vec::new(), seed }
    }

    /// Works out what the withdrawal costs.
    pub fn settle(&self, roster: &Roster) -> Result<Settlement, Problems> {
        self.check(roster)?;
        let mut playout = Playout::new(self.scenario(roster), &self.dice, self.seed);
        let guard: Vec<UnitId> =
            playout.position().rearguards().into_iter().flat_map(|guard| guard.units).collect();
        let played = match (self.trap, guard.first()) {
            (Some(_), None) => return Err(roster.fault(
                "no unit is posted; put `yes` in the `rearguard` column of those that were trapped",
            )),
            (Some(_), Some(&unit)) => playout.give(&if self.surrenders {
                Order::Surrender(unit)
            } else {
                Order::Skedaddle(unit)
            }),
            (None, _) if Side::BOTH.iter().any(|&side| brigades(&roster.scenario, side) == 0) => {
                Ok(())
            }
            (None, _) => Drill {
                playout: &mut playout,
                surrenders: self.surrenders,
                stacking: roster.scenario.rules.stacking.brigades,
            }
            .play(),
        };
        played.map_err(|refusal| roster.fault(refusal))?;

        let end = self.aftermath(playout.position());
        let scenario = end.scenario();
        let mut settlement = Settlement::new(roster, &end, |id| Fate {
            word: match end[id].place.status {
                Status::OnMap => "pursued".into(),
                Status::Exited => "got away".into(),
                status => status.to_string(),
            },
            is_lost: false,
        });
        settlement.roster.other_fates =
            &["pursued", "got away", "skedaddled", "surrendered", "destroyed"];
        let guns_taken = |id: UnitId| scenario[id].guns.saturating_sub(end[id].strength.guns);
        for id in scenario.units() {
            let json = &mut settlement.json["units"][id.index()];
            json["castings_captured"] = castings_captured(&end, id).into();
            json["guns_taken"] = guns_taken(id).into();
        }
        let (outcome, verdict) = self.outcome(&playout, &guard);
        let guns: u32 = scenario.units().map(guns_taken).sum();
        settlement.json["outcome"] = outcome.into();
        settlement.json["guns_taken"] = guns.into();
        let spare = guns - scenario.units().map(|id| guns_gained(&end, id)).sum::<u32>();
        let captor = scenario.army(self.withdrawing.enemy()).find(|&id| end[id].men() > Men::NONE);
        captor.inspect(|&captor| settlement.roster.park_guns(captor, spare));
        tell(&mut settlement.report, verdict, &playout.events, &end, guns);
        Ok(settlement.close(roster, &playout)?)
    }

    fn check(&self, roster: &Roster) -> Result<(), Problems> {
        let (scenario, side) = (&roster.scenario, self.withdrawing);
        let brigades = |side| brigades(scenario, side);
        let is_missing = |side| brigades(side) == 0 && !roster.is_refitting(side);
        let has_sides = roster.has_sides() || scenario.army(Side::Confederate).next().is_some();
        let hint = if has_sides { "" } else { "; with no `side` column, all are Union" };
        if is_missing(side) {
            return Err(roster.fault(format!("it has no {side} men to withdraw{hint}")));
        } else if self.trap.is_none() && is_missing(side.enemy()) {
            return Err(roster.fault(format!(
                "it has no {} men to pursue{hint}. List them, or say --pinned or --road-blocked",
                side.enemy()
            )));
        } else if self.trap.is_none() && brigades(side).max(brigades(side.enemy())) > u8::MAX.into()
        {
            return Err(roster.fault(format!(
                "a pursuit is played out with at most {} brigades a side",
                u8::MAX
            )));
        }
        let faults = scenario
            .formations
            .iter()
            .zip(&roster.listings)
            .filter(|(unit, _)| unit.rearguard)
            .filter_map(|(unit, listing)| {
                let cause = if unit.side != side {
                    format!("only the withdrawing side, the {side}, posts a rearguard")
                } else if unit.arm == Arm::Train || unit.state == State::Routed {
                    "a routed unit or a train cannot be posted".into()
                } else {
                    return None;
                };
                Some(roster.problem_with(listing, cause))
            });
        let faults: Vec<Problem> = faults.take(Problem::MOST).collect();
        if faults.is_empty() { Ok(()) } else { Err(Problems(faults)) }
    }

    fn scenario(&self, roster: &Roster) -> Scenario {
        let mut scenario = roster.scenario.clone();
        scenario.withdrawing = self.withdrawing;
        scenario.calendar.first = self.withdrawing;
        scenario.calendar.turns = drill::TURNS;
        // A trap that the table has settled needs only the rearguard, on ground with no way out.
        if self.trap.is_some() {
            scenario
                .formations
                .iter_mut()
                .filter(|unit| !unit.rearguard)
                .for_each(|unit| unit.arrives = NEVER);
        } else {
            scenario.map = drill::ground(self.withdrawing).into();
            scenario
                .formations
                .iter_mut()
                .for_each(|unit| unit.hex = drill::start(unit.side == self.withdrawing));
        }
        scenario
    }

    /// Whoever is still withdrawing gets away. The pursuer keeps the field, and so all his guns
    /// and as many of the enemy's as he can serve: with spare gunners first, and then infantry.
    fn aftermath(&self, last: &Position) -> Position {
        let scenario = last.scenario();
        let hour = if last.clock().over { scenario.calendar.hours() } else { 0 };
        let mut snapshot = last.snapshot().clone();
        for (unit, formation) in snapshot.units.iter_mut().zip(&scenario.formations) {
            unit.condition.crowded = false;
            if formation.side != self.withdrawing || formation.men == Men::NONE {
                unit.strength.guns = formation.guns;
            }
            if unit.in_play() && formation.side == self.withdrawing {
                unit.place.status = Status::Exited;
                unit.place.left_at = Some(hour);
            } else if unit.in_play() {
                unit.place.status = Status::OnMap;
            }
        }
        let mut taken: u32 = scenario
            .army(self.withdrawing)
            .map(|id| scenario[id].guns.saturating_sub(snapshot.units[id.index()].strength.guns))
            .sum();
        for arm in [Arm::Artillery, Arm::Infantry] {
            for id in scenario.army(self.withdrawing.enemy()).filter(|&id| scenario[id].arm == arm)
            {
                let unit = &mut snapshot.units[id.index()];
                let crews = scenario.rules.guns_wanted(arm, unit.men(), unit.strength.guns);
                let served = if unit.state() == State::Routed { 0 } else { crews.min(taken) };
                unit.strength.guns += served;
                taken -= served;
            }
        }
        Position::new(scenario.clone(), snapshot)
    }

    /// What became of the rearguard, as a word and as a sentence.
    fn outcome(&self, playout: &Playout, guard: &[UnitId]) -> (&'static str, String) {
        let position = playout.position();
        let trapped = playout.events.iter().find_map(|event| match event {
            Event::Trapped { trap, .. } => Some(*trap),
            _ => None,
        });
        let (word, fate) = match self.trap.or(trapped) {
            _ if brigades(position.scenario(), self.withdrawing) == 0 => {
                return (
                    "none",
                    format!(
                        "The whole {} army is refitting, so there is no pursuit.",
                        self.withdrawing
                    ),
                );
            }
            _ if guard.is_empty() => {
                return (
                    "none",
                    format!("The {} army withdraws with no rearguard.", self.withdrawing),
                );
            }
            Some(trap @ Trap::Pinned) => ("pinned", format!("is {trap}, and must give up")),
            Some(trap @ Trap::CutOff) => ("cut-off", format!("is {trap}, and must give up")),
            None if guard.iter().any(|&id| position[id].posted()) => {
                ("holds", "holds, and then breaks off".into())
            }
            None => ("driven", "is driven from its post".into()),
        };
        (word, format!("The rearguard of {} {fate}.", position.scenario().names(guard)))
    }
}

fn brigades(scenario: &Scenario, side: Side) -> u32 {
    let army = scenario.army(side).filter(|&id| scenario[id].men > Men::NONE);
    army.map(|id| u32::from(scenario[id].brigades)).sum()
}

fn guns_gained(end: &Position, id: UnitId) -> u32 {
    end[id].strength.guns.saturating_sub(end.scenario()[id].guns)
}

/// When a unit is taken whole, a part of a casting goes with it.
fn castings_captured(end: &Position, id: UnitId) -> u32 {
    let (scenario, strength) = (end.scenario(), end[id].strength);
    match strength.men {
        Men::NONE => strength.captured.0.div_ceil(scenario.rules.rearguard.casting.0.max(1)),
        _ => scenario.rules.castings(strength.captured),
    }
}

fn tell(report: &mut Report, verdict: String, events: &[Event], end: &Position, guns: u32) {
    let scenario = end.scenario();
    report.heading("The pursuit".into());
    report.paragraph(verdict);
    report.list(false, events.iter().flat_map(|event| dispatches(event, scenario)).collect());

    for side in [scenario.withdrawing, scenario.withdrawing.enemy()] {
        report.section(
            &format!("{side} losses"),
            scenario.army(side).filter_map(|id| losses(end, id)).collect(),
        );
    }
    let army = scenario.army(scenario.withdrawing);
    let (saved, captured): (Men, Men) = (
        army.clone().map(|id| end[id].men()).sum(),
        army.map(|id| end[id].strength.captured).sum(),
    );
    report.heading("In all".into());
    report.paragraph(format!(
        "{} get away. The pursuer takes {} and {}. A casting is {}.",
        saved.counted(),
        counted(captured.0, "prisoner"),
        counted(guns, "gun"),
        scenario.rules.rearguard.casting.counted()
    ));
    let gained = |id| guns_gained(end, id);
    let served = scenario.units().filter(|&id| gained(id) > 0).map(|id| {
        let crews = match end.gun_morale(id).filter(|_| scenario[id].arm == Arm::Infantry) {
            Some(grade) => format!("infantry, as {grade}"),
            None => "spare crews".into(),
        };
        format!("{}: {}, served by {crews}.", scenario[id].name, counted(gained(id), "gun"))
    });
    let spare = guns - scenario.units().map(gained).sum::<u32>();
    let spare =
        (spare > 0).then(|| format!("With nobody to serve them yet: {}.", counted(spare, "gun")));
    report.section("The captured guns", served.chain(spare).collect());
}

/// The road's hexes would mean nothing to a reader, so no line names one.
fn dispatches(event: &Event, scenario: &Scenario) -> Vec<String> {
    let own = |unit: UnitId, what: &str| {
        vec![scenario.agree(unit, format!("{} {what}.", scenario[unit].name))]
    };
    match *event {
        Event::Attacked { .. } | Event::Harried { .. } => vec![event.dispatch(scenario)],
        Event::Skedaddled { ref units, die } => {
            let taken = units.iter().map(|&(unit, men)| skedaddle_loss(scenario, unit, men, die));
            std::iter::once(event.dispatch(scenario)).chain(taken).collect()
        }
        Event::Marched { unit, forced: true, ref path }
            if path.first() == Some(&drill::start(false)) =>
        {
            own(unit, "rides round the screen, for the road behind it")
        }
        Event::Surrendered { unit, .. } => own(unit, "surrenders"),
        Event::Destroyed { unit, .. } => own(unit, "is lost"),
        _ => Vec::new(),
    }
}

fn losses(end: &Position, id: UnitId) -> Option<String> {
    let scenario = end.scenario();
    let (formation, unit) = (&scenario[id], &end[id]);
    let strength = unit.strength;
    let mut parts = Vec::new();
    if strength.captured > Men::NONE {
        parts.push(format!(
            "{} captured ({})",
            strength.captured.counted(),
            counted(castings_captured(end, id), "casting")
        ));
    }
    parts.extend(
        (strength.fallen > Men::NONE).then(|| format!("{} killed and wounded", strength.fallen)),
    );
    parts.extend(
        (strength.guns < formation.guns)
            .then(|| format!("{} taken", counted(formation.guns - strength.guns, "gun"))),
    );
    let left = match (unit.men(), unit.state()) {
        (Men::NONE, _) => "Nobody is left".into(),
        (men, state) => {
            let state = if state == State::Good { String::new() } else { format!(", {state}") };
            format!(
                "Left: {} ({}){state}",
                men.counted(),
                counted(scenario.rules.castings_left(men), "casting")
            )
        }
    };
    (!parts.is_empty()).then(|| format!("{}: {}. {left}.", formation.name, parts.join(", ")))
}
