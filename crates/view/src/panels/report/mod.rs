//! The after-action report: a grade, the score explained, the coach's review, and each unit's fate.

mod fates;
mod graph;
mod reckoning;
mod review;

use bevy::prelude::{Commands, MessageWriter, Res, ResMut, Resource};
use bevy_egui::egui::Ui;
use skedaddle_coach::Puzzle;
use skedaddle_files::{Occasion, Record, fresh_seed};
use skedaddle_rules::Side;

pub use reckoning::Reckoning;

use super::sheet::{Sheet, scrolled};
use crate::app::actions::Action;
use crate::app::honours::soloist;
use crate::app::navigation::{Dialog, Go, Launch};
use crate::app::settings::Settings;
use crate::jobs::Jobs;
use crate::online::Connection;
use crate::playback::review::Reviewing;
use crate::storage::Files;
use crate::theme::{self, GO, button, note, primary};
use crate::transfer::clipboard::CopyText;

/// A screen's resource that has a game's record.
pub trait Recorded: Resource {
    /// The whole truth of it.
    fn record(&self) -> &Record;
}

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Coach,
    Score,
    Fates,
}

#[derive(Resource)]
pub struct Report {
    tab: Tab,
    course: graph::Course,
}

/// A player who has not won finds it open at the coach.
pub fn open<R: Recorded>(screen: Res<R>, mut commands: Commands) {
    let record = screen.record();
    let is_beaten = soloist(record).is_some_and(|side| record.last().score.winner != Some(side));
    let tab = if is_beaten && Puzzle::of(record).is_none() { Tab::Coach } else { Tab::Score };
    commands.insert_resource(Report { tab, course: graph::course(record) });
}

pub fn show<R: Recorded>(
    mut sheet: Sheet,
    screen: Res<R>,
    settings: Res<Settings>,
    files: Res<Files>,
    jobs: Res<Jobs>,
    connection: Option<Res<Connection>>,
    mut report: ResMut<Report>,
    mut reviewing: ResMut<Reviewing>,
    mut go: MessageWriter<Go>,
    mut copy: MessageWriter<CopyText>,
) {
    let (record, Report { tab, course }) = (screen.record(), &mut *report);
    let (winner, puzzle) = (record.last().score.winner, Puzzle::of(record));
    let is_solved = puzzle.map(|(_, puzzle)| winner == Some(puzzle.side));
    let verdict = match (is_solved, winner) {
        (Some(true), _) => "Solved".into(),
        (Some(false), _) => "Not solved".into(),
        (None, Some(side)) => format!("A {side} victory"),
        (None, None) => "A drawn battle".into(),
    };
    sheet.show(&verdict, 820.0, &settings.key_name(Action::Cancel), |ui, dialog| {
        let is_narrow = ui.available_width() < 480.0;
        scrolled(ui, if is_narrow { 93.0 } else { 44.0 }, |ui| {
            if puzzle.is_none() {
                Reckoning::of(record).grades(ui);
            }
            if let Some(&Occasion::Day(date)) = record.occasion() {
                copy.write_batch(share(ui, &settings, &files, date));
            }
            let tabs =
                [(Tab::Coach, "The coach"), (Tab::Score, "The score"), (Tab::Fates, "Each unit")];
            theme::pick(ui, tab, tabs.into_iter().skip(usize::from(puzzle.is_some())));
            match tab {
                Tab::Coach => {
                    _ = go.write_batch(review::show(ui, record, &mut reviewing, &jobs));
                }
                Tab::Score => parts(ui, record, course),
                Tab::Fates => armies(ui, record),
            }
        });
        let again = || {
            let file = record.scenario_file();
            let fresh = || Record::begin(file, fresh_seed(), record.players().clone());
            puzzle.map_or_else(fresh, |(_, puzzle)| puzzle.begin(fresh_seed()))
        };
        let is_played = record.is_only_for_reading().is_none()
            && Side::BOTH.into_iter().any(|side| record.players().of(side).is_none());
        let next = puzzle.and_then(|(number, _)| Puzzle::all().get(number + 1));
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().interact_size.y = ui.spacing().interact_size.y.max(32.0);
            go.write_batch(button(ui, "To the menu").clicked().then(|| Launch::Menu.into()));
            if connection.is_some() {
                super::online::way_to_rematch(ui, dialog);
            } else if is_solved == Some(false) {
                go.write_batch(
                    button(ui, "Show the solution").clicked().then(|| Go::Advised(again().into())),
                );
            } else if is_played && puzzle.is_none() {
                go.write_batch(
                    button(ui, "Fight it again").clicked().then(|| Launch::play(again()).into()),
                );
            }
            if is_narrow {
                ui.end_row();
            }
            let mut pressed = |words| primary(ui, words, "", GO).clicked();
            let launch = match (is_solved, next) {
                (Some(false), _) => pressed("Try again").then(|| Launch::play(again())),
                (_, Some(next)) => {
                    pressed("Next puzzle").then(|| Launch::play(next.begin(fresh_seed())))
                }
                _ if connection.is_some() || record.scenario_file().campaign().is_none() => {
                    pressed("Watch the replay").then(|| Launch::Replay(record.clone(), 0))
                }
                _ if pressed("How the campaign stands") => return dialog.set(Dialog::Interlude),
                _ => None,
            };
            go.write_batch(launch.map(Go::from));
        });
    });
}

