//! Tasks that could never be done, however far off they are.

use skedaddle_rules::{Hex, Position, Refusal, Target, Task, UnitId, Verb};

use super::route::{Destination, Routes};
use crate::distances::FAR;

/// How many infantry marches away an enemy may be for a unit to be told to attack him.
const MOST_MARCHES: u16 = 3;

impl Routes {
    /// Refuses tasks that the ground alone rules out.
    pub fn check(&mut self, view: &Position, unit: UnitId, tasks: &[Task]) -> Result<(), String> {
        let (scenario, map) = (view.scenario(), view.map());
        if !view[unit].in_play() {
            return Err(Refusal::NotOnMap(view[unit].place.status).to_string());
        }
        let mut at: &[Hex] = &[view[unit].hex()];
        for (place, task) in tasks.iter().enumerate() {
            let refusal = match (task, Destination::of(view, unit, &tasks[place..])) {
                (Task::March { to, .. }, Some(destination)) => {
                    let field = self.direct(view, &destination);
                    if at.iter().all(|&hex| field.at(hex) == FAR) {
                        let kind = if destination.wagons { "road" } else { "way" };
                        return Err(format!("no {kind} leads to {}", scenario.locate_any(to)));
                    }
                    if let Task::March { along: Some(road), .. } = task
                        && !(to.contains(&at[0])
                            || field.way(at[0]).any(|hex| road.hexes.contains(&hex)))
                    {
                        return Err(format!(
                            "the {} does not lead to {}",
                            road.name,
                            scenario.locate_any(to)
                        ));
                    }
                    at = to;
                    None
                }
                (&Task::Embark(mode), _) => {
                    let sites = at.iter().flat_map(|&from| {
                        let near = map.within_a_step(from).filter_map(|hex| map.site_at(hex));
                        near.filter(move |&site| map.reaches(from, site))
                    });
                    let best =
                        sites.map(|site| view.takes(site, unit, mode)).min_by_key(Result::is_err);
                    best.unwrap_or(Err(Refusal::NoSite)).err()
                }
                (Task::Do(Verb::Exit), _) => {
                    let is_exit = |&hex: &Hex| map.is_exit(scenario[unit].side, hex);
                    (!at.iter().any(is_exit)).then_some(Refusal::NotAnExit)
                }
                (
                    &(Task::Follow(other)
                    | Task::Support(other)
                    | Task::Screen(Target::Unit(other))),
                    _,
                ) if other == unit => {
                    return Err("it cannot keep company with itself".into());
                }
                (&Task::Attack(target), _) => {
                    let hex = super::step::locate(view, target).ok();
                    let to = hex.map(|hex| Destination::new(view, unit, &[hex]));
                    // An enemy who is days off will not be there by then, and may be the wrong one.
                    let is_unit = matches!(target, Target::Unit(_)) && view[unit].on_map();
                    let most = if is_unit {
                        MOST_MARCHES * u16::from(view.rules().march.infantry)
                    } else {
                        FAR - 1
                    };
                    if let Some(to) =
                        to.filter(|to| at.iter().all(|&hex| self.direct(view, to).at(hex) > most))
                    {
                        let place = scenario.locate_any(&to.hexes);
                        return Err(format!(
                            "it cannot come beside {place} in this half, or soon; march it nearer first"
                        ));
                    }
                    break;
                }
                // These may move the unit, so what follows cannot be foreseen.
                (Task::If { .. } | Task::Follow(_) | Task::Support(_) | Task::Screen(_), _) => {
                    break;
                }
                _ => None,
            };
            if let Some(refusal) = refusal {
                return Err(refusal.to_string());
            }
        }
        Ok(())
    }
}
