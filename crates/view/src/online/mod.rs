//! Playing at a server. While he is in such a game there is a [`Connection`], which the battle and
//! campaign screens draw from and send through.

mod connection;
mod held;
mod network;
mod seats;
pub mod words;

use bevy::prelude::*;

pub use connection::Connection;
pub use held::Held;
pub use network::{Call, Net, Network, Pending, Reply};
pub use seats::KeptSeat;

use crate::app::frame::{Phase, Redraw};
use crate::app::navigation::{Dialog, Go, Launch, Notice, Opening, Screen, remove};
use crate::app::words::shortened;
use connection::Happening;

/// The app must have its [`Net`] before it goes to a server.
pub fn plugin(app: &mut App) {
    let has_left = |opening: Res<Opening>| !opening.is_online();
    let systems = (remove::<Connection>.run_if(has_left), listen).chain();
    let systems = systems.run_if(resource_exists::<Connection>);
    app.add_systems(Update, systems.in_set(Phase::Listen));
    // The last news would lie over the verdict, and "Copied" over the board.
    let clear =
        || (|mut notice: ResMut<Notice>| notice.0 = None).run_if(resource_exists::<Connection>);
    app.add_systems(OnEnter(Dialog::Report), clear()).add_systems(OnExit(Dialog::Online), clear());
    app.add_systems(Last, name_the_window);
}

fn listen(
    mut connection: If<ResMut<Connection>>,
    dialog: Res<State<Dialog>>,
    mut notice: ResMut<Notice>,
    mut redraw: ResMut<Redraw>,
    mut go: MessageWriter<Go>,
) {
    for happening in connection.poll() {
        redraw.request();
        match happening {
            Happening::Change => {}
            Happening::Refusal(cause) => notice.0 = Some(cause),
            Happening::Message(_) if *dialog.get() == Dialog::Online => {}
            Happening::Message(words) => notice.0 = Some(shortened(&words, 140)),
            Happening::FreshStart => _ = go.write(Go::Seated(Screen::Lobby)),
            Happening::Rematch(link) => _ = go.write(Launch::Join(link).into()),
        }
    }
}

/// What the window, or the page's tab, is called.
pub fn title(connection: Option<&Connection>) -> String {
    match connection.and_then(Connection::status) {
        Some(status) if status.has_say() => format!("Your turn · {} · Skedaddle", status.title),
        Some(status) => format!("{} · Skedaddle", status.title),
        None => "Skedaddle".into(),
    }
}

fn name_the_window(connection: Option<Res<Connection>>, mut window: Single<&mut Window>) {
    let title = title(connection.as_deref());
    if window.title != title {
        window.title = title;
    }
}
