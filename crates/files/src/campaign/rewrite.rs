//! A scenario's text, rewritten for its place in a campaign.

use serde::Serialize;
use skedaddle_rules::{Arrival, Formation, Scenario, State};
use toml_edit::ser::ValueSerializer;
use toml_edit::{ArrayOfTables, Item, Value};

use super::{Campaign, Engagement, Member};
use crate::ScenarioFile;
use crate::scenario::document::{document, slot, table};

pub(super) fn battle(
    campaign: &Campaign,
    engagement: &Engagement,
    alone: &ScenarioFile,
) -> Option<String> {
    let mut document = document(alone.source().text())?;
    let top = document.as_table_mut();
    if let Some(ports) = &engagement.home_ports {
        *slot(top, "home_ports", Item::None) = value(ports)?.into();
    }
    if let Some(next) = campaign.engagements.get(campaign.fought.len() + 1) {
        *slot(top, "sequel", Item::None) = value(next.sequel())?.into();
    }
    if let Some(par) = engagement.par {
        *slot(table(top, "victory")?, "par", Item::None) = value(par)?.into();
    }
    // The worth is fixed, so that each unit which fails to come costs its share of the score.
    let own_worth = u32::try_from(alone.scenario.worth()).ok();
    if let Some(worth) = engagement.worth.or(own_worth.filter(|_| !campaign.fought.is_empty())) {
        *slot(table(top, "victory")?, "worth", Item::None) = value(worth)?.into();
    }
    if !campaign.fought.is_empty() {
        let units = order_of_battle(campaign, engagement, &alone.scenario);
        let tables = units.iter().map(|unit| Item::from(value(unit)?).into_table().ok());
        *slot(top, "units", Item::None) = tables.collect::<Option<ArrayOfTables>>()?.into();
    }
    Some(document.to_string())
}

fn value(value: impl Serialize) -> Option<Value> {
    value.serialize(ValueSerializer::new()).ok()
}

/// The scenario's own units as the roster has left them, and then the rest of the roster.
fn order_of_battle(
    campaign: &Campaign,
    engagement: &Engagement,
    scenario: &Scenario,
) -> Vec<Formation<String>> {
    let reinforcement = |member: &Member, unit: &Formation<String>, earliest: u16| {
        let (hex, turn) = engagement.entrance(unit.side, campaign.arrival(member))?;
        let mut unit = unit.clone();
        unit.hex = hex;
        unit.arrives = earliest.max(turn);
        unit.state = State::Good;
        unit.fatigue = 0;
        unit.rearguard = false;
        Some(unit)
    };
    let listed = scenario.units().map(|id| scenario.listing(id)).filter_map(|own| {
        let Some(member) = campaign.roster.iter().find(|member| member.is(&own)) else {
            return Some(own);
        };
        let mut unit = own.clone();
        unit.men = member.formation.men;
        unit.guns = member.formation.guns;
        match campaign.arrival(member) {
            Arrival::InTime => Some(unit),
            _ => reinforcement(member, &unit, own.arrives),
        }
    });
    let unlisted = campaign
        .roster
        .iter()
        .filter(|member| !scenario.formations.iter().any(|own| member.is(own)));
    listed
        .chain(unlisted.filter_map(|member| reinforcement(member, &member.formation, 2)))
        .collect()
}
