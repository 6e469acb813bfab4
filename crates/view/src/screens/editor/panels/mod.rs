//! The editor's panels. The one at the side has a page for each part of the work.

mod balance;
mod battle;
mod counter;
mod country;
mod form;
mod map;
mod place;
mod ruling;
mod sheets;
mod tricks;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{RichText, Ui};
use skedaddle_rules::{Arm, Crossing, Side, Terrain};

use super::balance::{Balance, TryBalance};
use super::country::CampaignEditor;
use super::draft::{Draft, Typing, Work};
use super::file::{OpenFile, Save};
use super::state::Editor;
use super::tool::Tool;
use super::tricks::{Probing, Tricks};
use crate::app::navigation::{Dialog, Go, Screen};
use crate::app::words::{capitalised, plural};
use crate::panels::top_bar::TopBar;
use crate::playback::export::Export;
use crate::storage::Files;
use crate::theme::{self, Canvas, GO, PanelSet, WARNING, button, card, note, pick, primary, verb};
use crate::transfer::arrivals::Pick;
use crate::transfer::clipboard::CopyText;
use form::{Form, named};

pub fn plugin(app: &mut App) {
    let sheets = (
        sheets::save_as.run_if(in_state(Dialog::SaveAs)),
        sheets::unsaved.run_if(in_state(Dialog::Unsaved)),
        (sheets::text::<Editor>, sheets::text::<CampaignEditor>).run_if(in_state(Dialog::Text)),
    );
    let on_hexes = (top_bar.in_set(PanelSet::Top), side.in_set(PanelSet::Side));
    let on_dots = (country::top_bar.in_set(PanelSet::Top), country::side.in_set(PanelSet::Side));
    let panels = (
        on_hexes.run_if(in_state(Screen::Editor)),
        on_dots.run_if(in_state(Screen::CampaignEditor)),
        sheets.in_set(PanelSet::Sheets).run_if(resource_exists::<OpenFile>),
    );
    app.add_systems(EguiPrimaryContextPass, panels);
    app.init_resource::<sheets::Typed>();
    let suggest = (sheets::suggest_name::<Editor>, sheets::suggest_name::<CampaignEditor>);
    app.add_systems(OnEnter(Dialog::SaveAs), suggest);
}

fn top_bar(mut bar: TopBar, editor: Res<Editor>) {
    bar.show(
        &editor.position,
        editor.file.scenario.withdrawing,
        Some(("As text", Dialog::Text)),
        None,
    );
}

#[derive(SystemParam)]
struct Buttons<'w> {
    save: MessageWriter<'w, Save>,
    export: MessageWriter<'w, Export>,
    pick: MessageWriter<'w, Pick>,
    balance: MessageWriter<'w, TryBalance>,
    probe: MessageWriter<'w, Probing>,
    go: MessageWriter<'w, Go>,
    dialog: ResMut<'w, NextState<Dialog>>,
    copy: MessageWriter<'w, CopyText>,
}

/// The panel that either editor has beside the board.
#[derive(SystemParam)]
struct SidePanel<'w> {
    canvas: Canvas<'w>,
    open: Res<'w, OpenFile>,
    files: Res<'w, Files>,
    typing: ResMut<'w, Typing>,
    work: MessageWriter<'w, Work>,
    buttons: Buttons<'w>,
}

impl SidePanel<'_> {
    /// `steps` says whether there is anything to undo, and to redo.
    fn show(
        mut self,
        editor: &impl Draft,
        doubts: &[String],
        steps: (bool, bool),
        page: impl FnOnce(&mut Ui, &mut Form, &mut Buttons),
    ) {
        let is_compact = theme::Shape::of(self.canvas.context()).is_compact();
        let (is_saved, in_browser) =
            (self.open.is_saved(&editor.playable()), self.files.browser.is_some());
        let filing = |ui: &mut Ui, (form, buttons): &mut (Form, Buttons)| {
            warnings(ui, doubts);
            filing(ui, form, buttons, steps, &self.open, [is_saved, in_browser]);
        };
        let body = |ui: &mut Ui, shared: &mut (Form, Buttons)| {
            theme::scrolling(ui, "editor".into(), false, |ui| {
                page(ui, &mut shared.0, &mut shared.1);
                if is_compact {
                    ui.separator();
                    filing(ui, shared);
                }
            });
        };
        let foot = |ui: &mut Ui, shared: &mut (Form, Buttons)| {
            if is_compact {
                shared.0.works.extend(button(ui, "Undo").clicked().then_some(Work::Undo));
            } else {
                filing(ui, shared);
            }
            let words = if is_saved { "Play" } else { "Save and play" };
            shared
                .1
                .save
                .write_batch(primary(ui, words, "", GO).clicked().then_some(Save::AndPlay));
        };
        let mut shared = (Form::new(&mut self.typing), self.buttons);
        theme::side_panel(
            &mut self.canvas,
            &mut shared,
            theme::Subject::new("editor", false),
            foot,
            body,
        );
        self.work.write_batch(shared.0.finish(self.canvas.context()));
    }
}

