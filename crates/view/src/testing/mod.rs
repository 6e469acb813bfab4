//! A player for the tests, who drives the window by keys and clicks with no display.

mod screen;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use bevy::input::keyboard::{Key, KeyboardInput};
use bevy::input::{ButtonState, InputPlugin};
use bevy::prelude::*;
use bevy::state::app::StatesPlugin;
use skedaddle_files::{Players, Record, Recorded, ScenarioFile, dots};
use skedaddle_rules::{Hex, Position};

use crate::app::actions::{Action, Binding};
use crate::app::navigation::{Go, Launch};
use crate::app::settings::Settings;
use crate::board::Shown;
use crate::input::{Cursor, Pointer, Spot, Trace};
use crate::online::Net;
use crate::platform::desktop::{Disk, Http};
use crate::playback::Playback;
use crate::screens::battle::{Autopilot, Battle};
use crate::storage::{Files, Folders};

pub use screen::Screen;

/// Far longer than anything here takes. It only turns a test that would hang into one that fails.
const PATIENCE: Duration = Duration::from_mins(2);

pub struct Player {
    pub app: App,
    home: Option<tempfile::TempDir>,
}

pub fn hex(text: &str) -> Hex {
    text.parse().unwrap()
}

/// A built-in battle that veterans have fought to its end, whoever is named as its `players`.
pub fn fought(name: &str, players: Players) -> Record {
    let mut record = Record::begin(&ScenarioFile::open(name, &[]).unwrap(), 1, players);
    let mut game = record.game();
    let mut commanders = [0, 1].map(|seed| skedaddle_ai::Skill::Veteran.commander(seed));
    while let Some(side) = game.position().to_act() {
        let order = commanders[side as usize].order(game.view());
        record.apply(&mut game, &order, Vec::new()).unwrap();
    }
    record
}

pub fn battle(record: Recorded) -> Record {
    let Recorded::Battle(record) = record else { panic!("it is a campaign's") };
    record
}

/// A built-in campaign on dots at its start, with a par that need not be reckoned.
pub fn campaign(name: &str, fog: bool, players: Players) -> dots::Record {
    let settings = [format!("fog={fog}"), "victory.par=60".into()];
    dots::Record::begin(&dots::TheatreFile::open(name, &settings).unwrap(), 3, players)
}

/// The same, played to its end by veterans.
pub fn played(name: &str, fog: bool) -> dots::Record {
    let mut referee =
        skedaddle_referee::dots::Referee::new(campaign(name, fog, Players::default()));
    let veteran =
        |seed| skedaddle_campaign::dots::Commander::new(skedaddle_ai::Skill::Veteran, seed);
    referee.play_out(&mut [0, 1].map(veteran), &mut ()).unwrap();
    referee.finish()
}

impl Player {
    /// Clicks a dot.
    pub fn touch_dot(&mut self, name: &str) {
        let (theatre, chart) = self.get::<Shown>().theatre.clone().unwrap();
        self.send(Trace::Touch(chart.spot(theatre.country.named(name).unwrap())));
    }

    /// The one game in the player's folder, as it is on the disk.
    pub fn saved_campaign(&self) -> (PathBuf, dots::Record) {
        let files = self.get::<Files>();
        let [(_, path)] = &files.list(&files.folders.games)[..] else { panic!("not one game") };
        (path.clone(), dots::Record::read("", files.open(path).unwrap()).unwrap())
    }

    pub fn new(go: impl Into<Go>) -> Self {
        Self::with(go, |_| ())
    }

    fn with(go: impl Into<Go>, more: impl FnOnce(&mut App)) -> Self {
        let home = tempfile::tempdir().unwrap();
        let files = Files::new(Disk, Folders::under(home.path().into()));
        Self { home: Some(home), ..Self::start(files, go, more) }
    }

    pub fn with_files(files: Files, go: impl Into<Go>) -> Self {
        Self::start(files, go, |_| ())
    }

    fn start(files: Files, go: impl Into<Go>, more: impl FnOnce(&mut App)) -> Self {
        let mut app = App::new();
        app.insert_resource(files).insert_resource(Net(std::sync::Arc::new(Http::default())));
        app.add_plugins((MinimalPlugins, InputPlugin, StatesPlugin, crate::screens::logic));
        more(&mut app);
        let mut player = Self { app, home: None };
        player.send(go.into());
        player
    }

