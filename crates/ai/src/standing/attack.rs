//! An attack under standing orders: who comes up for it, and whether it goes in.

use std::cmp::Reverse;

use skedaddle_rules::{Arm, Cue, Hex, Odds, Order, Position, Progress, Refusal, Target, Task};
use skedaddle_rules::{UnitId, ratio};

use super::step::{locate, marches, passes};
use super::{Given, Setback, StandingOrders, Unit, approach};

/// At this shift or worse, nobody attacks unless he has just been told to with all his friends.
const HOPELESS: i8 = -2;

impl Unit {
    /// What it is about to attack, or to weigh the odds against.
    pub(super) fn target(&self) -> Option<Target> {
        match self.tasks.first().filter(|_| !self.is_stopped)? {
            &Task::Attack(target) | &Task::If { cue: Cue::Odds(target, _), .. } => Some(target),
            _ => None,
        }
    }
}

impl StandingOrders {
    /// Brings up the next of those who are to attack a target, or else has them all attack.
    pub(super) fn attack(&mut self, view: &Position, target: Target) -> Option<Order> {
        let mut party: Vec<usize> = (0..self.units.len()).collect();
        party.retain(|&place| self.units[place].target() == Some(target));
        let hex = locate(view, target)
            .map_err(|cause| party.iter().for_each(|&place| self.give_up(place, &cause)))
            .ok()?;
        let side = view.clock().side;
        if let Some(&place) = party.first().filter(|_| view.holder(hex) == Some(side)) {
            // Friends have got there with no fight.
            if self.units[place].tasks.len() > 1 || !self.units[place].is_new {
                self.tick_off(place);
                return None;
            }
        }
        if let Some(cause) = self.cause_to_wait(view, target, &party, hex) {
            self.hold_back(&party, &cause);
            return None;
        }
        // They march on a place that is out of sight, or that they are to take, and see who is there.
        let takes =
            |&place: &usize| Task::goal(&self.units[place].tasks).is_some_and(|to| to == [hex]);
        let is_unseen = !view.enemy_held(side, hex)
            && (party.iter().any(takes) || (view.viewer().is_some() && !view.sight_of(side)(hex)));
        if let Some(order) = self.close_up(view, &party, hex, is_unseen) {
            return Some(order);
        }
        let supports = |place: &usize| match self.units[*place].tasks.first() {
            Some(&Task::Support(friend)) => party.iter().any(|&own| self.units[own].id == friend),
            _ => false,
        };
        let (guns, helpers): (Vec<usize>, Vec<usize>) = (0..self.units.len())
            .filter(supports)
            .partition(|&place| view.scenario()[self.units[place].id].arm == Arm::Artillery);
        let ids = |places: &[usize]| places.iter().map(|&place| self.units[place].id).collect();
        let (named, helping): (Vec<UnitId>, Vec<UnitId>) = (ids(&party), ids(&helpers));
        if let Some((odds, ready)) = prospect(view, &named, &helping, hex)
            && self.weigh(view, target, &party, &odds, &ready)
        {
            return None;
        }
        party.retain(|&place| {
            let unit = self.units[place].id;
            let able = if is_unseen {
                Err(Refusal::NotAdjacent(hex))
            } else {
                can_join(view, unit, hex).map(drop)
            };
            able.map_err(|refusal| self.leave_out(view, place, refusal)).is_ok()
        });
        if party.is_empty() {
            return None;
        }
        for place in party.iter().chain(&helpers).copied() {
            let Unit { id: unit, has_approached, .. } = &mut self.units[place];
            if !std::mem::replace(has_approached, true)
                && let Ok(Some(to)) = can_join(view, *unit, hex)
            {
                return Some(Order::March { unit: *unit, to, forced: false });
            }
        }
        let shots = guns.iter().map(|&place| Order::Bombard { unit: self.units[place].id, hex });
        shots
            .into_iter()
            .find(|shot| view.check(shot).is_ok())
            .or_else(|| self.go_in(view, party, &helping, hex))
    }

