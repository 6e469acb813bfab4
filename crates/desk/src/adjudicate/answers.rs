//! Answers to the open decision: a player's reply, and his choices.

use skedaddle_files::{Assignment, Command};
use skedaddle_rules::{Decision, Hex, Order, Position, Task, UnitId, Verb};

/// The most choices that a report lists.
const MOST_CHOICES: usize = 12;

/// The answer that a command gives, if it is meant as one.
pub(super) fn reply(view: &Position, command: &Command) -> Option<Result<Order, String>> {
    let decision = view.decision()?;
    let answers = |order: &Order| decision.is_answered_by(view, order);
    match command {
        Command::Order(_) => command.order().cloned().filter(answers).map(Ok),
        Command::Assign(assignment) => match assignment.tasks[..] {
            [Task::Do(verb @ (Verb::Skedaddle | Verb::Surrender))] => {
                assignment.units.iter().filter_map(|&unit| verb.order(unit)).find(answers).map(Ok)
            }
            _ if assignment.retires => {
                let waits = |&&unit: &&UnitId| answers(&Order::Retreat { unit, hexes: Vec::new() });
                assignment.units.iter().find(waits).map(|&unit| route(view, unit, assignment))
            }
            _ => None,
        },
        Command::Answer(_) | Command::Cancel { .. } => None,
    }
}

/// The best legal route that passes an assignment's waypoints and ends where it does.
fn route(view: &Position, unit: UnitId, assignment: &Assignment) -> Result<Order, String> {
    let fits = |hexes: &[Hex]| {
        assignment.tasks.iter().all(|task| match task {
            Task::March { to, passing: true, .. } => hexes.iter().any(|hex| to.contains(hex)),
            Task::March { to, .. } => hexes.last().is_some_and(|end| to.contains(end)),
            _ => false,
        })
    };
    let routes = view.answers_for(unit);
    let found =
        routes.iter().find(|order| matches!(order, Order::Retreat { hexes, .. } if fits(hexes)));
    found.cloned().ok_or_else(|| {
        let mut ends: Vec<Hex> = routes.iter().filter_map(end).collect();
        ends.sort_unstable();
        ends.dedup();
        let ends: Vec<String> = ends.into_iter().map(|hex| view.scenario().locate(hex)).collect();
        format!(
            "no legal retreat goes that way; write `retreats toward`, or end it at {}",
            ends.join(", ")
        )
    })
}

fn end(order: &Order) -> Option<Hex> {
    match order {
        Order::Retreat { hexes, .. } => hexes.last().copied(),
        _ => None,
    }
}

/// What has to be decided, and each choice as a line to send back with what it leads to.
pub(super) fn choices(view: &Position) -> Option<(String, Vec<String>)> {
    let scenario = view.scenario();
    let decision = view.decision()?;
    let question = match decision {
        Decision::Retreat(driven) => {
            let units = &driven.waiting().next()?.units;
            format!(
                "the {} of {} from {}",
                driven.kind,
                scenario.names(units),
                scenario.locate(driven.from)
            )
        }
        Decision::GiveUp { units, trap } => {
            format!("how the rearguard of {}, {trap}, gives up", scenario.names(units))
        }
        Decision::Deploy { hex, .. } => format!("who makes room at {}", scenario.locate(*hex)),
        Decision::HomePort { unit } => format!("the home port of {}", scenario.corps_name(*unit)),
        _ => "an answer".into(),
    };
    let mut ends = Vec::new();
    let mut answers = view.answers();
    answers.retain(|order| {
        end(order).is_none_or(|hex| {
            !ends.contains(&hex) && {
                ends.push(hex);
                true
            }
        })
    });
    let more = answers.len().saturating_sub(MOST_CHOICES);

    let price = |order: &Order| match (decision, order) {
        (Decision::Retreat(driven), Order::Retreat { unit, hexes }) => {
            let party = driven.waiting().next()?;
            let retreat = driven.retreat(view)?;
            let route = retreat.check(*unit, hexes, party.overriding).ok()?;
            let loss: skedaddle_rules::Men =
                party.units.iter().map(|&id| retreat.loss(id, &route).min(view[id].men())).sum();
            let end = retreat.end(&route);
            let threat =
                if view.threatened(scenario[*unit].side, end) { ", under threat" } else { "" };
            Some(format!("ends at {}{threat}, losing {}", scenario.locate(end), loss.counted()))
        }
        (_, Order::Skedaddle(_)) => {
            Some("the enemy takes a die's worth of castings from each regiment".into())
        }
        (_, Order::Surrender(_)) => Some("all are taken, and their captors lose a march".into()),
        _ => None,
    };
    let lines = answers.iter().take(MOST_CHOICES).enumerate().map(|(place, order)| {
        let notes: Vec<String> =
            price(order).into_iter().chain((place == 0).then(|| "the default".into())).collect();
        let notes =
            if notes.is_empty() { String::new() } else { format!(" ({})", notes.join("; ")) };
        order.write(scenario) + &notes
    });
    let lines =
        lines.chain((more > 0).then(|| format!("or another that is no better ({more} more)")));
    Some((format!("The {} player is to choose {question}:", decision.side(view)), lines.collect()))
}