/// The player's line for a day's battle, if he has fought it, with a button that copies it.
pub fn share(
    ui: &mut Ui,
    settings: &Settings,
    files: &Files,
    date: jiff::civil::Date,
) -> Option<CopyText> {
    let result = settings.progress.days.get(&date)?;
    let line = result.line(date, files.browser.as_ref().map(|browser| browser.address()));
    theme::card(ui, |ui| {
        ui.label(&line);
        button(ui, "Copy, to share").clicked().then_some(CopyText(line))
    })
}

fn armies(ui: &mut Ui, record: &Record) {
    let (end, side) = (record.position(usize::MAX), record.scenario().withdrawing);
    let kept = record.kept_from();
    if !kept.is_empty() {
        note(ui, "The campaign goes on under fog, so no player is shown the other army.");
    }
    let shown = [side, side.enemy()].into_iter().filter(|side| !kept.contains(&side.enemy()));
    shown.for_each(|side| fates::show(ui, &end, side));
}

fn parts(ui: &mut Ui, record: &Record, course: &graph::Course) {
    if hides_parts(record) {
        note(
            ui,
            "The campaign goes on under fog, and the parts of the score would tell the pursuer how many got away.",
        );
        Reckoning::of(record).total(ui);
    } else if ui.available_width() < 600.0 {
        Reckoning::of(record).score(ui);
        graph::show(ui, record, course);
    } else {
        ui.spacing_mut().item_spacing.x = 24.0;
        ui.columns(2, |columns| {
            Reckoning::of(record).score(&mut columns[0]);
            graph::show(&mut columns[1], record, course);
        });
    }
}

fn hides_parts(record: &Record) -> bool {
    record.kept_from().contains(&record.scenario().withdrawing.enemy())
}

#[cfg(test)]
#[test]
fn a_pursuer_is_not_told_how_many_got_away_while_a_campaign_goes_on_under_fog() {
    use skedaddle_files::{Players, ScenarioFile};
    let hides = |(fog, side)| {
        let file = ScenarioFile::open("james-to-bull-run", &[format!("fog={fog}")]).unwrap();
        hides_parts(&Record::begin(&file, 1, Players::solo(side, "veteran".into())))
    };
    let games = [(true, Side::Confederate), (true, Side::Union), (false, Side::Confederate)];
    assert_eq!(games.map(hides), [true, false, false]);
}
