//! Reading a campaign's file. Its units, leaders, rules and briefing are read as a scenario's are.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::{Arc, LazyLock};

use serde::Deserialize;
use serde_json::{Value, json};
use skedaddle_rules::dots::{Country, DotId, Numbers, Theatre};
use skedaddle_rules::{Arm, Formation, Hex, Rules, Scale, Scenario, Side, Survey, UnitId};

use super::{TheatreFile, country};
use crate::scenario::node::{self, Node, Table};
use crate::scenario::{self, clock, draft, keys, leaders, rules, units};
use crate::{Folder, Key, Problem, Problems, SIDES, ScenarioFile, Source, write_scenario};

/// The newest format that this release reads.
const FORMAT: i64 = 1;
const MOST_DAYS: i64 = 60;
const MOST_UNITS: usize = 200;
/// Infantry units of more men than this, on average, are divisions.
const LARGEST_BRIGADE: u32 = 3000;

pub(crate) const KEYS: &[&str] = &[
    "format",
    "name",
    "summary",
    "briefing",
    "withdrawing",
    "scale",
    "fog",
    "start",
    "days",
    "rations",
    "home_ports",
    "rules",
    "campaign",
    "victory",
    "dots",
    "roads",
    "rivers",
    "mountains",
    "seas",
    "units",
    "leaders",
];

static USUAL: LazyLock<Value> = LazyLock::new(|| {
    let file: Value = toml::from_str(skedaddle_assets::DOTS).expect("the built-in file is valid");
    file["campaign"].clone()
});

/// A record's own copies of the numbers, which stand in for today's defaults.
#[derive(Clone, Copy)]
pub(super) struct Stored<'a> {
    pub rules: &'a Value,
    pub numbers: &'a Value,
}

impl TheatreFile {
    /// Reads a campaign's text. Any scenarios that its dots name are in `folder`.
    pub fn open_text(
        source: Source,
        folder: &Folder,
        settings: &[String],
    ) -> Result<Self, Problems> {
        let find = |name: &str| {
            let name = Path::new(name);
            let source = folder.find(name)?;
            if super::has_dots(&source) {
                return Err(Problem::with_file(
                    source.name(),
                    "is a campaign on dots, and has no hexes to fight on",
                )
                .into());
            }
            let file = ScenarioFile::import(source, &folder.of(name), &[])?;
            // Only its ground is wanted, and a record should hold no more.
            Ok(write_scenario(&draft::draft(file.scenario.map.survey().clone())))
        };
        Self::read(source, settings, None, &find)
    }

    /// The text of each scenario that a dot names for its ground, by that name.
    pub fn grounds(&self) -> &BTreeMap<String, String> {
        &self.grounds
    }

    /// Reads a campaign's text, with the [grounds](Self::grounds) that it had.
    pub fn with_grounds(
        source: Source,
        settings: &[String],
        grounds: &BTreeMap<String, String>,
    ) -> Result<Self, Problems> {
        Self::read_over(source, settings, None, grounds)
    }

    /// The same campaign under other settings.
    pub fn with_settings(&self, settings: &[String]) -> Result<Self, Problems> {
        Self::read_over(self.source.clone(), settings, None, &self.grounds)
    }

    /// Reads one whose grounds are at hand.
    pub(super) fn read_over(
        source: Source,
        settings: &[String],
        stored: Option<Stored>,
        grounds: &BTreeMap<String, String>,
    ) -> Result<Self, Problems> {
        let find = |name: &str| match grounds.get(name) {
            Some(text) => Ok(text.clone()),
            None => Ok(Source::built_in(name)?.text().into()),
        };
        Self::read(source, settings, stored, &find)
    }