    pub fn position(&self) -> &Position {
        self.get::<Battle>().position()
    }

    pub fn is_over(&self) -> bool {
        self.position().clock().over
    }

    /// Acts until something holds, or fails if it never does.
    #[track_caller]
    pub fn until(
        &mut self,
        what: &str,
        holds: impl Fn(&Self) -> bool,
        mut act: impl FnMut(&mut Self),
    ) {
        let began = Instant::now();
        while !holds(self) {
            assert!(began.elapsed() < PATIENCE, "{what} never came");
            act(self);
        }
    }

    pub fn idle(&mut self) {
        self.app.update();
    }

    /// Takes the answer on show if there is a decision, and otherwise ends the half by a key.
    pub fn play_on(&mut self, key: Action) {
        assert!(!self.is_over(), "the game is over");
        self.press(if self.position().decision().is_some() { Action::Choose } else { key });
        self.wait();
    }

    pub fn flagship(players: Players) -> Self {
        let mut player = Self::new(Launch::Play {
            record: Record::begin(&ScenarioFile::open("change-of-base", &[]).unwrap(), 7, players),
            file: None,
        });
        player.press(Action::Choose);
        player
    }

    pub fn get<T: Resource>(&self) -> &T {
        self.app.world().resource()
    }

    pub fn orders(&self) -> Vec<&str> {
        self.get::<Battle>()
            .record()
            .entries()
            .iter()
            .map(|entry| entry.order.as_str())
            .filter(|order| !order.is_empty())
            .collect()
    }

    pub fn send(&mut self, message: impl Message) {
        self.app.world_mut().write_message(message);
        self.app.update();
    }

    /// Taps a key within one frame, as happens at a low frame rate.
    pub fn tap(&mut self, binding: Binding) {
        let control = binding.control.then_some((KeyCode::ControlLeft, None));
        let keys = || control.into_iter().chain([(binding.key, binding.types)]);
        for state in [ButtonState::Pressed, ButtonState::Released] {
            keys().for_each(|(key, types)| self.strike(key, types, state));
        }
        self.app.update();
    }

    /// Moves one key, with no frame after it.
    pub fn strike(&mut self, key_code: KeyCode, types: Option<char>, state: ButtonState) {
        self.app.world_mut().write_message(KeyboardInput {
            key_code,
            logical_key: types
                .map_or(Key::Dead(None), |sign| Key::Character(sign.to_string().into())),
            state,
            text: None,
            repeat: false,
            window: Entity::PLACEHOLDER,
        });
    }

    pub fn press(&mut self, action: Action) {
        self.tap(self.get::<Settings>().key(action));
    }

    pub fn steer_to(&mut self, to: Hex) {
        self.press(Action::Up);
        self.until(
            "the cursor",
            |player| player.get::<Cursor>().0 == Some(to),
            |player| {
                let at = player.get::<Cursor>().0.unwrap();
                let ways = [
                    (to.column() < at.column(), Action::Left),
                    (to.column() > at.column(), Action::Right),
                    (to.row() < at.row(), Action::Up),
                ];
                let way = ways.into_iter().find(|&(wanted, _)| wanted);
                player.press(way.map_or(Action::Down, |(_, action)| action));
            },
        );
    }

    pub fn click(&mut self, at: Hex) {
        let unit = self
            .get::<Shown>()
            .scene
            .counters
            .iter()
            .find(|counter| counter.hex == at)
            .map(|counter| counter.unit);
        self.send(Pointer::Click(Spot { hex: at, unit }));
    }

    /// Skips the animations until the game needs the player, or is over.
    pub fn wait(&mut self) {
        let ready = |player: &Self| {
            let battle = player.get::<Battle>();
            let needed =
                player.get::<Autopilot>().awaits_player(battle) || battle.position().clock().over;
            needed && !player.get::<Playback>().is_behind(battle.record())
        };
        self.until("the player's turn", ready, |player| player.press(Action::Play));
        self.idle();
        self.idle();
    }

    pub fn saved(&self) -> Record {
        Record::open(&self.home.as_ref().unwrap().path().join("games/change-of-base-1.jsonl"))
            .unwrap()
    }
}
