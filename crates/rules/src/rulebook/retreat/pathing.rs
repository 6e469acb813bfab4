//! Retreat pathing: the hard rules, the priorities, the override and the default route.

use std::cell::Cell;

use arrayvec::ArrayVec;

use super::priority::Danger;
use crate::rulebook::require;
use crate::{
    Arm, Bar, Barred, Detail, Event, Fate, Footing, Hex, Leg, Link, Men, Position, Priority,
    Refusal,
};
use crate::{RetreatKind, Route, Scenario, Side, UnitId};

/// One stack's retreat from one attacker, in a frozen position.
#[derive(Clone, Copy)]
pub struct Retreat<'a> {
    position: &'a Position,
    side: Side,
    from: Hex,
    attacker: Hex,
    kind: RetreatKind,
    shortest: u8,
    longest: u8,
    first_stage: u8,
}

impl Scenario {
    /// The men in one step of loss for these units: a gun's crew if all are artillery.
    pub fn loss_step(&self, units: &[UnitId]) -> Men {
        let all_guns = units.iter().all(|&unit| self[unit].arm == Arm::Artillery);
        if all_guns { self.rules.guns.crew } else { self.rules.retreat.loss_step }
    }
}

impl Position {
    /// The retreat of the stack in `from`, were it driven from the hex `attacker`.
    pub fn retreat(
        &self,
        from: Hex,
        attacker: Hex,
        kind: RetreatKind,
    ) -> Result<Retreat<'_>, Refusal> {
        self.has_hex(from)?;
        self.has_hex(attacker)?;
        let side = self.holder(from).ok_or(Refusal::NobodyThere(from))?;
        require(self.holder(attacker) != Some(side), Refusal::DrivenByFriends)?;
        let (shortest, longest) = kind.lengths(self.rules());
        let first_stage = kind.first_stage(self.rules());
        Ok(Retreat { position: self, side, from, attacker, kind, shortest, longest, first_stage })
    }
}