    fn read(
        source: Source,
        settings: &[String],
        stored: Option<Stored>,
        find: &dyn Fn(&str) -> Result<String, Problems>,
    ) -> Result<Self, Problems> {
        let grounds = RefCell::new(BTreeMap::new());
        let inner = RefCell::new(Vec::new());
        let ground = |name: &str| -> Option<Survey> {
            let read = find(name).and_then(|text| {
                let file = ScenarioFile::read(Source::new(name, &text), &[])?;
                grounds.borrow_mut().insert(name.to_owned(), text);
                Ok(file.scenario.map.survey().clone())
            });
            read.map_err(|Problems(problems)| inner.borrow_mut().extend(problems)).ok()
        };
        let read = node::read(&source, settings, KEYS, |root| theatre(root, stored, &ground));
        let (theatre, warnings) =
            read.map_err(|Problems(own)| Problems([own, inner.take()].concat()))?;
        Ok(Self {
            theatre: Arc::new(theatre),
            warnings,
            source,
            settings: settings.into(),
            grounds: grounds.take(),
            par_is_reckoned: false,
        })
    }

    /// Every key of the campaign's rules and of its battles', and the most useful of its own.
    pub fn keys(&self) -> Vec<Key> {
        let Theatre { roll, numbers, rations, .. } = &*self.theatre;
        let own = [
            ("days", json!(roll.calendar.turns / 3), "days in the campaign, each of three turns"),
            ("rations", json!(rations), "days of food with which the withdrawing side sets out"),
            ("fog", json!(roll.fog), "whether each side knows only what it sees"),
            ("victory.par", json!(roll.par()), "the score that the withdrawing side must beat"),
            ("roads.N.miles", Value::Null, "the length of the Nth road; `brigades` is its room"),
            ("units.ID.men", Value::Null, "a unit's men; its other keys go the same way"),
            ("units.ID.dot", Value::Null, "where a unit starts"),
            ("leaders.N.rating", Value::Null, "the chances in six that the Nth leader is prompt"),
        ];
        let mut keys = keys::documented(skedaddle_assets::DOTS, &json!({ "campaign": numbers }));
        keys.extend(own.map(Key::from));
        keys.extend(keys::documented(skedaddle_assets::RULES, &json!(roll.rules)));
        keys
    }
}

fn theatre(
    root: Node,
    stored: Option<Stored>,
    ground: &dyn Fn(&str) -> Option<Survey>,
) -> Option<Theatre> {
    root.check_format(FORMAT)?;
    let top = root.table(KEYS);
    top.need("format");
    let withdrawing =
        top.get("withdrawing").and_then(|node| node.word(SIDES)).unwrap_or(Side::Union);
    let numbers = numbers(&top, stored)?;
    let country = country::read(&top, numbers.stretch, withdrawing, ground);
    let start = top.get("start").and_then(|node| node.parsed(clock::DATE_FORM, clock::read_date));
    let days = top.need("days").and_then(|node| node.number(1..=MOST_DAYS));
    let start = start.unwrap_or(clock::read(None).start);

    let mut roll = draft::draft(draft::clear_ground(1, 1));
    roll.withdrawing = withdrawing;
    roll.calendar = Theatre::calendar(start, days.unwrap_or(MOST_DAYS as u16), withdrawing);
    roll.scale = top.get("scale").and_then(Node::variant).or_else(|| Some(usual_scale(&top)));
    let base = rules::defaults(roll.scale, stored.map(|stored| stored.rules));
    let base: Rules = base.map_or_else(|cause| root.fail(cause), Some)?;
    roll.rules = top.get("rules").map_or(base.clone(), |node| rules::read(node, base));
    let ports = top.get("home_ports").and_then(scenario::home_ports);
    roll.home_ports = ports.unwrap_or(roll.rules.embarkation.home_ports.clone());
    roll.fog = top.get("fog").and_then(Node::flag).unwrap_or(false);
    roll.name = top.get("name").and_then(Node::name).unwrap_or(roll.name);
    roll.briefing = scenario::briefing(&top);
    if let Some(victory) = top.get("victory").map(|node| node.table(&["par", "worth"])) {
        roll.victory.par = victory.get("par").and_then(|par| par.decimal(-1000.0..=1000.0));
        roll.victory.worth =
            victory.get("worth").and_then(|worth| worth.number(1..=u32::MAX.into()));
    }
    let (starts, reported) = enlist(&top, country.as_ref(), &mut roll);
    leaders::appoint(&top, &mut roll);
    let rations = top.number_or("rations", 0..=99, numbers.rations);
    Some(Theatre {
        roll: Arc::new(roll),
        country: Arc::new(country?),
        numbers,
        starts,
        rations,
        reported,
    })
}

