//! What the players are told before a battle, and how a game stands in a line.

use bevy_egui::egui::Ui;
use skedaddle_files::{CampaignFile, Players, Record, Recorded};
use skedaddle_rules::{Clock, Scenario, Score, Side};

use crate::app::words::plural;
use crate::theme::{self, GO, INK, note, section, strong};

pub fn show(ui: &mut Ui, scenario: &Scenario, campaign: Option<&CampaignFile>, sides: &[Side]) {
    if let Some(campaign) = campaign {
        theme::card(ui, |ui| ui.label(place(campaign)));
    }
    orders(ui, scenario, sides);
    let side = scenario.withdrawing;
    let turns = plural(scenario.calendar.turns, "turn");
    let [par, least] = [scenario.par(), scenario.par() + scenario.rules.score.draw].map(f64::from);
    let task = if scenario.victory.par_is_hidden {
        format!(
            "The {side} side has {turns}, and saving the whole army scores 100. Par is told at the end, since it was reckoned from both armies."
        )
    } else if sides == [side.enemy()] {
        let most = f64::from(scenario.par() - scenario.rules.score.draw);
        format!(
            "You have {turns} to hold the enemy's score under {most:.1}. Par is {par:.1}, and he scores 100 if his whole army gets away."
        )
    } else {
        format!(
            "The {side} side has {turns} to score more than {least:.1}. Par is {par:.1}, and saving the whole army is 100."
        )
    };
    ui.label(strong(task, GO));
    if scenario.fog {
        note(ui, "Fog of war: what is shaded is out of sight, and ~ marks an estimate.");
    }
    if !scenario.briefing.history.is_empty() {
        section(ui, "What is history, and what is ours");
        note(ui, &scenario.briefing.history);
    }
}

pub fn orders(ui: &mut Ui, scenario: &Scenario, sides: &[Side]) {
    for &side in sides {
        ui.label(strong(format!("To the {side} commander"), INK));
        let usual = if side == scenario.withdrawing {
            "Get the army away."
        } else {
            "Catch the enemy before he gets away."
        };
        ui.label(
            Some(scenario.briefing.orders[side as usize].as_str())
                .filter(|orders| !orders.is_empty())
                .unwrap_or(usual),
        );
        ui.add_space(6.0);
    }
}

/// Where a battle stands in its campaign.
fn place(campaign: &CampaignFile) -> String {
    let number = campaign.fought.len() + 1;
    let all = campaign.stages.len();
    format!(
        "Battle {number} of {all} in {}. The margins over and under par are added up to decide it.",
        campaign.name
    )
}

/// How a saved game stands, in a line.
pub fn describe(record: &Recorded) -> String {
    let record = match record {
        Recorded::Battle(record) => return describe_battle(record),
        Recorded::Dots(record) => record,
    };
    let who = who(record.players(), record.is_only_for_reading().is_some(), record.is_umpired());
    let battle = record.battle().map(|own| format!(", in a battle ({})", own.scenario().name));
    let standing = standing(&record.theatre().roll, record.last().clock, record.last().score);
    format!("{who}{}, {standing}", battle.unwrap_or_default())
}

pub fn describe_battle(record: &Record) -> String {
    let who = who(record.players(), record.is_only_for_reading().is_some(), record.is_umpired());
    let linked = if record.scenario_file().campaign().is_some() { "Campaign, " } else { "" };
    let help = if record.is_assisted() { ", assisted" } else { "" };
    let standing = standing(record.scenario(), record.last().clock, record.last().score);
    format!("{linked}{who}{help}, {standing}")
}

fn who(players: &Players, is_copy: bool, is_umpired: bool) -> String {
    match Side::BOTH.map(|side| players.of(side)) {
        _ if is_copy => "A copy for readers".into(),
        _ if is_umpired => "Umpired".into(),
        [None, None] => "Hot-seat".into(),
        [None, Some(opponent)] => format!("Union against {opponent}"),
        [Some(opponent), None] => format!("Confederate against {opponent}"),
        [Some(union), Some(confederate)] => format!("Union {union} against {confederate}"),
    }
}

fn standing(scenario: &Scenario, clock: Clock, score: Score) -> String {
    if !clock.over {
        return format!("turn {} of {}", clock.turn, scenario.calendar.turns);
    }
    let verdict = score.winner.map_or("drawn".into(), |side| format!("{side} victory"));
    let [score, par] = [score.total(), score.par].map(f64::from);
    format!("{verdict} (score {score:.1}, par {par:.1})")
}
