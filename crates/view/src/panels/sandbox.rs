//! The sandbox's panel: its tools, the selected counter, and the ruling on the retreat.

use bevy_egui::egui::{self, RichText, Ui};
use skedaddle_chart::Format;
use skedaddle_files::{Edit, Markup};
use skedaddle_rules::{Arm, Crossing, Morale, RetreatKind, Side, State, Terrain, UnitId};

use super::theme::{self, GO, button, capitalised, note, pick, primary, section, title, verb};
use super::{Desk, top_bar};
use crate::export::Export;
use crate::sandbox::{Sandbox, Tool, Work};

#[derive(Default)]
pub struct Draft {
    /// The name to save under, and the file for which it was typed.
    path: Option<(String, String)>,
    /// The key being typed for a unit, and its text so far.
    typing: Option<(UnitId, &'static str, String)>,
}

pub fn show(ui: &mut Ui, desk: &mut Desk, sandbox: &Sandbox) {
    top_bar::show(ui, desk, &sandbox.position, None, sandbox.disk.is_saved(&sandbox.file));
    theme::side_panel(
        ui,
        desk,
        |ui, desk| foot(ui, desk, sandbox),
        |ui, desk| {
            title(ui, "The umpire's sandbox");
            tools(ui, desk, sandbox.tool);
            match (sandbox.tool, sandbox.selected) {
                (Tool::Retreat, _) => ruling(ui, desk, sandbox),
                (Tool::Unit(..), Some(unit)) => counter(ui, desk, sandbox, unit),
                _ => {}
            }
        },
    );
}

fn tools(ui: &mut Ui, desk: &mut Desk, now: Tool) {
    use Terrain::{Clear, Hill, Impassable, Marsh, Mountain, Sea, Swamp, Town, Woods};
    let terrains = [Clear, Woods, Hill, Town, Marsh, Swamp, Mountain, Sea, Impassable]
        .map(|kind| (Tool::Terrain(kind), capitalised(kind)));
    let lines = [
        (Tool::Road(true), "Road"),
        (Tool::Road(false), "No road"),
        (Tool::Water(Crossing::Creek), "Creek"),
        (Tool::Water(Crossing::River), "River"),
        (Tool::Water(Crossing::Dry), "No water"),
        (Tool::Port, "Port"),
        (Tool::Exit(Side::Union), "Union exit"),
        (Tool::Exit(Side::Confederate), "Confederate exit"),
    ];
    let mut tool = match now {
        Tool::Retreat => now,
        Tool::Unit(..) => Tool::Unit(Side::Union, Arm::Infantry),
        Tool::Terrain(_) => Tool::Terrain(Woods),
        _ => Tool::Road(true),
    };
    let groups = [
        (Tool::Retreat, "Retreat"),
        (Tool::Unit(Side::Union, Arm::Infantry), "Counters"),
        (Tool::Terrain(Woods), "Ground"),
        (Tool::Road(true), "Ways"),
    ];
    if !pick(ui, &mut tool, groups) {
        tool = now;
    }
    ui.separator();
    match &mut tool {
        Tool::Retreat => false,
        Tool::Unit(side, arm) => {
            pick(ui, side, Side::BOTH.map(|side| (side, side.to_string())));
            pick(
                ui,
                arm,
                [Arm::Infantry, Arm::Cavalry, Arm::Artillery, Arm::Train]
                    .map(|arm| (arm, capitalised(arm))),
            )
        }
        Tool::Terrain(_) => pick(ui, &mut tool, terrains),
        _ => pick(ui, &mut tool, lines),
    };
    note(ui, tool.hint());
    desk.send.work.write_batch((tool != now).then_some(Work::Tool(tool)));
}

fn ruling(ui: &mut Ui, desk: &mut Desk, sandbox: &Sandbox) {
    let mut kind = sandbox.kind;
    if pick(ui, &mut kind, [(RetreatKind::Retreat, "Retreat"), (RetreatKind::Rout, "Rout")]) {
        desk.send.work.write(Work::Kind(kind));
    }
    let Some(ruling) = sandbox.ruling() else { return };
    ui.horizontal(|ui| {
        ui.label("Export");
        for format in [Format::Png, Format::Gif, Format::Svg] {
            let pressed = button(ui, &format.extension().to_uppercase()).clicked();
            desk.send.export.write_batch(
                pressed
                    .then(|| Export::of_ruling(sandbox.position.clone(), ruling.events(), format)),
            );
        }
    });
    let report = ruling.report().render(Markup::Text);
    for block in report.split("\n\n").skip(1) {
        match block.split_once("\n--") {
            Some((heading, _)) => section(ui, heading),
            None => _ = ui.label(RichText::new(block.trim_end()).size(12.5)),
        }
    }
}

fn counter(ui: &mut Ui, desk: &mut Desk, sandbox: &Sandbox, unit: UnitId) {
    let formation = &sandbox.position.scenario()[unit];
    let mut edits = Vec::new();
    section(ui, &formation.name);
    egui::Grid::new("counter").show(ui, |ui| {
        let fields = [
            ("name", formation.name.clone()),
            ("men", formation.men.0.to_string()),
            ("brigades", formation.brigades.to_string()),
            ("guns", formation.guns.to_string()),
        ];
        for (key, stored) in fields {
            let typing = &mut desk.drafts.sandbox.typing;
            let mut text = typing
                .clone()
                .filter(|draft| (draft.0, draft.1) == (unit, key))
                .map_or(stored.clone(), |draft| draft.2);
            ui.label(capitalised(key));
            let field = ui.add(egui::TextEdit::singleline(&mut text).desired_width(180.0));
            if field.lost_focus() {
                *typing = None;
                edits.extend((text != stored).then_some(Edit::Set(unit, key, text)));
            } else if field.changed() {
                *typing = Some((unit, key, text));
            }
            ui.end_row();
        }
    });
    let (mut morale, mut state, mut posted) =
        (formation.morale, formation.state, formation.rearguard);
    if pick(
        ui,
        &mut morale,
        [Morale::Militia, Morale::Green, Morale::Average, Morale::Elite]
            .map(|grade| (grade, capitalised(grade))),
    ) {
        edits.push(Edit::Set(unit, "morale", morale.to_string()));
    }
    if pick(
        ui,
        &mut state,
        [State::Good, State::Disordered, State::Routed].map(|state| (state, capitalised(state))),
    ) {
        edits.push(Edit::Set(unit, "state", state.to_string()));
    }
    edits.extend(
        ui.checkbox(&mut posted, "Posted as rearguard")
            .changed()
            .then(|| Edit::Set(unit, "rearguard", posted.to_string())),
    );
    edits.extend(button(ui, "Take it off the map").clicked().then_some(Edit::Remove(unit)));
    desk.send.work.write_batch(edits.into_iter().map(Work::Edit));
}

fn foot(ui: &mut Ui, desk: &mut Desk, sandbox: &Sandbox) {
    let (undo, redo) = sandbox.can_undo_and_redo();
    let own = sandbox
        .disk
        .path
        .as_ref()
        .map_or("position.toml".into(), |path| path.display().to_string());
    let draft = desk.drafts.sandbox.path.take().filter(|(_, typed_for)| *typed_for == own);
    let (path, _) = desk.drafts.sandbox.path.insert(draft.unwrap_or((own.clone(), own)));
    ui.horizontal(|ui| {
        for (words, able, work) in [("Undo", undo, Work::Undo), ("Redo", redo, Work::Redo)] {
            desk.send.work.write_batch(
                verb(ui, words, "", (!able).then(|| "There is nothing to do.".into()))
                    .clicked()
                    .then_some(work),
            );
        }
    });
    ui.add(
        egui::TextEdit::singleline(path)
            .desired_width(f32::INFINITY)
            .horizontal_align(egui::Align::Max),
    );
    let fill = if sandbox.disk.is_saved(&sandbox.file) { theme::TRACK } else { GO };
    desk.send.work.write_batch(
        primary(ui, "Save as a scenario", "", fill).clicked().then(|| Work::Save(path.clone())),
    );
}