    /// Its target is gone, so it does whatever it was to do if the odds were too poor.
    fn give_up(&mut self, place: usize, cause: &str) {
        match self.units[place].tasks.first().cloned() {
            Some(Task::If { otherwise, .. }) if !otherwise.is_empty() => {
                self.setbacks.push((
                    self.units[place].id,
                    Setback::Differs,
                    format!("no attack, since {cause}"),
                ));
                self.replace(place, otherwise);
            }
            _ => self.lapse(place, cause.into()),
        }
    }

    fn go_in(
        &mut self,
        view: &Position,
        mut party: Vec<usize>,
        helpers: &[UnitId],
        hex: Hex,
    ) -> Option<Order> {
        party.retain(|&place| {
            let able = view.may_attack(self.units[place].id, hex);
            able.map_err(|refusal| self.leave_out(view, place, refusal)).is_ok()
        });
        let mut units: Vec<UnitId> = party.iter().map(|&place| self.units[place].id).collect();
        let leads = |id: UnitId| view.scenario()[id].arm.leads_attacks();
        if self.given == Given::ByName {
            units.sort_by_key(|&id| !leads(id));
        } else {
            units.sort_by_key(|&id| Reverse((leads(id), view[id].men())));
        }
        units.first()?;
        let is_ready = |&&id: &&UnitId| view[id].on_map() && view.may_attack(id, hex).is_ok();
        units.extend(helpers.iter().filter(is_ready));
        let order = Order::Attack { units, hex };
        let verdict = view.check(&order);
        for place in party {
            match verdict {
                Ok(()) => {
                    self.attackers.push((place, self.units[place].tasks.clone()));
                    self.tick_off(place);
                }
                Err(refusal) => self.leave_out(view, place, refusal),
            }
        }
        verdict.ok().map(|()| order)
    }

    /// The next march of one who is too far off to attack in this half.
    fn close_up(
        &mut self,
        view: &Position,
        party: &[usize],
        hex: Hex,
        is_unseen: bool,
    ) -> Option<Order> {
        // Those who can get there have the first choice of hexes.
        let can_come = |unit: &Unit| {
            !unit.has_approached && matches!(can_join(view, unit.id, hex), Ok(Some(_)))
        };
        let is_kept = party.iter().any(|&place| can_come(&self.units[place]));
        party.iter().find_map(|&place| {
            let unit = self.units[place].id;
            let is_far = is_unseen || can_join(view, unit, hex) == Err(Refusal::NotAdjacent(hex));
            let is_free = view[unit].on_map() && is_far && !self.units[place].has_approached;
            let to =
                self.routes.next_halt(view, unit, hex, false).filter(|_| is_free && !is_kept)?;
            // With its target out of sight it may yet get there, and then has still to march up.
            self.units[place].has_approached = !is_unseen;
            let order = Order::March { unit, to, forced: false };
            (self.last_order.as_ref() != Some(&order)).then_some(order)
        })
    }

    /// Settles any condition on the odds, and holds back a hopeless attack. It says whether it
    /// has done either.
    fn weigh(
        &mut self,
        view: &Position,
        target: Target,
        party: &[usize],
        odds: &Odds,
        ready: &[UnitId],
    ) -> bool {
        let told = ratio(odds.attack, odds.defence);
        let party: Vec<usize> =
            party.iter().copied().filter(|&place| ready.contains(&self.units[place].id)).collect();
        let mut has_settled = false;
        for &place in &party {
            let Some(Task::If { cue: Cue::Odds(_, least), then, otherwise }) =
                self.units[place].tasks.first().cloned()
            else {
                continue;
            };
            let is_met = odds.unescorted
                || i64::from(odds.attack.0) * 1000
                    >= i64::from(odds.defence.0) * least.thousandths();
            let news = format!("no attack, since the odds are only {told}");
            self.setbacks.extend((!is_met).then_some((
                self.units[place].id,
                Setback::Differs,
                news,
            )));
            self.units[place].has_weighed = is_met;
            self.replace(place, if is_met { then } else { otherwise });
            has_settled = true;
        }
        let is_whole = self.given != Given::Earlier
            && !self.is_short_handed
            && self.units.iter().all(|unit| !unit.is_for(target) || ready.contains(&unit.id));
        let is_meant = is_whole || party.iter().all(|&place| self.units[place].has_weighed);
        let is_hopeless = !odds.unescorted && (odds.token || odds.shift <= HOPELESS);
        if !has_settled && is_hopeless && !is_meant {
            let who = view.scenario().names(ready);
            self.hold_back(&party, &format!("the odds for {who} alone are only {told}"));
        }
        has_settled || (is_hopeless && !is_meant)
    }

