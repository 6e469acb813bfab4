//! Which screen is open, what lies over it, and how to ask for another.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::*;
use skedaddle_files::{Playable, Record, Recorded, ScenarioFile, SideRecord, dots};

use skedaddle_rules::Side;

use crate::app::frame::Redraw;
use crate::app::lessons::Lesson;

#[derive(States, Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Screen {
    /// Until the first [`Go`].
    #[default]
    Starting,
    Menu,
    /// Before a game at a server can be shown.
    Lobby,
    Battle,
    /// Before a replay that must not be shown until it is known who is looking.
    Curtain,
    Replay,
    Editor,
    Desk,
    /// A campaign on dots being played, its replay, and its editor.
    Campaign,
    Chronicle,
    CampaignEditor,
}

impl Screen {
    pub const ON_DOTS: [Self; 3] = [Self::Campaign, Self::Chronicle, Self::CampaignEditor];
}

/// What the window opens on.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Launch {
    /// The menu.
    Menu,
    /// A game, from where its record ends.
    Play {
        /// The game so far.
        record: Record,
        /// Where it is saved. None makes a new file among the player's games.
        file: Option<PathBuf>,
    },
    /// A record, paused after so many orders.
    Replay(Record, usize),
    /// The same under fog, as one side saw it. The orders counted are those of its own record.
    ReplayAs(Record, usize, Side),
    /// The editor, with the file that the scenario came from if it has one.
    Editor(ScenarioFile, Option<PathBuf>),
    /// The umpire's desk, with a game and the file that it is saved in, if it has one.
    Desk(Record, Option<PathBuf>),
    /// The same with a club's roster: a file's name and contents, which may be none yet.
    Roster(String, Arc<[u8]>),
    /// A campaign on dots, from where its record ends, which may be in a battle. It is saved in
    /// the file, or with none in a new one.
    Campaign(dots::Record, Option<PathBuf>),
    /// The replay of one, paused after so many orders, as a side saw it or as it was.
    Chronicle(dots::Record, usize, Option<Side>),
    /// One in the editor.
    CampaignEditor(dots::TheatreFile, Option<PathBuf>),
    /// One at the umpire's desk.
    CampaignDesk(dots::Record, Option<PathBuf>),
    /// A seat in a game at a server.
    Join(skedaddle_online::Link),
}

impl Launch {
    /// A game that is saved in a new file.
    pub fn play(record: impl Into<Recorded>) -> Self {
        Self::play_in(record.into(), None)
    }

    fn play_in(record: Recorded, file: Option<PathBuf>) -> Self {
        match record {
            Recorded::Battle(record) => Self::Play { record, file },
            Recorded::Dots(record) => Self::Campaign(record, file),
        }
    }

    /// A saved game, where it was last played.
    pub fn resume(record: impl Into<Recorded>, file: PathBuf) -> Self {
        let record = record.into();
        if record.is_umpired() {
            Self::desk(record, Some(file))
        } else {
            Self::play_in(record, Some(file))
        }
    }

    /// A game of either kind at the desk.
    pub fn desk(record: Recorded, file: Option<PathBuf>) -> Self {
        match record {
            Recorded::Battle(record) => Self::Desk(record, file),
            Recorded::Dots(record) => Self::CampaignDesk(record, file),
        }
    }

    /// The replay of either, from its start.
    pub fn replay(record: Recorded) -> Self {
        match record {
            Recorded::Battle(record) => Self::Replay(record, 0),
            Recorded::Dots(record) => Self::Chronicle(record, 0, None),
        }
    }

    /// A file of either kind in the editor.
    pub fn edit(file: Playable, path: Option<PathBuf>) -> Self {
        match file {
            Playable::Battle(file) => Self::Editor(file, path),
            Playable::Dots(file) => Self::CampaignEditor(file, path),
        }
    }

    /// One side's replay, from the moment after so many of the true entries.
    pub fn replay_as(truth: Record, entries: usize, side: Side) -> Self {
        let seen = SideRecord::of(&truth, side).map_or(entries, |part| part.within(entries));
        Self::ReplayAs(truth, seen, side)
    }
}

#[derive(Message, Clone)]
pub enum Go {
    Open(Box<Launch>),
    Lesson(usize),
    /// Another screen of the game at a server that he is in.
    Seated(Screen),
    /// A new game, with the general's plan on show.
    Advised(Box<Record>),
    /// The menu, at the page of a scenario that the player has brought or made, with its file.
    Offer(Box<Playable>, Option<PathBuf>),
    /// The menu, at the battle of a day.
    #[cfg_attr(not(any(target_family = "wasm", test)), expect(dead_code))]
    Day(jiff::civil::Date),
    Quit,
}

impl From<Launch> for Go {
    fn from(launch: Launch) -> Self {
        Self::Open(Box::new(launch))
    }
}

/// What lies over the screen.
#[derive(States, Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Dialog {
    #[default]
    None,
    Briefing,
    Report,
    /// How a campaign stands after a battle.
    Interlude,
    Rulebook,
    Settings,
    Export,
    /// On a small screen: all that the top bar has no room for, and the same for the foot.
    Bar,
    Staff,
    /// A desktop's choice of a file.
    #[cfg_attr(target_family = "wasm", expect(dead_code))]
    Files,
    SaveAs,
    /// Whether to save before leaving.
    Unsaved,
    /// The wait for pictures before the window closes.
    Quitting,
    /// A game at a server: its links, its messages, and what is not an order.
    Online,
    /// A scenario as text.
    Text,
}

