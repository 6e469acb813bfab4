//! Words that both a game's report and the tabletop's have.

use skedaddle_rules::{Men, Scenario, UnitId, counted};

/// What a skedaddle takes from one unit, as it is done on the table.
pub fn skedaddle_loss(scenario: &Scenario, unit: UnitId, men: Men, die: u8) -> String {
    let formation = &scenario[unit];
    let casting = scenario.rules.rearguard.casting.0.max(1);
    let castings = counted(men.0.div_ceil(casting), "casting");
    let share = match formation.regiments {
        regiments if men.0 / casting < u32::from(regiments) * u32::from(die) => {
            ", all that it had".into()
        }
        1 => String::new(),
        regiments => format!(", {die} from each of {regiments} regiments"),
    };
    format!("{}: {castings} taken{share} ({}).", formation.name, men.counted())
}
