//! The umpire's desk. It holds either a game by post, in [`Umpiring`] and [`Posts`], or a club's
//! roster, in [`Club`]. A campaign on dots is in [`CampaignDesk`], with the same posts.

mod campaign;
mod club;
mod overlay;
mod panels;
mod posts;
#[cfg(test)]
mod tests;
mod umpiring;
mod words;

use bevy::prelude::*;
use skedaddle_chart::Area;

pub use campaign::CampaignDesk;
pub use panels::plugin as panels;
pub use umpiring::Umpiring;

use crate::app::frame::Phase;
use crate::app::navigation::{Launch, Opening, Screen, Unsaved, remove};
use crate::app::settings::Settings;
use crate::board::Look;
use crate::storage::Files;
use crate::transfer::arrivals::{AtDesk, leave_desk};
use club::Club;
use posts::Posts;

pub fn plugin(app: &mut App) {
    app.add_message::<umpiring::Ask>().add_message::<campaign::Settle>();
    app.add_systems(OnEnter(Screen::Desk), open);
    app.add_systems(
        OnExit(Screen::Desk),
        (
            remove::<Umpiring>,
            remove::<CampaignDesk>,
            remove::<Posts>,
            remove::<Club>,
            remove::<overlay::Marked>,
            leave_desk,
        ),
    );
    let game = (
        (posts::peruse, umpiring::obey).chain().in_set(Phase::Act),
        overlay::describe.in_set(Phase::Describe),
    );
    app.add_systems(Update, game.run_if(resource_exists::<Umpiring>));
    let on_dots = (
        (campaign::obey, campaign::peruse).chain().in_set(Phase::Act),
        campaign::describe.in_set(Phase::Describe),
    );
    app.add_systems(Update, on_dots.run_if(resource_exists::<CampaignDesk>));
    app.add_systems(Update, club::read.in_set(Phase::Act).run_if(resource_exists::<Club>));
    app.add_systems(Update, guard.in_set(Phase::Describe).run_if(in_state(Screen::Desk)));
}

fn open(
    mut opening: ResMut<Opening>,
    files: Res<Files>,
    settings: Res<Settings>,
    mut at_desk: ResMut<AtDesk>,
    mut look: MessageWriter<Look>,
    mut commands: Commands,
) {
    at_desk.0 = true;
    let mut posts = Posts::default();
    posts.typed.asks = settings.desk_asks;
    match opening.take_launch() {
        Some(Launch::CampaignDesk(record, file)) => {
            let game = CampaignDesk::new(record, file, &files);
            look.write(Look::Fit(game.chart.sheet()));
            commands.insert_resource(posts);
            commands.insert_resource(game);
        }
        Some(Launch::Desk(record, file)) => {
            look.write(Look::Fit(Area::of_map(&record.scenario().map)));
            let game = Umpiring::new(record, file, &files);
            commands.insert_resource(posts);
            commands.insert_resource(overlay::Marked::default());
            commands.insert_resource(game);
        }
        Some(Launch::Roster(name, bytes)) => commands.insert_resource(Club::new(name, bytes)),
        _ => {}
    }
}

fn guard(posts: Option<Res<Posts>>, club: Option<Res<Club>>, mut unsaved: ResMut<Unsaved>) {
    let has_posts = posts.is_some_and(|posts| !posts.is_blank());
    unsaved.set_if_neq(Unsaved(has_posts || club.is_some_and(|club| club.has_work())));
}
