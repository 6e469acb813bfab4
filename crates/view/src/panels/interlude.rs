//! How a campaign stands after a battle.

use std::sync::Arc;

use bevy::prelude::{Commands, MessageWriter, Res, ResMut, Resource};
use bevy_egui::egui::Ui;
use skedaddle_campaign::Campaign;
use skedaddle_files::{Member, Record, Whereabouts};
use skedaddle_rules::{Arrival, Men, Scenario, Side};

use super::report::Recorded;
use super::sheet::{Sheet, scrolled};
use crate::app::actions::Action;
use crate::app::navigation::{Go, Launch, Notice};
use crate::app::settings::Settings;
use crate::app::words::{plural, sentence};
use crate::theme::{DANGER, FAINT, GO, INK, WARNING, note, pick, primary, section, strong, table};

/// Whose army the sheet may show.
#[derive(Resource)]
pub enum Armies {
    Both,
    /// Under fog, against the computer.
    Own(Side),
    /// Under fog, with two people at the screen: whichever has asked.
    Asked(Option<Side>),
}

impl Armies {
    pub fn of(record: &Record) -> Self {
        let next = Campaign::of(record).and_then(|campaign| campaign.next_battle().ok());
        let has_fog = record.scenario().fog || next.is_some_and(|file| file.scenario.fog);
        match Side::BOTH.map(|side| has_fog && record.players().of(side).is_none()) {
            [false, false] => Self::Both,
            [true, true] => Self::Asked(None),
            [is_union, _] => Self::Own(if is_union { Side::Union } else { Side::Confederate }),
        }
    }
}

/// The next battle, as it has been drafted.
#[derive(Resource)]
pub struct Sequel(Option<Arc<Scenario>>);

pub fn open<R: Recorded>(screen: Res<R>, mut commands: Commands) {
    let next = Campaign::of(screen.record()).and_then(|campaign| campaign.next_battle().ok());
    commands.insert_resource(Sequel(next.map(|file| file.scenario)));
    commands.insert_resource(Armies::of(screen.record()));
}

pub fn show<R: Recorded>(
    mut sheet: Sheet,
    screen: Res<R>,
    settings: Res<Settings>,
    mut armies: ResMut<Armies>,
    sequel: Res<Sequel>,
    mut notice: ResMut<Notice>,
    mut go: MessageWriter<Go>,
) {
    let record = screen.record();
    let Some(campaign) = Campaign::of(record) else { return };
    sheet.show(&heading(&campaign), 760.0, &settings.key_name(Action::Cancel), |ui, _| {
        standing(ui, &campaign, sequel.0.as_deref(), record.scenario().withdrawing, &mut armies);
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

fn standing(
    ui: &mut Ui,
    campaign: &Campaign,
    next: Option<&Scenario>,
    side: Side,
    armies: &mut Armies,
) {
    scrolled(ui, 44.0, |ui| {
        for verdict in &campaign.fought {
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
        let Some(next) = next else { return };
        match armies {
            Armies::Both => {
                army(ui, campaign, next, side);
                strength(ui, campaign, side.enemy());
            }
            Armies::Own(own) => army(ui, campaign, next, *own),
            Armies::Asked(asked) => {
                note(ui, "Under fog each player may see his own army, while the other looks away.");
                let sides = Side::BOTH.map(|side| (Some(side), format!("The {side} army")));
                pick(ui, asked, [(None, "Neither".into())].into_iter().chain(sides));
                asked.inspect(|&own| army(ui, campaign, next, own));
            }
        }
    });
}

fn strength(ui: &mut Ui, campaign: &Campaign, side: Side) {
    let comes = |member: &&Member| campaign.arrival(member) != Arrival::Never;
    let units = || members(campaign, side).filter(comes).map(|member| &member.formation);
    let men: Men = units().map(|unit| unit.men).sum();
    let guns = plural(units().map(|unit| unit.guns).sum::<u32>(), "gun");
    section(ui, format!("The {side} army"));
    ui.label(format!("It marches with {men} men and {guns}, counting those that it has captured."));
}

fn members(campaign: &Campaign, side: Side) -> impl Iterator<Item = &Member> {
    campaign.roster.iter().filter(move |member| member.formation.side == side)
}

fn army(ui: &mut Ui, campaign: &Campaign, next: &Scenario, side: Side) {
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
    for change in units.iter().filter_map(|unit| renaming(next, unit)) {
        ui.label(change);
    }
    table(ui, "roster".into(), 22.0, |ui| {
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
                line(ui, campaign, next, unit);
                ui.end_row();
            }
        }
    });
}

/// A unit as the next battle has it, if it comes.
fn namesake<'a>(next: &'a Scenario, unit: &Member) -> Option<&'a skedaddle_rules::Formation> {
    next.formations.iter().find(|listed| skedaddle_campaign::is_same(unit, listed))
}

fn renaming(next: &Scenario, unit: &Member) -> Option<String> {
    let (old, new) = (&unit.formation.name, &namesake(next, unit)?.name);
    (old != new).then(|| sentence(format!("In {}, {old} goes by the name of {new}", next.name)))
}

fn line(ui: &mut Ui, campaign: &Campaign, next: &Scenario, unit: &Member) {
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
        &crate::app::words::shortened(&unit.formation.name, 28),
        &unit.formation.men.to_string(),
        &guns,
        port,
        &wait,
    ] {
        ui.label(cell);
    }
    let turns = next.calendar.turns;
    ui.label(match (namesake(next, unit).map(|listed| listed.arrives), campaign.arrival(unit)) {
        (None, _) => strong("never", DANGER),
        (Some(turn), Arrival::Late(_)) => {
            strong(format!("late, on turn {turn} of {turns}"), WARNING)
        }
        (Some(1), _) => strong("in time", GO),
        (Some(turn), _) => strong(format!("in time, on turn {turn} of {turns}"), GO),
    });
}

#[cfg(test)]
mod tests {
    use skedaddle_files::{Players, ScenarioFile};

    use super::*;

    #[test]
    fn a_unit_that_changes_its_name_is_said_to() {
        let campaign =
            Campaign::of(&crate::testing::fought("james-to-bull-run", Players::default())).unwrap();
        let next = campaign.next_battle().unwrap().scenario;
        let changes: Vec<_> =
            campaign.roster.iter().filter_map(|unit| renaming(&next, unit)).collect();
        assert!(
            changes.iter().any(|change| change.contains("McCall goes by the name of")),
            "{changes:?}"
        );
    }

    #[test]
    fn under_fog_no_player_is_shown_the_other_army() {
        let armies = |fog: &str, players| {
            let file = ScenarioFile::open("james-to-bull-run", &[format!("fog={fog}")]).unwrap();
            Armies::of(&Record::begin(&file, 1, players))
        };
        let pursuer = || Players::solo(Side::Confederate, "veteran".into());
        assert!(matches!(armies("true", pursuer()), Armies::Own(Side::Confederate)));
        assert!(matches!(armies("true", Players::default()), Armies::Asked(None)));
        assert!(matches!(armies("false", pursuer()), Armies::Both));
    }
}
