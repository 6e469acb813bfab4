//! Which units a sentence is for.

use skedaddle_rules::{Decision, Side, UnitId, Verb};

use super::all;
use crate::prose::names::{Breadth, Names, Subject, is_rearguard};
use crate::prose::syntax::{Act, Condition, Gait, Journey, Name, Plight, Sentence};

/// Each with how broadly it was named. `understood` is who a sentence with no subject is for.
pub(super) fn units(
    sentence: &Sentence,
    understood: &[Name],
    names: &Names,
    writer: Side,
) -> Result<Vec<(UnitId, Breadth)>, String> {
    let view = names.view();
    let acts: Vec<&Act> = sentence.acts.iter().filter(|act| !matches!(act, Act::Wait(_))).collect();
    let helpers = match acts[..] {
        [Act::Attack { with, .. }] | [Act::Attack { with, .. }, Act::Do(Verb::Advance, _)] => {
            &with[..]
        }
        _ if acts.iter().any(|act| matches!(act, Act::Attack { with, .. } if !with.is_empty())) => {
            return Err(
                "name all the attackers first, or give the attack a sentence of its own".into()
            );
        }
        _ => &[],
    };
    let is_trapped = matches!(sentence.condition(), Some(Condition::Own(Plight::Trapped)));
    let own = match &sentence.subjects[..] {
        [] if sentence.pronoun.is_some() && understood.is_empty() && view.decision().is_none() => {
            return Err("this does not say who is meant; name the unit".into());
        }
        [] => understood,
        // Only a rearguard is ever trapped, whoever it may be by then.
        [only] if is_rearguard(only) && is_trapped => &[],
        subjects => subjects,
    };
    // Under `Kearny:`, an order `with Hooker` is for both. Under a corps it picks out its units.
    let is_one =
        |name: &Name| names.subject(name, writer).is_ok_and(|who| who.breadth == Breadth::Unit);
    let (own, companions) = match sentence.needs_subject() {
        true if helpers.is_empty() && sentence.subjects.is_empty() => (own, &[][..]),
        true if understood.iter().all(is_one) => (understood, &sentence.subjects[..]),
        _ => (&sentence.subjects[..own.len().min(sentence.subjects.len())], &[][..]),
    };
    let named = |is_excepted: bool| {
        let named = own.iter().chain(companions).chain(helpers);
        all(named
            .filter(|name| name.is_excepted == is_excepted)
            .map(|name| names.subject(name, writer)))
    };
    let excepted: Vec<UnitId> =
        named(true)?.into_iter().flat_map(|subject| subject.units).collect();
    let mut subjects = named(false)?;
    for subject in subjects.iter_mut().filter(|_| !excepted.is_empty()) {
        subject.units.retain(|unit| !excepted.contains(unit));
        // What stands for the whole army would stand for those too.
        if subject.breadth == Breadth::Army {
            subject.breadth = Breadth::Arm;
        }
    }
    match (&subjects[..], &sentence.choice, &sentence.acts[..], view.decision()) {
        // Whoever is asked for a route need not say whose.
        (
            [],
            None,
            [Act::Go(Journey { gait: Gait::Retreat | Gait::FallBack, toward: false, .. })],
            Some(Decision::Retreat(driven)),
        ) => {
            let party = driven.waiting().take(1);
            subjects.extend(
                party.map(|party| Subject { units: party.units.clone(), breadth: Breadth::Unit }),
            );
        }
        ([], None, [] | [Act::Again | Act::KeepGoing], _) => {
            subjects.push(Subject {
                units: view.scenario().army(writer).collect(),
                breadth: Breadth::Army,
            });
        }
        _ => {}
    }
    let mut units: Vec<(UnitId, Breadth)> = Vec::new();
    for Subject { units: named, breadth } in subjects {
        let present =
            |&id: &UnitId| breadth == Breadth::Unit || view[id].in_play() || sentence.is_ruling();
        for unit in named.into_iter().filter(present) {
            if units.iter().all(|&(other, _)| other != unit) {
                units.push((unit, breadth));
            }
        }
    }
    let side = |&(unit, _): &(UnitId, Breadth)| view.scenario()[unit].side;
    if units.iter().any(|unit| side(unit) != side(&units[0])) {
        return Err("this names units of both sides".into());
    } else if units.is_empty() && !own.is_empty() {
        return Err("none of those units is on the map or still to come".into());
    }
    Ok(units)
}