fn side(panel: SidePanel, editor: Res<Editor>, balance: Res<Balance>, tricks: Res<Tricks>) {
    panel.show(
        &*editor,
        &editor.warnings,
        editor.versions.can_undo_and_redo(),
        |ui, form, buttons| {
            tools(ui, form, editor.tool);
            match editor.tool {
                Tool::Battle => battle::show(ui, form, &editor),
                Tool::Map | Tool::Pin(_) => map::show(ui, form, buttons, &editor),
                Tool::Place => place::show(ui, form, &editor),
                Tool::Unit(..) => counter::show(ui, form, buttons, &editor),
                Tool::Retreat => ruling::show(ui, form, buttons, &editor),
                Tool::Balance => balance::show(ui, form, buttons, &editor, &balance),
                Tool::Tricks => tricks::show(ui, buttons, &editor, &tricks),
                _ => {}
            }
        },
    );
}

fn tools(ui: &mut Ui, form: &mut Form, now: Tool) {
    let pages = [
        (Tool::Battle, "Battle"),
        (Tool::Map, "Map"),
        (Tool::Terrain(Terrain::Woods), "Ground"),
        (Tool::Road(true), "Ways"),
        (Tool::Place, "Places"),
        (Tool::Unit(Side::Union, Arm::Infantry), "Counters"),
        (Tool::Balance, "Balance"),
        (Tool::Tricks, "Tricks"),
        (Tool::Retreat, "Retreat"),
    ];
    let ways = [
        (Tool::Road(true), "Road"),
        (Tool::Road(false), "No road"),
        (Tool::Water(Crossing::Creek), "Creek"),
        (Tool::Water(Crossing::River), "River"),
        (Tool::Water(Crossing::Dry), "No water"),
        (Tool::Port, "Port"),
        (Tool::Beach(true), "Beach"),
        (Tool::Beach(false), "No beach"),
        (Tool::Exit(Side::Union), "Union exit"),
        (Tool::Exit(Side::Confederate), "Confederate exit"),
    ];
    let page = match now {
        Tool::Pin(_) => Tool::Map,
        Tool::Terrain(_) => Tool::Terrain(Terrain::Woods),
        Tool::Unit(..) => Tool::Unit(Side::Union, Arm::Infantry),
        _ if ways.iter().any(|&(way, _)| way == now) => Tool::Road(true),
        _ => now,
    };
    let mut tool = page;
    // In fixed rows, so that none moves when a page needs a scroll bar.
    for row in pages.chunks(3) {
        pick(ui, &mut tool, row.iter().copied());
    }
    if tool == page {
        tool = now;
    }
    ui.separator();
    match (page, &mut tool) {
        (Tool::Unit(..), Tool::Unit(side, arm)) => {
            pick(ui, side, Side::BOTH.map(|side| (side, side.to_string())));
            pick(ui, arm, named());
        }
        (Tool::Terrain(_), _) => {
            _ = pick(ui, &mut tool, named().map(|(kind, name)| (Tool::Terrain(kind), name)));
        }
        (Tool::Road(_), _) => _ = pick(ui, &mut tool, ways),
        _ => {}
    }
    if let Some(hint) = now.hint() {
        note(ui, hint);
    }
    form.works.extend((tool != now).then_some(Work::Tool(tool)));
}

/// What `check` would say.
fn warnings(ui: &mut Ui, warnings: &[String]) {
    const SHOWN: usize = 3;
    if warnings.is_empty() {
        return;
    }
    let sentence = |warning: &String| capitalised(warning) + ".";
    card(ui, |ui| {
        for warning in warnings.iter().take(SHOWN) {
            ui.label(
                RichText::new(crate::app::words::shortened(&sentence(warning), 220))
                    .small()
                    .color(WARNING),
            );
        }
        if let Some(more @ [_, ..]) = warnings.get(SHOWN..) {
            let all: Vec<String> = more.iter().take(20).map(sentence).collect();
            ui.label(theme::strong(plural(more.len() as u32, "more warning"), WARNING))
                .on_hover_text(all.join("\n"));
        }
    });
}

fn filing(
    ui: &mut Ui,
    form: &mut Form,
    buttons: &mut Buttons,
    (undo, redo): (bool, bool),
    open: &OpenFile,
    [is_saved, in_browser]: [bool; 2],
) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        for (words, able, work) in [("Undo", undo, Work::Undo), ("Redo", redo, Work::Redo)] {
            form.works.extend(
                verb(ui, words, "", (!able).then(|| "There is nothing to do.".into()))
                    .clicked()
                    .then_some(work),
            );
        }
        buttons.pick.write_batch(button(ui, "Open").clicked().then_some(Pick));
        buttons.save.write_batch(button(ui, "Save").clicked().then_some(Save::Keep(None)));
        if button(ui, "Save as").clicked() {
            buttons.dialog.set(Dialog::SaveAs);
        }
    });
    let name =
        open.path.as_ref().and_then(|path| path.file_name()).map(|name| name.to_string_lossy());
    let standing = match name {
        Some(name) if is_saved => format!("Saved as {name}"),
        Some(name) => format!("{name} has changes to save"),
        None => "Not saved yet".into(),
    };
    ui.horizontal(|ui| {
        buttons.save.write_batch(
            (in_browser && button(ui, "Download").clicked()).then_some(Save::Download),
        );
        note(ui, standing);
    });
}
