//! Tasks that could never be done, however far off they are.

use skedaddle_rules::{Hex, Position, Refusal, Task, UnitId, Verb};

use super::route::{Destination, Routes};
use crate::distances::FAR;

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
                // An attack may move the unit, so what follows it cannot be foreseen.
                (Task::Attack(_), _) => break,
                _ => None,
            };
            if let Some(refusal) = refusal {
                return Err(refusal.to_string());
            }
        }
        Ok(())
    }
}
