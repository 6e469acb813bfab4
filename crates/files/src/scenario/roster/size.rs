//! How large a row is, where the roster does not say. A skedaddle goes by regiments, and shipping
//! by brigades.

use skedaddle_rules::{Arm, Decimal, Formation, Men, Rules, ShippingValue};

use super::values;

const REGIMENTS_A_BRIGADE: u16 = 4;

/// The most in one regiment, in men or in castings, and in one battery.
const REGIMENT_MEN: u32 = 1000;
const REGIMENT_CASTINGS: u32 = 60;
const BATTERY_MEN: u32 = 300;
const BATTERY_GUNS: u32 = 8;

/// A row is no brigade with fewer men, whatever its name.
const LEAST_BRIGADE: u32 = 600;

/// The men to each brigade of a row that is too large for one.
const BRIGADE_MEN: u32 = 2000;
const LARGEST_BRIGADE: u32 = 3500;

/// What a row's own cells say.
pub struct Given {
    pub brigades: Option<u16>,
    pub regiments: Option<u16>,
    /// Its men and guns before any losses, so that it is the same size from game to game.
    pub men: Men,
    pub guns: u32,
    pub is_in_castings: bool,
}

/// Gives a unit its brigades and regiments, and says what it was taken for if that was judged.
pub fn judge(unit: &mut Formation<String>, given: &Given, rules: &Rules) -> Option<String> {
    // `69th NY, Irish Brigade` is a regiment.
    let main = unit.name.split(['(', ',']).next().unwrap_or_default();
    let is_large = given.men.0 > LEAST_BRIGADE
        && values::words(main).any(|word| ["brigade", "bde", "division", "div"].contains(&&*word));
    let is_small = match unit.arm {
        Arm::Train => false,
        Arm::Artillery => given.men.0 <= BATTERY_MEN && given.guns <= BATTERY_GUNS,
        _ if given.is_in_castings => {
            given.men.0 <= rules.rearguard.casting.0.saturating_mul(REGIMENT_CASTINGS)
        }
        _ => given.men.0 <= REGIMENT_MEN,
    };
    let is_troops = matches!(unit.arm, Arm::Infantry | Arm::Cavalry);
    let each = if unit.arm == Arm::Artillery { 1 } else { REGIMENTS_A_BRIGADE };
    let by_men = if is_troops && given.men.0 > LARGEST_BRIGADE {
        (given.men.0 + BRIGADE_MEN / 2) / BRIGADE_MEN
    } else {
        1
    };

    let regiments = match (given.regiments, given.brigades) {
        (Some(regiments), _) => regiments,
        (None, None) if is_small && !is_large => 1,
        (None, Some(1)) if is_small && given.is_in_castings => 1,
        (None, brigades) => brigades.unwrap_or(by_men.min(99) as u16) * each,
    };
    let by_regiments = if is_troops { (regiments + 1) / REGIMENTS_A_BRIGADE } else { 1 };
    unit.regiments = regiments;
    unit.brigades = given.brigades.unwrap_or(by_regiments.clamp(1, 99));

    let is_part = given.brigades.is_none()
        && if is_troops { regiments < REGIMENTS_A_BRIGADE } else { is_small && !is_large };
    if is_part {
        let table = &rules.embarkation;
        let whole = match unit.arm {
            Arm::Cavalry => table.cavalry,
            Arm::Artillery => table.artillery,
            _ => table.infantry,
        };
        let share = |points: Decimal| {
            Decimal::from_thousandths(
                points.thousandths() * i64::from(regiments) / i64::from(REGIMENTS_A_BRIGADE),
            )
        };
        unit.shipping =
            Some(ShippingValue { with: share(whole.with), without: share(whole.without) });
    }
    given.brigades.or(given.regiments).is_none().then(|| match (unit.arm, unit.brigades) {
        (Arm::Artillery, _) if is_part => {
            "one battery, which ships as a quarter of a brigade".into()
        }
        _ if is_part => "one regiment, which ships as a quarter of a brigade".into(),
        (_, 1) if is_troops => format!("a brigade of {regiments} regiments"),
        (_, 1) => "a brigade".into(),
        (_, brigades) => format!("a division of {brigades} brigades and {regiments} regiments"),
    })
}
