//! The sandbox's panel: its tools, the selected counter, and the ruling on the retreat.

use bevy::ecs::system::SystemParam;
use bevy::prelude::{MessageWriter, Res, ResMut, Resource};
use bevy_egui::egui::{self, RichText, Ui};
use skedaddle_chart::Format;
use skedaddle_files::{Edit, Markup};
use skedaddle_rules::{Arm, Crossing, RetreatKind, Side, Terrain, UnitId};
use strum::VariantArray;

use super::file::{OpenFile, SaveAs};
use super::state::{Sandbox, Tool};
use super::work::Work;
use crate::export::Export;
use crate::theme::{self, Canvas, GO, button, note, pick, primary, section, title, verb};
use crate::words::capitalised;

/// What is half typed.
#[derive(Resource, Default)]
pub struct Typing {
    /// The name to save under, and the file for which it was typed.
    path: Option<(String, String)>,
    /// The key being typed for a unit, and its text so far.
    field: Option<(UnitId, &'static str, String)>,
}

#[derive(SystemParam)]
pub struct Buttons<'w> {
    typing: ResMut<'w, Typing>,
    work: MessageWriter<'w, Work>,
    save: MessageWriter<'w, SaveAs>,
    export: MessageWriter<'w, Export>,
}

pub fn show(mut canvas: Canvas, sandbox: Res<Sandbox>, open: Res<OpenFile>, mut buttons: Buttons) {
    let body = |ui: &mut Ui, buttons: &mut Buttons| {
        title(ui, "The umpire's sandbox");
        tools(ui, buttons, sandbox.tool);
        match (sandbox.tool, sandbox.selected) {
            (Tool::Retreat, _) => ruling(ui, buttons, &sandbox),
            (Tool::Unit(..), Some(unit)) => counter(ui, buttons, &sandbox, unit),
            _ => {}
        }
    };
    theme::side_panel(
        &mut canvas,
        &mut buttons,
        |ui, buttons| foot(ui, buttons, &sandbox, &open),
        body,
    );
}

/// Each variant of an enum, with its name.
fn named<T: VariantArray + ToString + Copy>() -> impl Iterator<Item = (T, String)> {
    T::VARIANTS.iter().map(|&value| (value, capitalised(value)))
}

fn tools(ui: &mut Ui, buttons: &mut Buttons, now: Tool) {
    let terrains = named().map(|(kind, name)| (Tool::Terrain(kind), name));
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
        Tool::Terrain(_) => Tool::Terrain(Terrain::Woods),
        _ => Tool::Road(true),
    };
    let groups = [
        (Tool::Retreat, "Retreat"),
        (Tool::Unit(Side::Union, Arm::Infantry), "Counters"),
        (Tool::Terrain(Terrain::Woods), "Ground"),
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
            pick(ui, arm, named())
        }
        Tool::Terrain(_) => pick(ui, &mut tool, terrains),
        _ => pick(ui, &mut tool, lines),
    };
    note(ui, tool.hint());
    buttons.work.write_batch((tool != now).then_some(Work::Tool(tool)));
}

fn ruling(ui: &mut Ui, buttons: &mut Buttons, sandbox: &Sandbox) {
    let mut kind = sandbox.kind;
    if pick(ui, &mut kind, [(RetreatKind::Retreat, "Retreat"), (RetreatKind::Rout, "Rout")]) {
        buttons.work.write(Work::Kind(kind));
    }
    let Some(ruling) = sandbox.ruling() else { return };
    ui.horizontal(|ui| {
        ui.label("Export");
        for format in [Format::Png, Format::Gif, Format::Svg] {
            let pressed = button(ui, &format.extension().to_uppercase()).clicked();
            buttons.export.write_batch(
                pressed
                    .then(|| Export::of_ruling(&sandbox.file, ruling.events(), format)),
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

fn counter(ui: &mut Ui, buttons: &mut Buttons, sandbox: &Sandbox, unit: UnitId) {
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
            let typing = &mut buttons.typing.field;
            let mut text = typing
                .clone()
                .filter(|typed| (typed.0, typed.1) == (unit, key))
                .map_or(stored.clone(), |typed| typed.2);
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
    let mut morale = formation.morale;
    let mut state = formation.state;
    let mut posted = formation.rearguard;
    if pick(ui, &mut morale, named()) {
        edits.push(Edit::Set(unit, "morale", morale.to_string()));
    }
    if pick(ui, &mut state, named()) {
        edits.push(Edit::Set(unit, "state", state.to_string()));
    }
    edits.extend(
        ui.checkbox(&mut posted, "Posted as rearguard")
            .changed()
            .then(|| Edit::Set(unit, "rearguard", posted.to_string())),
    );
    edits.extend(button(ui, "Take it off the map").clicked().then_some(Edit::Remove(unit)));
    buttons.work.write_batch(edits.into_iter().map(Work::Edit));
}

fn foot(ui: &mut Ui, buttons: &mut Buttons, sandbox: &Sandbox, open: &OpenFile) {
    let (undo, redo) = sandbox.can_undo_and_redo();
    let own = open.path.as_ref().map_or("position.toml".into(), |path| path.display().to_string());
    let typed = buttons.typing.path.take().filter(|(_, typed_for)| *typed_for == own);
    let (path, _) = buttons.typing.path.insert(typed.unwrap_or((own.clone(), own)));
    ui.horizontal(|ui| {
        for (words, able, work) in [("Undo", undo, Work::Undo), ("Redo", redo, Work::Redo)] {
            buttons.work.write_batch(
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
    let fill = if open.is_saved(&sandbox.file) { theme::TRACK } else { GO };
    buttons.save.write_batch(
        primary(ui, "Save as a scenario", "", fill).clicked().then(|| SaveAs(path.trim().into())),
    );
}
