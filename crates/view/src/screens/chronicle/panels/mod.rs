//! The panels of a campaign's replay.

mod export_sheet;
mod side_panel;
mod timeline;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use skedaddle_rules::Side;

use super::transport::{Replay, Transport};
use crate::app::honours::soloist_among;
use crate::app::navigation::{Dialog, Go, Screen};
use crate::panels::sheet::Sheet;
use crate::panels::top_bar::TopBar;
use crate::panels::{campaign, curtain};
use crate::playback::marches::Marches;
use crate::theme::{Canvas, PanelSet};

pub fn plugin(app: &mut App) {
    let is_curtained =
        |replay: Option<Res<Replay>>| replay.is_some_and(|replay| replay.is_curtained);
    let sheets = (
        export_sheet::show.run_if(in_state(Dialog::Export)),
        report.run_if(in_state(Dialog::Report)),
    );
    let panels = (
        top_bar.in_set(PanelSet::Top),
        side_panel::show.in_set(PanelSet::Side),
        timeline::show.in_set(PanelSet::Bottom),
        sheets.in_set(PanelSet::Sheets),
    );
    let all =
        (panels.run_if(not(is_curtained)), ask_who.in_set(PanelSet::Top).run_if(is_curtained));
    app.add_systems(EguiPrimaryContextPass, all.run_if(in_state(Screen::Chronicle)));
}

fn top_bar(mut bar: TopBar, replay: Res<Replay>, marches: Res<Marches>) {
    let (position, record) = (marches.position(), &replay.record);
    let eyes =
        replay.side.or(soloist_among(record.players())).unwrap_or(position.roll().withdrawing);
    bar.show(position, eyes, Some(("Export", Dialog::Export)), Some(record));
}

fn report(mut sheet: Sheet, replay: Res<Replay>, mut go: MessageWriter<Go>) {
    campaign::report(&mut sheet, &replay.record, false, &mut go);
}

fn ask_who(
    mut canvas: Canvas,
    replay: Res<Replay>,
    mut go: MessageWriter<Go>,
    mut transport: MessageWriter<Transport>,
) {
    let side: Option<Side> =
        curtain::ask_who(&mut canvas, &replay.record.theatre().roll.name, &mut go);
    transport.write_batch(side.map(|side| Transport::SeeAs(Some(side))));
}
