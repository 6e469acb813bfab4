//! How a campaign stands after a battle.

use bevy::prelude::{MessageWriter, Res, ResMut};
use bevy_egui::egui::{self, Ui};
use skedaddle_files::{Campaign, Member, Record, Whereabouts};
use skedaddle_rules::{Arrival, Men, Side};

use super::report::Recorded;
use super::sheet::{Sheet, scrolled};
use crate::actions::Action;
use crate::navigation::{Go, Launch, Notice};
use crate::settings::Settings;
use crate::theme::{DANGER, FAINT, GO, INK, WARNING, note, primary, section, strong};
use crate::words::plural;

pub fn show<R: Recorded>(
    mut sheet: Sheet,
    screen: Res<R>,
    settings: Res<Settings>,
    mut notice: ResMut<Notice>,
    mut go: MessageWriter<Go>,
) {
    let record = screen.record();
    let Some(campaign) = record.campaign_after() else { return };
    sheet.show(&heading(&campaign), 760.0, &settings.key_name(Action::Cancel), |ui, _| {
        standing(ui, &campaign, record.scenario().withdrawing);
        let words =
            campaign.next_name().map_or("To the menu".into(), |next| format!("On to {next}"));
        if primary(ui, &words, "", GO).clicked() {
            match campaign.next_name().map_or(Ok(Launch::Menu), |_| go_on(&campaign, record)) {
                Ok(launch) => _ = go.write(launch.into()),
                Err(cause) => notice.0 = Some(cause),
            }
        }
    });
}

pub fn heading(campaign: &Campaign) -> String {
    match (campaign.next_name(), campaign.leader()) {
        (Some(next), _) => format!("Before {next}"),
        (None, Some(side)) => format!("The {side} side wins the campaign"),
        (None, None) => "The campaign is drawn".into(),
    }
}

/// The next battle of a campaign, between the same players.
fn go_on(campaign: &Campaign, last: &Record) -> Result<Launch, String> {
    let file = campaign.next_battle().map_err(|problems| problems.to_string())?;
    Ok(Launch::Play {
        record: Record::begin(&file, Campaign::next_seed(last.seed()), last.players().clone()),
        file: None,
    })
}

fn standing(ui: &mut Ui, campaign: &Campaign, side: Side) {
    scrolled(ui, 44.0, |ui| {
        for verdict in campaign.fought() {
            let score = f64::from(verdict.score);
            let par = f64::from(verdict.par);
            ui.label(format!(
                "{}: the {} side scored {score:.1} against a par of {par:.1}.",
                verdict.battle, verdict.withdrawing
            ));
        }
        let leader = if campaign.lead(side).thousandths() < 0 { side.enemy() } else { side };
        ui.label(strong(
            format!("The {leader} side leads by {:.1}.", f64::from(campaign.lead(leader))),
            INK,
        ));
        if campaign.next_name().is_some() {
            army(ui, campaign, side);
            let enemy: Vec<&Member> = members(campaign, side.enemy())
                .filter(|member| campaign.arrival(member) != Arrival::Never)
                .collect();
            let men: Men = enemy.iter().map(|member| member.formation.men).sum();
            let guns: u32 = enemy.iter().map(|member| member.formation.guns).sum();
            section(ui, format!("The {} army", side.enemy()));
            ui.label(format!(
                "It marches with {men} men and {}, counting those that it has captured.",
                plural(guns, "gun")
            ));
        }
    });
}

fn members(campaign: &Campaign, side: Side) -> impl Iterator<Item = &Member> {
    campaign.roster().iter().filter(move |member| member.formation.side == side)
}

fn army(ui: &mut Ui, campaign: &Campaign, side: Side) {
    let mut units: Vec<&Member> = members(campaign, side).collect();
    let order = units.clone();
    units.sort_by_key(|unit| order.iter().position(|other| other.corps == unit.corps));
    let [in_time, late, never] = campaign.arrivals(side);
    section(ui, format!("The {side} army"));
    note(
        ui,
        format!(
            "{in_time} men are in time, {late} are late and {never} never come. The wait is in campaign turns."
        ),
    );
    egui::Grid::new("roster").striped(true).spacing([22.0, 2.0]).min_row_height(15.0).show(
        ui,
        |ui| {
            for heading in ["Corps", "Unit", "Men", "Guns", "Port", "Wait", "Arrives"] {
                ui.label(strong(heading, FAINT));
            }
            ui.end_row();
            for corps in units.chunk_by(|a, b| a.corps == b.corps) {
                for (place, unit) in corps.iter().enumerate() {
                    ui.label(strong(
                        if place == 0 && unit.formation.corps.is_some() { &unit.corps } else { "" },
                        INK,
                    ));
                    line(ui, campaign, unit);
                    ui.end_row();
                }
            }
        },
    );
}

fn line(ui: &mut Ui, campaign: &Campaign, unit: &Member) {
    let (port, wait) = match (&unit.whereabouts, unit.wait) {
        (Whereabouts::Sailed { port, march, refit: refit @ 1.. }, Some(wait))
            if wait == u16::from(*march) + u16::from(*refit) =>
        {
            (port.as_str(), format!("{refit} to refit, {march} to march"))
        }
        (Whereabouts::Sailed { port, .. }, Some(wait)) => {
            (port.as_str(), format!("{wait} to march"))
        }
        (Whereabouts::Scattered, Some(wait)) => ("stragglers", format!("{wait} to gather")),
        (Whereabouts::LeftBehind, _) => ("left behind", String::new()),
        (_, None) => ("lost", String::new()),
        _ => ("by road", "none".into()),
    };
    let guns = Some(unit.formation.guns)
        .filter(|&guns| guns > 0)
        .map(|guns| guns.to_string())
        .unwrap_or_default();
    for cell in [
        &crate::words::shortened(&unit.formation.name, 28),
        &unit.formation.men.to_string(),
        &guns,
        port,
        &wait,
    ] {
        ui.label(cell);
    }
    ui.label(match campaign.arrival(unit) {
        Arrival::InTime => strong("in time", GO),
        Arrival::Late(turns) => strong(format!("{} late", plural(turns, "turn")), WARNING),
        Arrival::Never => strong("never", DANGER),
    });
}
