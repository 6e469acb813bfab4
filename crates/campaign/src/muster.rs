//! The roster: what each unit takes from one battle to the next.

use skedaddle_files::{MOST_GUNS, Member, Whereabouts};
use skedaddle_rules::{Arm, Formation, Men, Mode, Position, Scenario, Side, State, Status, UnitId};

fn member(end: &Position, id: UnitId) -> Member {
    let scenario = end.scenario();
    let unit = &end[id];
    let longest_refit = scenario.rules.embarkation.refit_die.into_iter().fold(0, u8::max);
    let port = unit.passage.port.and_then(|port| scenario.home_ports.get(usize::from(port)));
    let (whereabouts, wait) = match (unit.place.status, unit.passage.voyage.zip(port)) {
        (Status::Surrendered | Status::Destroyed | Status::Burned, _) => (Whereabouts::Lost, None),
        (Status::OnMap | Status::Awaited, _) if scenario[id].side == scenario.withdrawing => {
            (Whereabouts::LeftBehind, None)
        }
        (_, Some((voyage, port))) => {
            let march = port.march;
            let refit = voyage.refit_turns;
            let wait = u16::from(march) + u16::from(refit);
            (Whereabouts::Sailed { port: port.name.clone(), march, refit }, Some(wait))
        }
        (Status::Skedaddled | Status::Exited, _) if unit.state() == State::Routed => {
            (Whereabouts::Scattered, Some(longest_refit.into()))
        }
        _ => (Whereabouts::Marched, Some(0)),
    };
    let refits = whereabouts == Whereabouts::Scattered
        || unit.passage.voyage.is_some_and(|voyage| voyage.mode == Mode::WithoutEquipment);
    let reissued = scenario[id].guns.min(unit.men().0 / scenario.rules.guns.crew.0);
    let mut formation = scenario.listing(id);
    formation.men = unit.men();
    formation.guns = if refits { reissued } else { unit.strength.guns.min(MOST_GUNS) };
    Member {
        formation,
        corps: scenario.corps_name(id),
        whereabouts,
        wait: wait.filter(|_| unit.men() > Men::NONE),
    }
}

/// Whether a scenario lists a member of the roster, by whatever name.
pub fn is_same<C>(member: &Member, unit: &Formation<C>) -> bool {
    let own = &member.formation;
    (own.side, own.arm) == (unit.side, unit.arm) && own.id.to_lowercase() == unit.id.to_lowercase()
}

/// Those of a roster that a scenario does not have.
pub fn unlisted<'a>(roster: &'a [Member], scenario: &Scenario) -> impl Iterator<Item = &'a Member> {
    roster.iter().filter(|member| !scenario.formations.iter().any(|unit| is_same(member, unit)))
}

/// The roster at the end of a battle. Those who missed it have `waited` meanwhile.
pub fn muster(before: &[Member], waited: u8, end: &Position) -> Vec<Member> {
    let scenario = end.scenario();
    let mut roster: Vec<Member> = scenario.units().map(|id| member(end, id)).collect();
    take_loose_guns(&mut roster, scenario.withdrawing.enemy(), end);
    roster.extend(unlisted(before, scenario).map(|member| Member {
        wait: member.wait.map(|wait| wait.saturating_sub(waited.into())),
        ..member.clone()
    }));
    roster
}

/// The pursuer keeps the field, and his gunners take as many of the guns on it as they can serve.
fn take_loose_guns(roster: &mut [Member], pursuer: Side, end: &Position) {
    let mut loose: u32 = end.snapshot().guns.iter().map(|park| park.count).sum();
    let gunners = roster.iter_mut().map(|member| &mut member.formation);
    for unit in gunners.filter(|unit| unit.side == pursuer) {
        if unit.arm == Arm::Artillery {
            let taken = end.rules().guns_wanted(unit.arm, unit.men, unit.guns).min(loose);
            (unit.guns, loose) = (unit.guns + taken, loose - taken);
        }
    }
}
