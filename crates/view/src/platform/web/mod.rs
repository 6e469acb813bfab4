//! The window in a web page. `crates/web` has the page itself.

mod host;
mod network;
mod speaker;
mod store;
mod typing;
mod workers;

use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex};

use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::render::error_handler::{RenderErrorHandler, RenderErrorPolicy};
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

pub use workers::work;

use crate::app::frame::Redraw;
use crate::app::navigation::{Go, Launch, Notice, Screen, Unfinished, Unsaved};
use crate::jobs::Jobs;
use crate::online::{self, Connection, Net};
use crate::platform::window;
use crate::screens::battle::Battle;
use crate::screens::campaign::Campaign;
use crate::screens::desk::{CampaignDesk, Umpiring};
use crate::storage::{Files, FilesChanged, Folders};
use crate::theme::Surface;
use crate::transfer::arrivals::Arrival;
use crate::transfer::link::Link;
use store::Store;

/// Has a panic tell the page, since nothing can catch one here.
pub fn report_panics() {
    std::panic::set_hook(Box::new(|panic| host::crashed(&panic.to_string())));
}

/// Starts the app on the page's canvas. `query` is the keys and values in the page's address, and
/// `file` is the name and contents of the file that they name. `game` is the saved one that was
/// being played, if the page has been reloaded.
pub fn run(
    rulebook: &str,
    query: Vec<(String, String)>,
    file: Option<(String, Vec<u8>)>,
    game: Option<PathBuf>,
) {
    let canvas = Window {
        title: "Skedaddle".into(),
        canvas: Some("#game".into()),
        fit_canvas_to_parent: true,
        ..default()
    };
    let engine = window::engine(canvas).set(LogPlugin { level: Level::ERROR, ..default() });
    let mut files = Files::new(Store, Folders::under("".into()));
    files.browser = Some(Arc::new(Store));
    let resumed =
        game.and_then(|path| Some(Launch::resume(files.record(&path).ok()?, path).into()));
    let mut app = window::app::<speaker::Speaker>(engine, files, rulebook);
    app.insert_resource(RenderErrorHandler(|error, _, _| {
        host::crashed(&format!("the graphics failed: {}", error.description));
        RenderErrorPolicy::StopRendering
    }));
    app.add_systems(Startup, listen)
        .add_systems(First, read_inbox)
        .add_systems(Last, (tell_seat, tell_screen).chain());
    app.insert_resource(Net(Arc::new(network::Fetch)));
    app.add_plugins(typing::plugin);
    let joined = host::seat_link().map(|link| Ok(Launch::Join(link.parse()?).into()));
    let go = joined.or(resumed.map(Ok)).unwrap_or_else(|| Link(query).follow(file)).unwrap_or_else(
        |cause| {
            app.insert_resource(Notice(Some(format!("The link cannot be followed: {cause}"))));
            Launch::Menu.into()
        },
    );
    app.world_mut().write_message::<Go>(go);
    app.run();
}

enum Incoming {
    File(Arrival),
    News(String),
    FilesChanged,
}

/// What the script has sent since the last frame.
#[derive(Resource)]
struct Inbox(Mutex<Receiver<Incoming>>);

fn listen(jobs: Res<Jobs>, mut commands: Commands) {
    let (sender, receiver) = channel();
    commands.insert_resource(Inbox(receiver.into()));
    let jobs = jobs.clone();
    let post = move |incoming| {
        _ = sender.send(incoming);
        jobs.wake();
    };
    let (post_file, post_news) = (post.clone(), post.clone());
    let file = Closure::<dyn Fn(Vec<String>, Vec<Uint8Array>)>::new(
        move |names: Vec<String>, contents: Vec<Uint8Array>| {
            let contents = contents.iter().map(|bytes| bytes.to_vec().into());
            post_file(Incoming::File(Arrival::Given(names.into_iter().zip(contents).collect())));
        },
    );
    let news = Closure::<dyn Fn(String)>::new(move |words| post_news(Incoming::News(words)));
    let refresh = Closure::<dyn Fn()>::new(move || post(Incoming::FilesChanged));
    host::listen(&file.into_js_value(), &news.into_js_value(), &refresh.into_js_value());
}

fn read_inbox(
    inbox: Res<Inbox>,
    mut arrivals: MessageWriter<Arrival>,
    mut changes: MessageWriter<FilesChanged>,
    mut notice: ResMut<Notice>,
    mut redraw: ResMut<Redraw>,
) {
    let Ok(arrived) = inbox.0.lock() else { return };
    for incoming in arrived.try_iter() {
        match incoming {
            Incoming::File(arrival) => _ = arrivals.write(arrival),
            Incoming::News(words) => notice.0 = Some(words),
            Incoming::FilesChanged => _ = changes.write(FilesChanged),
        }
        redraw.request();
    }
}

fn tell_seat(
    connection: Option<Res<Connection>>,
    screen: Res<State<Screen>>,
    mut told: Local<Option<(String, Option<String>)>>,
) {
    let link = connection.as_ref().map(|connection| connection.link.reveal());
    let seat = (online::title(connection.as_deref()), link);
    if *screen.get() != Screen::Starting && told.as_ref() != Some(&seat) {
        *told = Some(seat.clone());
        host::sit(&seat.0, seat.1);
    }
}

/// The panels' surface is the last thing to be ready.
fn tell_screen(
    screen: Res<State<Screen>>,
    unsaved: Res<Unsaved>,
    unfinished: Res<Unfinished>,
    battle: Option<Res<Battle>>,
    game: Option<Res<Umpiring>>,
    campaign: Option<Res<Campaign>>,
    on_dots: Option<Res<CampaignDesk>>,
    connection: Option<Res<Connection>>,
    mut was_sending: Local<bool>,
    _: If<Res<Surface>>,
) {
    let is_sending = connection.is_some_and(|connection| connection.is_waiting());
    let is_changed = std::mem::replace(&mut *was_sending, is_sending) != is_sending
        || screen.is_changed()
        || unsaved.is_changed()
        || unfinished.is_changed();
    if is_changed
        || battle.as_ref().is_some_and(Res::is_added)
        || game.as_ref().is_some_and(Res::is_changed)
        || campaign.as_ref().is_some_and(Res::is_added)
        || on_dots.as_ref().is_some_and(Res::is_changed)
    {
        let umpired = game.as_deref().and_then(|game| game.save.as_ref()?.file());
        let umpired = umpired.or(on_dots.as_deref().and_then(|desk| desk.save.as_ref()?.file()));
        let played = battle
            .as_deref()
            .and_then(Battle::file)
            .or(campaign.as_deref().and_then(Campaign::file));
        let game = played.or(umpired).and_then(Path::to_str);
        host::show(
            &format!("{:?}", screen.get()).to_lowercase(),
            unsaved.0 || unfinished.0 || is_sending,
            game,
        );
    }
}
