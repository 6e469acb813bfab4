//! The replay screen. It reads only the record, so a game of any age plays.

mod curtain;
mod export_sheet;
mod outlook;
mod overlay;
mod roles;
mod side_panel;
#[cfg(test)]
mod tests;
mod timeline;
mod transport;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::app::frame::Phase;
use crate::app::navigation::{Dialog, Launch, Notice, Opening, Screen, remove};
use crate::board::Look;
use crate::panels::for_record;
use crate::panels::pane::Pane;
use crate::panels::top_bar::TopBar;
use crate::playback::Playback;
use crate::theme::PanelSet;
use outlook::Outlook;
use roles::roles;
use transport::{Replay, Transport};

pub fn plugin(app: &mut App) {
    app.add_message::<Transport>();
    app.add_systems(OnEnter(Screen::Curtain), curtain::open);
    app.add_systems(OnExit(Screen::Curtain), remove::<curtain::Waiting>);
    app.add_systems(OnEnter(Screen::Replay), open);
    app.add_systems(OnExit(Screen::Replay), (remove::<Replay>, remove::<Playback>));
    let act = (transport::keys, transport::obey, transport::play).chain().in_set(Phase::Act);
    app.add_systems(
        Update,
        (act, overlay::describe.in_set(Phase::Describe)).run_if(in_state(Screen::Replay)),
    );
}

fn open(
    mut opening: ResMut<Opening>,
    mut look: MessageWriter<Look>,
    mut notice: ResMut<Notice>,
    mut commands: Commands,
) {
    let (outlook, start) = match opening.take_launch() {
        Some(Launch::ReplayAs(record, start, side)) => (Outlook::new(record, Some(side)), start),
        Some(Launch::Replay(record, start)) => {
            let outlook = Outlook::new(record, None);
            let start = outlook.within(start);
            (outlook, start)
        }
        _ => return,
    };
    let record = outlook.record();
    look.write(Look::at_army(
        &record.position(0),
        record.side().unwrap_or(record.scenario().withdrawing),
    ));
    commands.insert_resource(Playback::new(record, start));
    let replay = Replay::new(outlook);
    notice.0 =
        replay.damage.as_ref().map(|_| "This record is damaged. The side panel says where.".into());
    commands.insert_resource(replay);
    commands.insert_resource(overlay::DrawnTracks::default());
    commands.insert_resource(export_sheet::Turns::default());
}

pub fn panels(app: &mut App) {
    for_record::<Replay>(app, Screen::Replay);
    let panels = (
        top_bar.in_set(PanelSet::Top),
        (side_panel::show, pane).chain().in_set(PanelSet::Side),
        timeline::show.in_set(PanelSet::Bottom),
        export_sheet::show.in_set(PanelSet::Sheets).run_if(in_state(Dialog::Export)),
    );
    app.add_systems(EguiPrimaryContextPass, panels.run_if(in_state(Screen::Replay)));
    let curtain = curtain::show.in_set(PanelSet::Top).run_if(in_state(Screen::Curtain));
    app.add_systems(EguiPrimaryContextPass, curtain);
}

fn pane(mut pane: Pane, replay: Res<Replay>, playback: Res<Playback>) {
    let record = replay.record();
    let withdrawing = record.scenario().withdrawing;
    let sides = record.side().map_or(vec![withdrawing, withdrawing.enemy()], |side| vec![side]);
    let roles = std::cell::LazyCell::new(|| roles(&replay.outlook, playback.shown()));
    pane.show(record, &sides, |unit| roles.get(&unit).map(|(_, words)| words.clone()));
}

fn top_bar(mut bar: TopBar, playback: Res<Playback>, replay: Res<Replay>) {
    bar.show(playback.position(), Some(("Export", Dialog::Export)), Some(replay.outlook.truth()));
}
