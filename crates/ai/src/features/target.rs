//! An enemy stack, as something to attack.

use arrayvec::ArrayVec;
use skedaddle_rules::{Arm, Crossing, Hex, Men, Position, Progress, State, UnitId};

use super::{Viewpoint, flag, part, scaled};
use crate::situation::{Situation, USUAL};

#[derive(Clone, Copy)]
#[expect(clippy::struct_excessive_bools, reason = "each is a separate fact about the stack")]
pub struct Target {
    pub hex: Hex,
    pub defence: i32,
    pub worth: i32,
    pub posted: bool,
    /// It is posted, and no cavalry screens it.
    pub open: bool,
    pub queued: bool,
    pub wagons: bool,
    pub shaken: bool,
    pub horse: bool,
    /// It stands on or beside the road home of the first unit to size it up.
    pub in_the_way: bool,
    /// Under fog, nobody has been in contact with it, so it may be a ruse.
    pub unproved: bool,
}

/// Each is sized up when it is first wanted, and holds until there has been a fight.
#[derive(Default)]
pub struct Targets {
    known: Vec<Target>,
    /// These hold only for the unit that is about to march.
    helpers: Vec<Helpers>,
}

/// The friends who could join a unit in attacking a hex.
struct Helpers {
    target: Hex,
    /// That of those who are beside it, and of those who have yet to march and could come up.
    strength: i32,
    coming: i32,
    /// Each hex beside it that a friend is in, and whether he could attack from there.
    hexes: ArrayVec<(Hex, bool), 6>,
}

impl Targets {
    pub fn clear(&mut self) {
        self.known.clear();
    }

    pub fn at(
        &mut self,
        position: &Position,
        situation: &Situation,
        by: UnitId,
        hex: Hex,
    ) -> Target {
        if let Some(&known) = self.known.iter().find(|target| target.hex == hex) {
            return known;
        }
        let stack = position.stack(hex);
        let any = |test: &dyn Fn(UnitId) -> bool| stack.iter().any(|&id| test(id));
        let post = stack.iter().find_map(|&id| position.rearguard(id));
        let target = Target {
            hex,
            defence: situation.size(position.odds(&[by], hex).defence.0.into()),
            worth: stack.iter().map(|id| situation.sizes[id.index()].worth).sum(),
            posted: post.is_some(),
            open: post.is_some_and(|post| !post.is_screened(position)),
            queued: any(&|id| position[id].queued()),
            wagons: any(&|id| position.scenario()[id].arm == Arm::Train),
            shaken: any(&|id| position[id].state() != State::Good),
            horse: any(&|id| position.scenario()[id].arm == Arm::Cavalry),
            in_the_way: situation
                .way_of(position, by)
                .way(position[by].hex())
                .skip(1)
                .take(8)
                .any(|step| position.distance(step, hex) <= 1),
            unproved: any(&|id| position.is_estimate(id)),
        };
        self.known.push(target);
        target
    }

    pub fn forget_helpers(&mut self) {
        self.helpers.clear();
    }

    fn helpers(&mut self, view: &Viewpoint, target: Hex) -> &Helpers {
        if let Some(place) = self.helpers.iter().position(|helpers| helpers.target == target) {
            return &self.helpers[place];
        }
        let Viewpoint { position, situation, unit, side, .. } = *view;
        let size = |id: &UnitId| situation.sizes[id.index()].strength;
        let is_fit = |&&id: &&UnitId| {
            let activity = position[id].activity;
            id != unit
                && activity.progress <= Progress::Halted
                && !activity.forced
                && !position.is_spent(id)
        };
        let could_come = |&&id: &&UnitId| {
            let row = &position[id];
            row.activity.progress == Progress::Fresh
                && row.on_map()
                && (2..=u32::from(position.allowance(id)) / 3 + 1)
                    .contains(&position.distance(row.hex(), target))
                && !(id == unit || position.is_spent(id) || position.is_late(id) || row.posted())
        };
        let coming = situation.units.iter().filter(could_come).map(size).sum();
        let mut helpers = Helpers { target, strength: 0, coming, hexes: ArrayVec::new() };
        for hex in position.beside(side, target).filter(|&hex| position.stack(hex) != [unit]) {
            let strength: i32 = position.stack(hex).iter().filter(is_fit).map(size).sum();
            helpers.strength += strength;
            helpers.hexes.push((hex, strength > 0));
        }
        self.helpers.push_mut(helpers)
    }

    /// The most promising stack that a unit could attack from a hex, and how such an attack looks.
    pub fn best_from(
        &mut self,
        view: &Viewpoint,
        from: Hex,
        forced: bool,
    ) -> Option<(Hex, [i16; 18])> {
        let Viewpoint { position, situation, unit, side, .. } = *view;
        let scenario = position.scenario();
        let fights = !forced
            && !position.is_spent(unit)
            && position[unit].activity.progress <= Progress::Halted;
        let pins = scenario[unit].arm == Arm::Cavalry && position[unit].state() == State::Good;
        let look = |hex: Hex| {
            let target = self.at(position, situation, unit, hex);
            let Helpers { strength: helpers, coming, ref hexes, .. } = *self.helpers(view, hex);
            let flank =
                hexes.iter().any(|&(other, is_fit)| is_fit && position.distance(other, from) > 1);
            let ring = hexes.iter().filter(|&&(other, _)| other != from).count() as i32;
            let wet =
                position.map().link(from, hex).is_some_and(|link| link.crossing != Crossing::Dry);
            let own = view.strength * i32::from(fights) * if wet { 3 } else { 4 } / 4;
            let light = if position.is_night() { scenario.rules.combat.night.into() } else { 100 };
            let attack = (own + helpers) * if flank { 130 } else { 100 } / 100 * light / 100;
            let shift = scenario.rules.shift(Men(attack as u32), Men(target.defence.max(1) as u32));
            let promise = target.worth * (i32::from(shift) + 3).max(0) * i32::from(fights) / 8;
            let features = [
                part(attack, target.defence),
                part(own, target.defence),
                part(attack + coming * light / 100, target.defence),
                part(attack + coming * light / 100, target.defence * 4),
                flag(target.posted),
                flag(target.horse),
                flag(target.in_the_way),
                situation.race.at(situation.home.at(hex))[0],
                flag(wet),
                scaled(promise, USUAL),
                scaled(target.worth, USUAL * 2),
                flag(flank),
                scaled(ring.min(3), 3),
                flag(target.open && pins),
                flag(target.wagons && target.defence == 0 && fights) + flag(target.wagons) / 2,
                flag(target.queued) + flag(target.shaken) / 2,
                flag(situation.home.at(from) < situation.home.at(hex)),
                flag(target.unproved),
            ];
            (promise + i32::from(target.open && pins) * USUAL, hex, features)
        };
        position
            .beside(side.enemy(), from)
            .map(look)
            .max_by_key(|&(promise, hex, _)| (promise, hex))
            .map(|(_, hex, features)| (hex, features))
    }
}
