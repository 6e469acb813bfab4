//! A gambit in plain words.

use skedaddle_rules::{Arm, Hex, Scenario, UnitId};

use super::{Deed, Gambit, Idea};

impl Gambit {
    /// Each idea as a sentence, such as `On turn 1, burn the Siege Train.`
    pub fn sentences(&self, scenario: &Scenario) -> Vec<String> {
        self.ideas.iter().map(|idea| idea.sentence(scenario)).collect()
    }
}

impl Idea {
    fn sentence(&self, scenario: &Scenario) -> String {
        let Self { first, last, .. } = *self;
        let when = match (first, last) {
            _ if first == last => format!("On turn {first}"),
            (1, _) if last >= scenario.calendar.turns => "From the start".into(),
            _ if last >= scenario.calendar.turns => format!("From turn {first} on"),
            _ if first + 1 == last => format!("On turns {first} and {last}"),
            _ => format!("On turns {first} to {last}"),
        };
        let who = group(scenario, &self.units);
        let at = |hex| scenario.locate(hex);
        let site = |hex: Hex| {
            let map = &scenario.map;
            map.site_at(hex).map_or_else(|| at(hex), |site| map.site(site).name(map))
        };
        let how = if self.forced { " by forced marches" } else { "" };
        let what = match self.deed {
            Deed::Burn => format!("burn {who}"),
            Deed::Ruse => format!("have {who} leave a ruse"),
            Deed::Rearguard => format!("post {who} as rearguard on the spot"),
            Deed::Stand => format!("keep {who} standing fast"),
            Deed::March(hex) => format!("send {who}{how} to {}", at(hex)),
            Deed::Hold(hex) => format!("send {who}{how} to take post at {}", at(hex)),
            Deed::Exit(hex) => format!("send {who}{how} straight to the exit at {}", at(hex)),
            Deed::Embark(mode, hex) => format!("send {who}{how} to sail {mode} from {}", site(hex)),
            Deed::Use(hex) => format!("have {who} make for {}, and no other way out", site(hex)),
            Deed::Obstruct(near, far) => {
                let verb = if scenario.map.is_bridged(near, far) { "burn" } else { "obstruct" };
                format!("send {who} to {verb} {}", scenario.crossing_name([near, far]))
            }
            Deed::Attack(enemy) => {
                let target = &scenario[enemy];
                format!("send {who} to attack {} ({})", target.name, target.side)
            }
            Deed::Chase => format!("send {who}{how} straight at the enemy"),
            Deed::Cut => format!("send {who}{how} round the enemy, to cut off his retreat"),
        };
        // A name may end with a full stop of its own.
        format!("{when}, {}.", what.trim_end_matches('.'))
    }
}

/// Units by their names or, if they are many, by what they have in common.
fn group(scenario: &Scenario, units: &[UnitId]) -> String {
    let Some(first) = units.first().map(|&unit| &scenario[unit]).filter(|_| units.len() > 2) else {
        return scenario.names(units);
    };
    let are_just = |test: &dyn Fn(UnitId) -> bool| {
        scenario.army(first.side).filter(|&id| test(id)).eq(units.iter().copied())
    };
    if are_just(&|_| true) {
        "the whole army".into()
    } else if are_just(&|id| scenario[id].arm != Arm::Train) {
        "all the troops".into()
    } else if are_just(&|id| scenario[id].arm == first.arm) {
        format!("all the {}{}", first.arm, if first.arm == Arm::Train { "s" } else { "" })
    } else {
        scenario.names(units)
    }
}