fn numbers(top: &Table, stored: Option<Stored>) -> Option<Numbers> {
    let mut tree = USUAL.clone();
    let names: Vec<String> = tree.as_object()?.keys().cloned().collect();
    let own = top.get("campaign");
    let own = own.map(|node| node.table(&names.iter().map(String::as_str).collect::<Vec<_>>()));
    for name in &names {
        let [least, most] = Numbers::range(name).map(i64::from);
        let kept = stored.and_then(|stored| stored.numbers[name].as_i64());
        let given = own.as_ref().and_then(|own| own.get(name)?.number(least..=most));
        if let Some(number) = given.or(kept.filter(|number| (least..=most).contains(number))) {
            tree[name] = number.into();
        }
    }
    Numbers::deserialize(tree).ok()
}

/// The scale is needed before the units can be read, so this looks at them and reports nothing.
fn usual_scale(top: &Table) -> Scale {
    let items = top.get("units").map(Node::items).unwrap_or_default();
    let is_infantry = |unit: &&Node| {
        unit.peek("arm").is_some_and(|arm| arm.trim().eq_ignore_ascii_case(Arm::Infantry.as_ref()))
    };
    let men = |unit: &Node| skedaddle_rules::spelling::whole_number(unit.peek("men")?.trim());
    let sizes: Vec<i64> = items.iter().filter(is_infantry).filter_map(men).collect();
    let all = sizes.iter().fold(0i64, |sum, &men| sum.saturating_add(men));
    if all > sizes.len() as i64 * i64::from(LARGEST_BRIGADE) {
        Scale::Divisions
    } else {
        Scale::Brigades
    }
}

/// Adds the units to the roll. It gives where each starts, and those whose start is known.
fn enlist(
    top: &Table,
    country: Option<&Country>,
    roll: &mut Scenario,
) -> (Vec<DotId>, Vec<UnitId>) {
    let items = top.list("units");
    let (mut starts, mut reported, mut ids) = (Vec::new(), Vec::new(), BTreeSet::new());
    if let Some(extra) = items.get(MOST_UNITS) {
        extra.fail::<()>(format!("a campaign on dots may have at most {MOST_UNITS} units"));
        return (starts, reported);
    }
    let keys = units::KEYS.iter().map(|&key| if key == "hex" { "dot" } else { key });
    let keys: Vec<&str> = keys.chain(["reported"]).collect();
    for item in items.into_iter().map(Node::of_a_unit) {
        let table = item.table(&keys);
        let id = table.need("id").and_then(|node| units::unique_id(node, &mut ids));
        let dot = table.need("dot").and_then(|node| country::dot(node, country?));
        let is_reported = table.get("reported").and_then(Node::flag).unwrap_or(false);
        let unit = units::formation(&table, id, || Some(Hex::FIRST), &roll.rules, roll.scale);
        let (Some(unit), Some(dot), Some(country)) = (unit, dot, country) else { continue };
        units::check(&table, &unit, &roll.rules, &roll.calendar, roll.withdrawing);
        let is_enemy = |(other, &start): (&Formation, &DotId)| {
            start == dot && other.side != unit.side && other.arrives == 1
        };
        if unit.arrives == 1 && roll.formations.iter().zip(&starts).any(is_enemy) {
            table.get("dot").unwrap_or(item).fail::<()>(format!(
                "{} already holds {} units; start this one at another dot, or give it `arrives`",
                country[dot].name,
                unit.side.enemy()
            ));
        }
        reported.extend(is_reported.then_some(UnitId(starts.len() as u16)));
        starts.push(dot);
        roll.enlist(unit);
    }
    (starts, reported)
}
