//! Campaign files.

use std::path::Path;

use skedaddle_rules::{Formation, Hex, Scenario};

use super::{CampaignFile, Stage};
use crate::scenario::node::{self, Node, Table};
use crate::scenario::{clock, home_ports, map, settings};
use crate::{Folder, Problems, ScenarioFile, Source};

const KEYS: &[&str] = &["format", "name", "summary", "battles"];
const FIRST_KEYS: &[&str] = &["scenario", "home_ports", "par", "worth"];
const LATER_KEYS: &[&str] =
    &["scenario", "home_ports", "par", "worth", "after", "entry", "entry_turns"];

/// The newest campaign format that this release reads.
const FORMAT: i64 = 1;

/// The first battle of the campaign in `source`, whose scenario files are in `folder`.
pub fn open(
    source: &Source,
    folder: &Folder,
    settings: &[String],
) -> Result<ScenarioFile, Problems> {
    let (own, first): (Vec<String>, Vec<String>) =
        settings.iter().cloned().partition(|setting| settings::section(setting) == "battles");
    let lasts =
        |setting: &&String| settings::is_rule(setting) || settings::section(setting) == "fog";
    let rules: Vec<String> = first.iter().filter(lasts).cloned().collect();
    let mut inner = Vec::new();
    let read = node::read(source, &own, KEYS, |root| {
        root.check_format(FORMAT)?;
        let top = root.table(KEYS);
        top.need("format");
        let battles = top.need("battles")?;
        let most = CampaignFile::MOST_BATTLES;
        battles.ensure((1..=most).contains(&battles.list().len()), || {
            format!("list from 1 to {most} battles")
        })?;
        let mut stages = Vec::new();
        let mut units = Vec::new();
        let mut draw = None;
        for (place, item) in battles.list().into_iter().enumerate() {
            let table = item.table(if place == 0 { FIRST_KEYS } else { LATER_KEYS });
            let Some(name) = table.need("scenario").and_then(Node::name) else { continue };
            let name = Path::new(&name);
            match folder
                .find(name)
                .map_err(Problems::from)
                .and_then(|source| ScenarioFile::import(source, &folder.of(name), &rules))
            {
                Ok(file) => {
                    if file.scenario.underlay.is_some() {
                        item.warn("a campaign does not carry this battle's picture, so its ground is drawn");
                    }
                    draw.get_or_insert(file.scenario.rules.score.draw);
                    check_ids(item, &file.scenario, &mut units);
                    stages.extend(stage(&table, &file, place > 0));
                }
                Err(Problems(problems)) => {
                    table.get("scenario")?.fail::<()>("this scenario cannot be played");
                    inner.extend(problems);
                }
            }
        }
        Some(CampaignFile {
            name: top.get("name").and_then(Node::name).unwrap_or_else(|| "Untitled".into()),
            summary: top.get("summary").and_then(Node::name).unwrap_or_default(),
            stages,
            settings: rules.clone(),
            draw: draw?,
            fought: Vec::new(),
            roster: Vec::new(),
        })
    });
    let (campaign, warnings) = read.map_err(|Problems(own)| Problems([own, inner].concat()))?;
    let mut file = campaign.battle(&first, |_, _| ())?;
    file.warnings.extend(warnings);
    Ok(file)
}

/// An id names one unit all through a campaign.
fn check_ids(battle: Node, scenario: &Scenario, earlier: &mut Vec<Formation>) {
    for unit in &scenario.formations {
        match earlier.iter().find(|other| other.id.to_lowercase() == unit.id.to_lowercase()) {
            None => earlier.push(unit.clone()),
            Some(other) => {
                battle.ensure((other.side, other.arm) == (unit.side, unit.arm), || {
                    format!(
                        "`{}` is {} {} here, and was {} {} before",
                        unit.id, unit.side, unit.arm, other.side, other.arm
                    )
                });
            }
        }
    }
}

fn stage(table: &Table, file: &ScenarioFile, is_later: bool) -> Option<Stage> {
    let scenario = &file.scenario;
    let entry_turns = table.get("entry_turns").and_then(|node| entry_turns(node, scenario));
    let mut entry: [Option<Hex>; 2] = [None; 2];
    for node in table.get("entry").map(Node::entries).unwrap_or_default() {
        if let Some(side) = map::side_key(node) {
            entry[side as usize] = map::land_hex(node, &scenario.map);
        }
    }
    if let Some(node) = table.get("entry_turns") {
        node.ensure(table.get("entry").is_some(), || {
            "`entry_turns` needs an `entry` hex for a side".into()
        });
    }
    Some(Stage {
        name: scenario.name.clone(),
        scenario: file.source().text().into(),
        turns: scenario.calendar.turns,
        ids: scenario.formations.iter().map(|unit| unit.id.to_lowercase()).collect(),
        home_ports: table.get("home_ports").and_then(home_ports),
        par: table.get("par").and_then(|par| par.decimal(-1000.0..=1000.0)),
        worth: table.get("worth").and_then(|worth| worth.number(1..=u32::MAX.into())),
        after: if is_later { table.need("after")?.number(0..=99)? } else { 0 },
        entry_turns: entry_turns.unwrap_or(vec![2]),
        entry,
    })
}

fn entry_turns(node: Node, scenario: &Scenario) -> Option<Vec<u16>> {
    let turns: Vec<u16> = node
        .list()
        .into_iter()
        .map(|turn| turn.number(2..=clock::MOST_TURNS))
        .collect::<Option<_>>()?;
    node.ensure((1..=21).contains(&turns.len()), || "list from 1 to 21 entry turns".into())?;
    if turns.iter().any(|&turn| turn > scenario.calendar.turns) {
        node.warn(format!(
            "the battle has {} turns, so some units would never enter",
            scenario.calendar.turns
        ));
    }
    Some(turns)
}
