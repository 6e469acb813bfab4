//! What the player has chosen for his next game, and the battle that that makes.

use std::path::PathBuf;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use skedaddle_ai::Skill;
use skedaddle_coach::battle_of;
use skedaddle_files::{Playable, Players, Recipe, Recorded, Source, built_in, dots, generate};
use skedaddle_online::{Battles, Seat};
use skedaddle_rules::{Decimal, Side};

use super::contents::Page;
use super::library::Library;
use crate::app::frame::Redraw;
use crate::jobs::{Job, JobHandle, Jobs};

#[derive(Resource)]
pub struct Setup {
    /// The page on which the player chose a side, and that side. None is hot-seat.
    pub side: Option<(Page, Option<Side>)>,
    /// He takes no side, but umpires for two others.
    pub umpires: bool,
    pub opponent: Skill,
    /// He plays a friend at a server instead, on these terms.
    pub has_friend: bool,
    pub deadline: Option<u32>,
    pub battles: Battles,
    pub recipe: Recipe,
    /// The page on which he turned fog on or off, and which.
    pub fog: Option<(Page, bool)>,
    /// The scenario that he has brought, and its file.
    brought: Option<(Playable, Option<PathBuf>)>,
    /// What the battle on show was opened from.
    opened: Option<(Page, Recipe, Option<bool>)>,
    pub battle: Option<Playable>,
    /// The file in which changes to it are saved.
    pub path: Option<PathBuf>,
    /// Whether that battle still lacks its par.
    pub awaits_par: bool,
    /// The work on a par, and the text that it is for.
    reckoning: Option<(JobHandle<Option<Decimal>>, String)>,
}

impl Default for Setup {
    fn default() -> Self {
        Self {
            side: None,
            umpires: false,
            opponent: Skill::Veteran,
            has_friend: false,
            deadline: None,
            battles: Battles::Staff,
            recipe: Recipe { units: 12, ..Recipe::from_seed(rand::random::<u16>().into()) },
            fog: None,
            brought: None,
            opened: None,
            battle: None,
            path: None,
            awaits_par: false,
            reckoning: None,
        }
    }
}

impl Setup {
    pub fn bring(&mut self, brought: Option<(Playable, Option<PathBuf>)>) {
        *self = Self {
            brought,
            umpires: self.umpires,
            opponent: self.opponent,
            has_friend: self.has_friend,
            recipe: self.recipe,
            ..default()
        };
    }

    pub fn brought(&self) -> Option<&Playable> {
        self.brought.as_ref().map(|(file, _)| file)
    }

    /// Has the battle on show opened again, since its file may have changed.
    pub fn forget(&mut self) {
        self.opened = None;
    }

    pub fn is_umpire(&self, page: Page) -> bool {
        self.umpires && !matches!(page, Page::Day(_))
    }

    /// His seat, if it is to be a game at a server.
    pub fn seat(&self, page: Page, file: &Playable) -> Option<Seat> {
        let umpire = self.is_umpire(page).then_some(Seat::Umpire);
        let seat = self.side(page, file).map(Seat::from).or(umpire);
        seat.filter(|_| self.has_friend && !matches!(page, Page::Day(_)))
    }

    /// The player's side. None is hot-seat.
    pub fn side(&self, page: Page, file: &Playable) -> Option<Side> {
        if self.is_umpire(page) {
            return None;
        }
        let chosen = self.side.filter(|&(on, _)| on == page);
        chosen.map_or(Some(file.scenario().withdrawing), |(_, side)| side)
    }

    fn open(
        &self,
        page: Page,
        fog: Option<bool>,
        library: &Library,
    ) -> Option<(Playable, Option<PathBuf>)> {
        let settings: Vec<String> = fog.iter().map(|fog| format!("fog={fog}")).collect();
        let random =
            |recipe| Playable::alone(Source::new("random battle", &generate(recipe)), &[]).ok();
        let (file, path) = match page {
            Page::Battle(number) => {
                return Some((Playable::built_in(built_in().nth(number)?, &settings).ok()?, None));
            }
            Page::Retreat(number) => {
                return Some((
                    Playable::built_in(dots::built_in().nth(number)?, &settings).ok()?,
                    None,
                ));
            }
            Page::Random => (random(self.recipe)?, None),
            Page::Day(date) => (random(battle_of(date))?, None),
            Page::Brought => self.brought.clone()?,
            Page::Own(number) => library
                .own
                .get(number)
                .and_then(|(path, file)| Some((file.clone().ok()?, Some(path.clone()))))?,
            Page::Lessons
            | Page::Puzzles
            | Page::Editor
            | Page::Desk
            | Page::Friends
            | Page::Games => return None,
        };
        match file.is_linked() {
            true => Some((file, None)),
            false if settings.is_empty() => Some((file, path)),
            false => Some((file.with_settings(&settings).ok()?, path)),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct ReckonPar(Recorded);

impl Job for ReckonPar {
    const NAME: &str = "reckon";
    type Reply = Option<Decimal>;

    fn run(self, _: &dyn Fn(usize)) -> Self::Reply {
        skedaddle_campaign::with_fair_par(self.0.file()).scenario().victory.par
    }
}

/// Keeps the battle in step with the choices. One par is reckoned at a time.
pub fn follow(
    page: Res<Page>,
    library: Res<Library>,
    jobs: Res<Jobs>,
    mut setup: ResMut<Setup>,
    mut redraw: ResMut<Redraw>,
) {
    let setup = &mut *setup;
    let fog = setup.fog.filter(|&(on, _)| on == *page).map(|(_, fog)| fog);
    let wanted = (*page, setup.recipe, fog);
    if setup.opened.replace(wanted) != Some(wanted) {
        let (battle, path) = setup.open(*page, fog, &library).unzip();
        (setup.battle, setup.path) = (battle, path.flatten());
        setup.awaits_par = setup.battle.as_ref().is_some_and(Playable::lacks_par);
        redraw.request();
    }
    let Some(file) = setup.battle.as_mut().filter(|_| setup.awaits_par) else { return };
    let Some((job, text)) = &setup.reckoning else {
        let job = ReckonPar(file.begin(0, Players::default()));
        setup.reckoning = Some((jobs.send(job), file.source().text().into()));
        return;
    };
    if let Some(par) = job.result() {
        if text == file.source().text() {
            *file = file.clone().with_par(par);
            setup.awaits_par = false;
        }
        setup.reckoning = None;
        redraw.request();
    }
}
