//! The page for the trial of balance.

use bevy_egui::egui::{self, RichText, Ui, vec2};
use skedaddle_chart::palette;
use skedaddle_files::Edit;
use skedaddle_rules::{Scenario, thousands};

use super::super::balance::{Balance, Findings, GAMES, TryBalance};
use super::super::state::Editor;
use super::Buttons;
use super::form::Form;
use crate::theme::{
    self, INK, RULE, SHIP, WARNING, button, colour, note, primary, section, strong,
};

pub fn show(
    ui: &mut Ui,
    form: &mut Form,
    buttons: &mut Buttons,
    editor: &Editor,
    balance: &Balance,
) {
    let scenario = &editor.file.scenario;
    if let Some(percent) = balance.progress() {
        ui.label(format!("Playing {GAMES} games: {percent}%"));
        theme::progress(ui, percent);
    } else if !editor.has_two_armies() {
        note(ui, "Give each side a counter, and the battle can be tried here.");
    } else if primary(ui, &format!("Play {GAMES} games"), "", SHIP).clicked() {
        buttons.balance.write(TryBalance);
    }
    let Some((findings, text)) = &balance.latest else {
        return note(
            ui,
            "Two veterans fight it out. The dice are the same each time, so a difference is your change.",
        );
    };
    let is_current = text == editor.file.source().text();
    if !is_current {
        ui.label(strong("These are from before your last change.", WARNING));
    }
    wins(ui, findings, balance.previous.as_ref());
    let [low, middle, high] =
        [1, 2, 3].map(|quarters| findings.quartile(quarters).thousandths() as f64 / 1000.0);
    let par = findings.par.thousandths() as f64 / 1000.0;
    ui.label(format!("The {} score is {middle:.1} in a middling game, and from {low:.1} to {high:.1} in half of them. Par is {par:.1}.", scenario.withdrawing));
    if is_current
        && (middle - par).abs() >= 0.1
        && button(ui, &format!("Make {middle:.1} par"))
            .on_hover_text("Each side then wins about as often.")
            .clicked()
    {
        form.edit(Edit::Value("victory.par".into(), format!("{middle:.1}")));
    }
    losses(ui, findings);
    fighting(ui, findings, scenario);
}

fn wins(ui: &mut Ui, findings: &Findings, previous: Option<&Findings>) {
    let line = |findings: &Findings| {
        let [union, confederate] = findings.wins;
        format!("Union {union}, Confederate {confederate}, drawn {}", GAMES - union - confederate)
    };
    section(ui, "Wins");
    let [union, confederate] = findings.wins.map(|wins| wins as f32 / GAMES as f32);
    let parts = [
        (union, colour(palette::UNION)),
        (1.0 - union - confederate, RULE),
        (confederate, theme::TRACK),
    ];
    theme::bar(ui, vec2(ui.available_width(), 12.0), RULE, &parts);
    ui.label(strong(line(findings), INK));
    if let Some(previous) = previous {
        note(ui, format!("The time before: {}", line(previous)));
    }
}

fn losses(ui: &mut Ui, findings: &Findings) {
    section(ui, "Men, in an average game");
    egui::Grid::new("men").min_col_width(86.0).min_row_height(14.0).show(ui, |ui| {
        for heading in ["", "Union", "Confederate"] {
            ui.label(RichText::new(heading).small());
        }
        for (row, fate) in ["Got away", "On the map", "Captured", "Fallen"].into_iter().enumerate()
        {
            ui.end_row();
            ui.label(fate);
            for men in findings.men {
                ui.label(thousands((men[row] + GAMES as u64 / 2) / GAMES as u64));
            }
        }
    });
}

fn fighting(ui: &mut Ui, findings: &Findings, scenario: &Scenario) {
    section(ui, "The fighting");
    let a_game = |attacks: u32| attacks as f32 / GAMES as f32;
    let Some(&(hex, most)) = findings.fights.iter().max_by_key(|(_, attacks)| attacks) else {
        ui.label(
            "Nobody attacks in any game. Bring the armies closer, or the way out farther off.",
        );
        return;
    };
    let all = a_game(findings.fights.iter().map(|(_, attacks)| attacks).sum());
    ui.label(format!(
        "{all:.1} attacks a game, shown as red discs. Most are on {}: {:.1}.",
        scenario.locate(hex),
        a_game(most)
    ));
}