impl Retreat<'_> {
    /// What becomes of each unit, with its default route. `toward` stands in for the ways out.
    pub fn fates(&self, toward: Option<Hex>) -> Vec<(UnitId, Fate)> {
        // The default route is the cheapest, so a unit that it destroys is destroyed by all.
        let plain = self.default_route(false, toward);
        let mut desperate = None;
        let mut fate = |unit| {
            let Some(route) = plain.clone() else { return Fate::Surrenders };
            if self.survives(unit, &route) {
                return Fate::Retreats { route, overriding: false };
            }
            let route = desperate.get_or_insert_with(|| self.default_route(true, toward)).clone();
            let saving = route.filter(|route| self.survives(unit, route));
            saving.map_or(Fate::Destroyed, |route| Fate::Retreats { route, overriding: true })
        };
        self.position.stack(self.from).iter().map(|&unit| (unit, fate(unit))).collect()
    }

    /// Every legal route that a unit survives, in the order of the default's tie-breaks.
    pub fn routes(&self, unit: UnitId, overriding: bool, toward: Option<Hex>) -> Vec<Route> {
        let mut routes = Vec::new();
        self.explore(&mut Route::default(), overriding, &|_| true, &mut |route| {
            routes.extend(self.survives(unit, route).then(|| route.clone()));
        });
        routes.sort_by_cached_key(|route| self.rank(route, toward));
        routes
    }

    /// The men that a route costs a unit. Artillery pays each step with a gun's crew.
    pub fn loss(&self, unit: UnitId, route: &Route) -> Men {
        self.loss_step(unit).times(route.loss_steps())
    }

    /// The men that one step of loss costs a unit.
    pub fn loss_step(&self, unit: UnitId) -> Men {
        self.position.scenario().loss_step(&[unit])
    }

    /// Whether a route leaves a unit any men.
    pub fn survives(&self, unit: UnitId, route: &Route) -> bool {
        self.loss(unit, route) < self.position[unit].men()
    }

    /// Where a route leaves the stack.
    pub fn end(&self, route: &Route) -> Hex {
        route.0.last().map_or(self.from, |leg| leg.hex)
    }

    /// The route through these hexes, or the step and the rule that forbid it to this unit.
    pub fn check(&self, unit: UnitId, hexes: &[Hex], overriding: bool) -> Result<Route, Refusal> {
        let route = self.follow(hexes, overriding)?;
        require(self.survives(unit, &route), Refusal::RouteDestroys)?;
        Ok(route)
    }

    /// The neighbours that could not follow these hexes without the override, and why.
    pub fn barred(&self, hexes: &[Hex]) -> Vec<Barred> {
        let mut route = Route::default();
        for &hex in hexes.iter().take(usize::from(self.longest) - 1) {
            route.0.extend(self.offers(&route).into_iter().find(|leg| leg.hex == hex));
        }
        let near = self
            .position
            .map()
            .neighbours(self.end(&route))
            .filter(|&hex| self.position.map().contains(hex));
        let offers = self.offers(&route);
        let bar = |hex| self.step(&route, &offers, hex, false).err();
        near.filter_map(|hex| Some(Barred { hex, bar: bar(hex)? })).collect()
    }

    /// The event in which these units take a route.
    pub fn event(
        &self,
        units: &[UnitId],
        route: &Route,
        overriding: bool,
        detail: Detail,
    ) -> Event {
        let hexes: Vec<Hex> = route.hexes().filter(|_| detail == Detail::Full).collect();
        Event::Retreated {
            units: units
                .iter()
                .map(|&id| (id, self.loss(id, route).min(self.position[id].men())))
                .collect(),
            from: self.from,
            attacker: self.attacker,
            kind: self.kind,
            legs: route.legs().to_vec(),
            barred: (0..hexes.len()).map(|taken| self.barred(&hexes[..taken])).collect(),
            overriding,
            out_of_sight: false,
        }
    }

    pub(super) fn follow(&self, hexes: &[Hex], overriding: bool) -> Result<Route, Refusal> {
        require(hexes.len() <= self.longest.into(), Refusal::RouteTooLong(self.longest))?;
        let mut route = Route::default();
        for (step, &hex) in (1..).zip(hexes) {
            require(!self.is_exit(self.end(&route)), Refusal::PastExit(self.end(&route)))?;
            let leg = self.step(&route, &self.offers(&route), hex, overriding);
            route.0.push(leg.map_err(|bar| Refusal::BadStep { step, hex, bar })?);
        }
        self.may_stop(&route, || self.offers(&route))?;
        Ok(route)
    }

    fn step(&self, route: &Route, offers: &[Leg], hex: Hex, overriding: bool) -> Result<Leg, Bar> {
        let end = self.end(route);
        let unlinked =
            if self.position.distance(end, hex) == 1 { Bar::Impassable } else { Bar::NotAdjacent };
        self.hard_rules(route)(self.position.map().link(end, hex).ok_or(unlinked)?)?;
        let &leg = offers.iter().find(|leg| leg.hex == hex).ok_or(Bar::DeadEnd)?;
        match offers.iter().find(|best| !best.overrides) {
            Some(best) if leg.overrides && !self.may_override(route, overriding) => {
                Err(Bar::Outranked { priority: leg.priority, by: best.hex, best: best.priority })
            }
            _ => Ok(leg),
        }
    }

    pub(super) fn default_route(&self, overriding: bool, toward: Option<Hex>) -> Option<Route> {
        let (mut best, least) = (None, Cell::new(None));
        // At best, the rest of a route costs nothing and goes straight for a way out.
        let hopeful = |route: &Route| {
            let (loss, _, distance, hexes) = self.rank(route, toward);
            let gain = u32::from(self.longest) - hexes as u32;
            least
                .get()
                .is_none_or(|least| (loss, false, distance.saturating_sub(gain), hexes) < least)
        };
        self.explore(&mut Route::default(), overriding, &hopeful, &mut |route| {
            let rank = self.rank(route, toward);
            if least.get().is_none_or(|least| rank < least) {
                least.set(Some(rank));
                best = Some(route.clone());
            }
        });
        best
    }

    /// Least loss, an unthreatened end, nearest a way out, fewest hexes. Routes are found
    /// lowest hex numbers first, which settles the rest.
    #[inline]
    fn rank(&self, route: &Route, toward: Option<Hex>) -> (u32, bool, u32, usize) {
        let end = self.end(route);
        let distance = match toward {
            Some(hex) => self.position.distance(hex, end),
            None => self.position.scenario().steps_to_way_out(self.side, end),
        };
        (route.loss_steps(), self.position.threatened(self.side, end), distance, route.0.len())
    }

    /// Visits the legal routes that begin with `route`. It goes on only from those that are `hopeful`.
    fn explore(
        &self,
        route: &mut Route,
        overriding: bool,
        hopeful: &impl Fn(&Route) -> bool,
        visit: &mut impl FnMut(&Route),
    ) {
        if !hopeful(route) {
            return;
        }
        let leaves = self.is_exit(self.end(route));
        let offers = if leaves { ArrayVec::new() } else { self.offers(route) };
        if self.may_stop(route, || &offers).is_ok() {
            visit(route);
        }
        let may_override = self.may_override(route, overriding);
        for leg in offers.into_iter().filter(|leg| may_override || !leg.overrides) {
            route.0.push(leg);
            self.explore(route, overriding, hopeful, visit);
            route.0.pop();
        }
    }

    fn may_override(&self, route: &Route, overriding: bool) -> bool {
        overriding && route.overrides() < self.position.rules().retreat.overrides.into()
    }

    fn may_stop<O: AsRef<[Leg]>>(
        &self,
        route: &Route,
        offers: impl FnOnce() -> O,
    ) -> Result<(), Refusal> {
        let end = self.end(route);
        if self.is_exit(end) {
            return Ok(());
        }
        require(route.0.len() >= self.shortest.into(), Refusal::RouteTooShort(self.shortest))?;
        match self.danger(end) {
            Danger::EnemyHeld => Err(Refusal::EndsAmongEnemy),
            Danger::Threatened => {
                let offers = offers();
                let clear =
                    offers.as_ref().iter().find(|leg| self.danger(leg.hex) == Danger::Clear);
                clear.map_or(Ok(()), |leg| Err(Refusal::StopsInThreat(leg.hex)))
            }
            Danger::Clear => Ok(()),
        }
    }

    /// The steps on offer after a route. Those short of the best priority are marked.
    fn offers(&self, route: &Route) -> ArrayVec<Leg, 6> {
        if route.0.len() >= self.longest.into() {
            return ArrayVec::new();
        }
        let finishing = self.next_steps(route).filter(|&(link, _)| self.can_finish(route, link));
        let mut offers: ArrayVec<Leg, 6> =
            finishing.map(|(link, farther)| self.leg(route, link, farther)).collect();
        let best = offers.iter().map(|leg| leg.priority).min();
        for leg in &mut offers {
            leg.overrides = Some(leg.priority) != best;
        }
        offers
    }

    /// The steps after a route that obey the hard rules, each with whether it is farther.
    #[inline]
    fn next_steps(&self, route: &Route) -> impl Iterator<Item = (Link, bool)> {
        let hard_rules = self.hard_rules(route);
        let links = self.position.map().links(self.end(route));
        links.iter().filter_map(move |link| Some((*link, hard_rules(link).ok()?)))
    }

    /// Whether the hard rules alone allow a finish after this step.
    #[inline]
    fn can_finish(&self, route: &Route, link: Link) -> bool {
        let long_enough = route.0.len() + 1 >= self.shortest.into();
        (long_enough && !self.position.enemy_held(self.side, link.to))
            || self.is_exit(link.to)
            || self.can_go_on(route, link)
    }

    fn can_go_on(&self, route: &Route, link: Link) -> bool {
        let mut longer = route.clone();
        longer.0.push(self.leg(route, link, true));
        longer.0.len() < self.longest.into()
            && self.next_steps(&longer).any(|(next, _)| self.can_finish(&longer, next))
    }

    /// Whether a passable step after a route is farther from the attacker, or why it is barred.
    #[inline]
    fn hard_rules(&self, route: &Route) -> impl Fn(&Link) -> Result<bool, Bar> {
        let position = self.position;
        let before = position.distance(self.end(route), self.attacker);
        move |link| {
            let after = position.distance(link.to, self.attacker);
            // No route comes nearer, so it cannot have been to a hex that is farther.
            let visited = || link.to == self.from || route.hexes().any(|hex| hex == link.to);
            if after <= before && visited() {
                return Err(Bar::Visited);
            }
            if link.bridge.is_some_and(|bridge| !position.passes(position.stack(self.from), bridge))
            {
                return Err(Bar::BridgeFull);
            }
            if after < before { Err(Bar::Closer) } else { Ok(after > before) }
        }
    }

    #[inline]
    fn leg(&self, route: &Route, link: Link, farther: bool) -> Leg {
        let danger = self.danger(link.to);
        let priority = if route.0.len() < self.first_stage.into() {
            Priority::first_stage(danger, farther, link.road)
        } else {
            Priority::later_stage(danger)
        };
        let footing = match self.position.holder(link.to) {
            _ if link.road => Footing::Road,
            Some(side) if side == self.side => Footing::IntoFriends,
            _ => Footing::OffRoad,
        };
        let loss_steps = priority.loss_steps(footing, self.position.rules());
        Leg { hex: link.to, priority, footing, loss_steps, overrides: false }
    }

    #[inline]
    fn danger(&self, hex: Hex) -> Danger {
        if self.position.enemy_held(self.side, hex) {
            Danger::EnemyHeld
        } else if self.position.threatened(self.side, hex) {
            Danger::Threatened
        } else {
            Danger::Clear
        }
    }

    /// Whether a route that reaches a hex ends there, and takes the stack off the map.
    pub fn is_exit(&self, hex: Hex) -> bool {
        self.position.map().is_exit(self.side, hex) && !self.position.enemy_held(self.side, hex)
    }
}
