//! The replay screen. It reads only the record, so a game of any age plays.

mod chapters;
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
use skedaddle_chart::centre;
use skedaddle_story::Fight;

use crate::app::frame::Phase;
use crate::app::navigation::{Dialog, Launch, Notice, Opening, Screen, remove};
use crate::app::settings::Settings;
use crate::board::Look;
use crate::panels::for_record;
use crate::panels::pane::minimap;
use crate::panels::top_bar::TopBar;
use crate::playback::Playback;
use crate::playback::review::Reviewing;
use crate::theme::PanelSet;
use outlook::Outlook;
use transport::{Replay, Transport};

pub fn plugin(app: &mut App) {
    app.add_message::<Transport>();
    app.add_systems(OnEnter(Screen::Curtain), curtain::open);
    app.add_systems(OnExit(Screen::Curtain), remove::<curtain::Waiting>);
    app.add_systems(OnEnter(Screen::Replay), open);
    app.init_resource::<export_sheet::Turns>();
    app.add_systems(OnEnter(Dialog::Export), export_sheet::open.run_if(in_state(Screen::Replay)));
    app.add_systems(OnExit(Screen::Replay), (remove::<Replay>, remove::<Playback>));
    let act = (transport::keys, transport::obey, transport::play, chapters::follow)
        .chain()
        .in_set(Phase::Act);
    app.add_systems(
        Update,
        (act, overlay::describe.in_set(Phase::Describe)).run_if(in_state(Screen::Replay)),
    );
}

fn open(
    mut opening: ResMut<Opening>,
    mut look: MessageWriter<Look>,
    mut notice: ResMut<Notice>,
    settings: Res<Settings>,
    mut reviewing: ResMut<Reviewing>,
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
    reviewing.keep_to(outlook.truth());
    let replay = Replay::new(outlook);
    let playback = Playback::new(replay.record(), start);
    let is_taught = replay.lesson(&reviewing, &playback).is_some();
    look.write(match first_look(&replay, &playback, &reviewing) {
        Look::Frame(area) if settings.figures && !is_taught => Look::CloseUp(area),
        other => other,
    });
    commands.insert_resource(playback);
    notice.0 =
        replay.damage.as_ref().map(|_| "This record is damaged. The side panel says where.".into());
    commands.insert_resource(replay);
    commands.insert_resource(overlay::DrawnTracks::default());
    commands.insert_resource(chapters::Chapters::default());
}

/// At what the coach is speaking of, or else at the turn's first fight, or else at the armies.
fn first_look(replay: &Replay, playback: &Playback, reviewing: &Reviewing) -> Look {
    let (record, position) = (replay.record(), playback.position());
    let advised =
        replay.lesson(reviewing, playback).and_then(|(_, half)| half.advice.first()?.0.first());
    let turn =
        playback.shown()..record.start_of_turn(position.clock().turn + 1).max(playback.shown());
    let fights = Fight::all(&record.entries()[turn]);
    let fought = fights.iter().filter(|fight| !fight.is_slight()).find_map(Fight::hex);
    let hex = advised.map(|&unit| position[unit].hex()).or(fought);
    hex.map_or_else(
        || Look::at_action(position, replay.eyes()),
        |hex| Look::round(centre(position.map(), hex)),
    )
}

pub fn panels(app: &mut App) {
    for_record::<Replay>(app, Screen::Replay);
    let panels = (
        top_bar.in_set(PanelSet::Top),
        side_panel::show.in_set(PanelSet::Side),
        (timeline::show, minimap::show).chain().in_set(PanelSet::Bottom),
        export_sheet::show.in_set(PanelSet::Sheets).run_if(in_state(Dialog::Export)),
    );
    app.add_systems(EguiPrimaryContextPass, panels.run_if(in_state(Screen::Replay)));
    let curtain = curtain::show.in_set(PanelSet::Top).run_if(in_state(Screen::Curtain));
    app.add_systems(EguiPrimaryContextPass, curtain);
}

fn top_bar(mut bar: TopBar, playback: Res<Playback>, replay: Res<Replay>) {
    bar.show(
        playback.position(),
        replay.eyes(),
        Some(("Export", Dialog::Export)),
        Some(replay.outlook.truth()),
    );
}