    fn hold_back(&mut self, party: &[usize], cause: &str) {
        for &place in party {
            self.units[place].is_stopped = true;
            self.setbacks.push((self.units[place].id, Setback::Waits, cause.into()));
        }
    }

    /// A leader is late, or somebody is within a march who was told to march up and attack with
    /// them. Without him they would go in piecemeal.
    fn cause_to_wait(
        &self,
        view: &Position,
        target: Target,
        party: &[usize],
        hex: Hex,
    ) -> Option<String> {
        let name = |unit: &Unit| &view.scenario()[unit.id].name;
        let late = party.iter().map(|&place| &self.units[place]).find(|unit| view.is_late(unit.id));
        let is_coming = |unit: &&Unit| {
            let row = &view[unit.id];
            marches(&unit.tasks)
                && unit.is_for(target)
                && row.on_map()
                && row.activity.progress != Progress::Fresh
                && view.distance(row.hex(), hex) <= view.rules().march.infantry.into()
        };
        let coming = self.units.iter().find(is_coming);
        late.map(|unit| format!("the order for {} to attack comes a turn late", name(unit)))
            .or(coming.map(|unit| format!("{} is still coming up for the attack", name(unit))))
    }

    /// One who cannot attack now keeps his order if he is on his way, or if it was meant for later.
    fn leave_out(&mut self, view: &Position, place: usize, refusal: Refusal) {
        let unit = &mut self.units[place];
        match refusal {
            Refusal::NotAdjacent(hex) => {
                let cause =
                    format!("it cannot come beside {} in this half", view.scenario().locate(hex));
                self.hold_back(&[place], &cause);
            }
            Refusal::NotOnMap(_) if passes(refusal) => unit.is_stopped = true,
            _ if passes(refusal) && !unit.is_new => unit.is_stopped = true,
            _ => {
                self.is_short_handed = true;
                self.lapse(place, refusal.to_string());
            }
        }
    }
}

impl Unit {
    fn is_for(&self, target: Target) -> bool {
        Task::any(&self.tasks, &|task| *task == Task::Attack(target))
    }
}

/// Whether a unit could attack in this half, and from where if it has to march up first.
fn can_join(view: &Position, unit: UnitId, hex: Hex) -> Result<Option<Hex>, Refusal> {
    if !view[unit].on_map() {
        return Err(Refusal::NotOnMap(view[unit].place.status));
    }
    match view.may_attack(unit, hex) {
        Err(far @ Refusal::NotAdjacent(_)) => approach(view, unit, hex).map(Some).ok_or(far),
        able => able.map(|()| None),
    }
}

/// The odds once all who can have marched up, and who those are.
fn prospect(
    view: &Position,
    party: &[UnitId],
    helpers: &[UnitId],
    hex: Hex,
) -> Option<(Odds, Vec<UnitId>)> {
    let mut supposed = std::borrow::Cow::Borrowed(view);
    let mut ready = Vec::new();
    for &unit in party.iter().chain(helpers) {
        let Ok(march) = can_join(&supposed, unit, hex) else { continue };
        if let Some(to) = march {
            supposed = std::borrow::Cow::Owned(supposed.supposing_march(unit, to));
        }
        ready.push(unit);
    }
    ready.first().filter(|first| party.contains(first))?;
    Some((supposed.odds(&ready, hex), ready))
}
