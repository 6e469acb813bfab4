//! The `[[units]]` tables.

use std::collections::{BTreeMap, BTreeSet};

use skedaddle_rules::{
    Arm, Calendar, Formation, Hex, Map, Men, Rules, Scale, ShippingValue, Side, State,
};

use super::clock::MOST_TURNS;
use super::node::{Node, Table};
use super::{SIDES, map};

/// With `MOST_MEN`, this keeps an army's men within 32 bits.
pub const MOST_UNITS: usize = 2000;
pub const MOST_MEN: i64 = 1_000_000;
/// The most guns that a unit may have.
pub const MOST_GUNS: u32 = Rules::MOST_GUNS;

pub const KEYS: &[&str] = &[
    "id",
    "name",
    "side",
    "arm",
    "corps",
    "hex",
    "men",
    "brigades",
    "regiments",
    "morale",
    "state",
    "fatigue",
    "guns",
    "rearguard",
    "arrives",
    "shipping",
];

pub fn read(
    top: &Table,
    map: Option<&Map>,
    rules: &Rules,
    calendar: &Calendar,
    withdrawing: Side,
    scale: Option<Scale>,
) -> Vec<Formation<String>> {
    let items = top.list("units");
    if let Some(extra) = items.get(MOST_UNITS) {
        return extra
            .fail(format!("a scenario may have at most {MOST_UNITS} units"))
            .unwrap_or_default();
    }
    let mut ids = BTreeSet::new();
    let mut stacks = BTreeMap::new();
    let mut formations = Vec::new();
    for item in items.into_iter().map(Node::of_a_unit) {
        let table = item.table(KEYS);
        let id = table.need("id").and_then(|node| unique_id(node, &mut ids));
        let hex = || {
            let node = table.need("hex")?;
            map.map_or_else(|| node.hex(), |map| map::land_hex(node, map))
        };
        let Some(unit) = formation(&table, id, hex, rules, scale) else { continue };
        check(&table, &unit, rules, calendar, withdrawing);
        if unit.arrives == 1 {
            let (side, brigades) = stacks.entry(unit.hex).or_insert((unit.side, 0u32));
            let at = table.get("hex").unwrap_or(item);
            at.ensure(*side == unit.side, || format!("{} already holds {side} units", unit.hex));
            *brigades += u32::from(unit.brigades.min(rules.stacking.brigades.into()));
            if *brigades > rules.stacking.brigades.into() {
                at.warn(format!(
                    "{} starts with {brigades} brigades, and a hex holds {}, so all in it are disordered",
                    unit.hex, rules.stacking.brigades
                ));
            }
        }
        formations.push(unit);
    }
    formations
}

pub fn unique_id(node: Node, ids: &mut BTreeSet<String>) -> Option<String> {
    let id = node.name()?;
    let typable = !id.contains(|c: char| c.is_whitespace() || matches!(c, ',' | '#'));
    node.ensure(typable, || {
        format!("the id `{id}` has a space, a comma or a #, so orders could not name it")
    })?;
    node.ensure(ids.insert(id.to_lowercase()), || format!("the id `{id}` is used twice"));
    Some(id)
}

/// Reads every key before giving up on any, so that all of a unit's problems are reported.
pub fn formation(
    table: &Table,
    id: Option<String>,
    hex: impl FnOnce() -> Option<Hex>,
    rules: &Rules,
    scale: Option<Scale>,
) -> Option<Formation<String>> {
    let side = table.need("side").and_then(|node| node.word(SIDES));
    let arm = table.need("arm").and_then(Node::variant);
    let hex = hex();
    let men = table.need("men").and_then(|node| node.number(1..=MOST_MEN));
    let brigades = table.number_or("brigades", 1..=99, 1);
    let regiments = table.get("regiments").and_then(|node| node.number(1..=999));
    let name = table.get("name").and_then(Node::name);
    let corps = table.get("corps").and_then(Node::name);
    let morale = table.get("morale").and_then(Node::variant);
    let state = table.get("state").and_then(Node::variant).unwrap_or_default();
    let fatigue = table.number_or("fatigue", 0..=rules.fatigue.most.into(), 0);
    let guns = table.number_or("guns", 0..=MOST_GUNS.into(), 0);
    let rearguard = table.get("rearguard").and_then(Node::flag).unwrap_or(false);
    let arrives = table.number_or("arrives", 1..=MOST_TURNS, 1);
    let shipping = table.get("shipping").and_then(|node| shipping(node, arm));

    let mut unit = Formation::new(id?, side?, arm?, hex?, Men(men?));
    unit.name = name.unwrap_or(unit.name);
    unit.corps = corps;
    unit.brigades = brigades;
    unit.regiments = regiments.unwrap_or(usual_regiments(&unit, scale));
    unit.morale = morale.unwrap_or(unit.morale);
    unit.state = state;
    unit.fatigue = fatigue;
    unit.guns = guns;
    unit.rearguard = rearguard;
    unit.arrives = arrives;
    unit.shipping = shipping;
    Some(unit)
}

/// How many a unit has if its file does not say.
pub fn usual_regiments<C>(unit: &Formation<C>, scale: Option<Scale>) -> u16 {
    unit.brigades
        * if scale == Some(Scale::Regiments) || unit.arm == Arm::Artillery { 1 } else { 4 }
}

fn shipping(node: Node, arm: Option<Arm>) -> Option<ShippingValue> {
    let table = node.table(&["with", "without"]);
    let with = table.need("with")?.decimal(0.0..=1000.0)?;
    let without = if arm == Some(Arm::Train) {
        with
    } else {
        table.need("without")?.decimal(0.0..=1000.0)?
    };
    Some(ShippingValue { with, without })
}

pub fn check(
    table: &Table,
    unit: &Formation<String>,
    rules: &Rules,
    calendar: &Calendar,
    withdrawing: Side,
) {
    if let Some(node) = table.get("guns").filter(|_| unit.guns > 0) {
        node.ensure(matches!(unit.arm, Arm::Infantry | Arm::Artillery), || {
            "cavalry and trains cannot man guns".into()
        });
        if unit.state == State::Routed || unit.men.0 / rules.guns.crew.0 < unit.guns {
            node.warn(format!(
                "a gun needs an unrouted crew of {}; those without one start loose in the hex",
                rules.guns.crew
            ));
        }
    }
    if let Some(node) = table.get("rearguard").filter(|_| unit.rearguard) {
        node.ensure(unit.side == withdrawing, || {
            format!("only the withdrawing side, the {withdrawing}, posts a rearguard")
        });
        node.ensure(unit.arm != Arm::Train && unit.state != State::Routed, || {
            "a routed unit or a train cannot be posted".into()
        });
        node.ensure(unit.arrives == 1, || "a unit that has yet to arrive cannot be posted".into());
    }
    if let Some(node) = table.get("arrives").filter(|_| unit.arrives > calendar.turns) {
        node.warn(format!(
            "turn {} is after the game ends, so this unit never arrives",
            unit.arrives
        ));
    }
}