/// A refusal or other news, shown until the player does something else.
#[derive(Resource, Default)]
pub struct Notice(pub Option<String>);

/// Whether leaving the screen would lose work.
#[derive(Resource, Default, PartialEq)]
pub struct Unsaved(pub bool);

/// Whether closing the window would lose pictures that are still to be drawn.
#[derive(Resource, Default, PartialEq)]
pub struct Unfinished(pub bool);

/// Where the player was going when he was asked about unsaved work.
#[derive(Resource, Default)]
pub struct Leaving(pub Option<Go>);

/// What the screen that is being entered is to show. It takes this in its `OnEnter`.
#[derive(Resource, Default)]
pub struct Opening(Option<Go>);

impl Opening {
    pub fn lesson(&self) -> Option<usize> {
        match self.0 {
            Some(Go::Lesson(number)) => Some(number),
            _ => None,
        }
    }

    /// Whether the screen is one of a game at a server. Neither of those is ever taken.
    pub fn is_online(&self) -> bool {
        matches!(self.0, Some(Go::Seated(_))) || self.link().is_some()
    }

    pub fn link(&self) -> Option<&skedaddle_online::Link> {
        match &self.0 {
            Some(Go::Open(launch)) if let Launch::Join(link) = &**launch => Some(link),
            _ => None,
        }
    }

    pub fn is_advised(&self) -> bool {
        matches!(self.0, Some(Go::Advised(_)))
    }

    pub fn day(&self) -> Option<jiff::civil::Date> {
        match self.0 {
            Some(Go::Day(date)) => Some(date),
            _ => None,
        }
    }

    pub fn take_offer(&mut self) -> Option<(Playable, Option<PathBuf>)> {
        match self.0.take() {
            Some(Go::Offer(file, path)) => Some((*file, path)),
            _ => None,
        }
    }

    pub fn take_launch(&mut self) -> Option<Launch> {
        match self.0.take() {
            Some(Go::Open(launch)) => Some(*launch),
            Some(Go::Advised(record)) => Some(Launch::play(*record)),
            _ => None,
        }
    }
}

pub fn plugin(app: &mut App) {
    app.init_state::<Screen>().init_state::<Dialog>();
    app.add_message::<Go>().init_resource::<Opening>().init_resource::<Notice>();
    app.init_resource::<Unsaved>().init_resource::<Unfinished>().init_resource::<Leaving>();
    app.add_systems(PreUpdate, navigate);
}

fn navigate(
    mut requests: ResMut<Messages<Go>>,
    screen: Res<State<Screen>>,
    mut next_screen: ResMut<NextState<Screen>>,
    mut dialog: ResMut<NextState<Dialog>>,
    mut opening: ResMut<Opening>,
    mut notice: ResMut<Notice>,
    unsaved: Res<Unsaved>,
    unfinished: Res<Unfinished>,
    mut leaving: ResMut<Leaving>,
    mut redraw: ResMut<Redraw>,
    mut exit: MessageWriter<AppExit>,
) {
    let Some(mut go) = requests.drain().last() else { return };
    if let Go::Open(launch) = &go
        && let Launch::Play { record, .. } | Launch::Desk(record, _) = &**launch
        && record.is_only_for_reading().is_some()
    {
        go = Launch::Replay(record.clone(), 0).into();
    } else if let Go::Open(launch) = &go
        && let Launch::Campaign(record, _) | Launch::CampaignDesk(record, _) = &**launch
        && record.is_only_for_reading().is_some()
    {
        go = Launch::Chronicle(record.clone(), 0, None).into();
    }
    redraw.request();
    if unfinished.0 && matches!(go, Go::Quit) {
        return dialog.set(Dialog::Quitting);
    }
    if unsaved.0 {
        leaving.0 = Some(go);
        return dialog.set(Dialog::Unsaved);
    }
    next_screen.set(match &go {
        Go::Quit => {
            exit.write(AppExit::Success);
            return;
        }
        Go::Lesson(number) if Lesson::number(*number).map().dots().is_some() => Screen::Campaign,
        Go::Lesson(_) | Go::Advised(_) => Screen::Battle,
        Go::Offer(..) | Go::Day(_) => Screen::Menu,
        Go::Seated(screen) => *screen,
        Go::Open(launch) => match &**launch {
            Launch::Menu => Screen::Menu,
            Launch::Join(_) => Screen::Lobby,
            Launch::Play { .. } => Screen::Battle,
            Launch::Replay(record, _) if record.kept_from().len() > 1 => Screen::Curtain,
            Launch::Replay(..) | Launch::ReplayAs(..) => Screen::Replay,
            Launch::Editor(..) => Screen::Editor,
            Launch::Desk(..) | Launch::CampaignDesk(..) | Launch::Roster(..) => Screen::Desk,
            Launch::Campaign(record, _) => match record.battle() {
                Some(battle) if !battle.last().clock.over => Screen::Battle,
                _ => Screen::Campaign,
            },
            Launch::Chronicle(..) => Screen::Chronicle,
            Launch::CampaignEditor(..) => Screen::CampaignEditor,
        },
    });
    dialog.set(Dialog::None);
    opening.0 = Some(go);
    // News belongs to the screen that it came on. The first screen keeps what start-up had to say.
    if *screen.get() != Screen::Starting {
        notice.0 = None;
    }
}

/// Takes away a screen's resource as it closes.
pub fn remove<R: Resource>(mut commands: Commands) {
    commands.remove_resource::<R>();
}
