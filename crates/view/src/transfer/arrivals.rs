//! Files that are dropped on the window, picked, or named by a link.

use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy::prelude::*;
use skedaddle_files::{
    Access, Folder, Playable, Problem, Problems, Record, Recorded, Roster, ScenarioFile, is_picture,
};

use crate::app::frame::{Phase, Redraw};
use crate::app::navigation::{Go, Launch, Notice, Screen};
use crate::storage::Files;

/// Asks the player for files, which come as an [`Arrival`].
#[derive(Message)]
pub struct Pick;

/// Files that have come together. A page has their bytes, and cannot look beside them for more.
#[derive(Message, Clone)]
pub enum Arrival {
    #[cfg_attr(target_family = "wasm", expect(dead_code))]
    OnDisk(Vec<PathBuf>),
    #[cfg_attr(not(any(target_family = "wasm", test)), expect(dead_code))]
    Given(Vec<(String, Arc<[u8]>)>),
}

/// When the editor brings a file into a scenario, if it can: a map, a picture, and then a roster.
fn material_rank(path: &Path) -> Option<u8> {
    match &*extension(path) {
        "tmx" => Some(0),
        "csv" | "tsv" | "xlsx" | "xlsm" | "xls" | "ods" => Some(2),
        _ => is_picture(path).then_some(1),
    }
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

impl Arrival {
    fn paths(&self) -> Vec<PathBuf> {
        match self {
            Self::OnDisk(paths) => paths.clone(),
            Self::Given(files) => files.iter().map(|(name, _)| name.into()).collect(),
        }
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Read>> {
        let Self::Given(files) = self else { return Ok(Box::new(std::fs::File::open(path)?)) };
        let found = files.iter().find(|(name, _)| Path::new(name).file_name() == path.file_name());
        let missing = || {
            io::Error::other(
                "open it together with the file that names it, by choosing or dropping both",
            )
        };
        Ok(Box::new(Cursor::new(found.ok_or_else(missing)?.1.clone())))
    }

    /// Works in the folder of one of its files. That may also name the others, wherever they are.
    fn beside<T>(&self, file: &Path, access: &Access, work: impl FnOnce(&Folder) -> T) -> T {
        match self {
            Self::OnDisk(paths) => {
                work(&Folder::on_disk(file, &access.clone().allowing(paths.clone())))
            }
            Self::Given(_) => work(&Folder::given(file, &|path| self.open(path))),
        }
    }

    /// Where its record, scenario or campaign leads, if it has one. The others are what that names.
    pub fn leads_to(&self, access: &Access) -> Option<Result<Go, String>> {
        let is_named = |path: &PathBuf| extension(path) == "tsx" || material_rank(path).is_some();
        let mut opened: Vec<_> = self
            .paths()
            .into_iter()
            .filter(|path| !is_named(path))
            .map(|path| self.read(&path, access))
            .collect();
        let campaign = opened.iter().position(
            |go| matches!(go, Ok(Go::Offer(file, _)) if file.is_linked() || file.dots().is_some()),
        );
        (!opened.is_empty()).then(|| {
            opened.swap_remove(campaign.unwrap_or(0)).map_err(|problems| in_brief(&problems))
        })
    }

    fn read(&self, path: &Path, access: &Access) -> Result<Go, Problems> {
        let name = Path::new(path.file_name().unwrap_or_default());
        let unreadable = |error| Problem::unreadable(name.display(), &error);
        let mut start = Vec::new();
        self.open(path)
            .and_then(|file| file.take(1024).read_to_end(&mut start))
            .map_err(unreadable)?;
        let input = self.open(path).map_err(unreadable)?;
        if Record::looks_like_one(path, &start) {
            return Ok(Launch::replay(Recorded::read(&name.to_string_lossy(), input)?).into());
        }
        let source = skedaddle_files::Source::load(name.display().to_string(), input)?;
        let file = self.beside(path, access, |folder| Playable::open_text(source, folder, &[]))?;
        // Saving a campaign's first battle must not replace the campaign.
        let own = matches!(self, Self::OnDisk(_)) && !file.is_linked();
        Ok(Go::Offer(Box::new(file), own.then(|| path.into())))
    }

    /// Its roster at the desk, if that is all that it is.
    fn roster(&self) -> Option<Result<Go, String>> {
        let [path] = &self.paths()[..] else { return None };
        (material_rank(path)? == 2).then(|| {
            let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            let bytes = self.open(path).map_err(|error| Problem::unreadable(&name, &error));
            let bytes = bytes.and_then(|file| Roster::bytes(&name, file));
            Ok(Launch::Roster(name, bytes.map_err(|problem| problem.to_string())?.into()).into())
        })
    }

    /// A scenario with its rosters, maps and pictures brought in.
    pub fn added_to(&self, file: &ScenarioFile, access: &Access) -> Result<ScenarioFile, String> {
        let mut materials = self.paths();
        materials.retain(|path| material_rank(path).is_some());
        materials.sort_by_key(|path| material_rank(path));
        materials.first().ok_or("A tileset is brought in together with its .tmx map.")?;
        materials
            .iter()
            .try_fold(file.clone(), |file, path| {
                let name = Path::new(path.file_name().unwrap_or_default());
                self.beside(path, access, |folder| file.with_material(name, folder))
            })
            .map_err(|problems| in_brief(&problems))
    }
}

/// Whether the player is at the desk, where a record is opened to be umpired.
#[derive(Resource, Default)]
pub struct AtDesk(pub bool);

pub fn leave_desk(mut at_desk: ResMut<AtDesk>) {
    at_desk.0 = false;
}

/// A record as an umpire opens it. One that is not his to go on with is only replayed.
fn umpired(go: Go) -> Go {
    match go {
        Go::Open(launch) => match *launch {
            Launch::Replay(record, _) if record.is_umpired() => Launch::Desk(record, None).into(),
            Launch::Chronicle(record, ..) if record.is_umpired() => {
                Launch::CampaignDesk(record, None).into()
            }
            other => other.into(),
        },
        other => other,
    }
}

/// An arrival that is for the editor.
#[derive(Message)]
pub struct Materials(pub Arrival);

/// As much as a notice has room for.
pub fn in_brief(Problems(problems): &Problems) -> String {
    const SHOWN: usize = 3;
    let first = Problems(problems.iter().take(SHOWN).cloned().collect());
    match problems.len().saturating_sub(SHOWN) {
        0 => first.to_string(),
        more => format!("{first}\nand {more} more."),
    }
}

pub fn plugin(app: &mut App) {
    app.add_message::<Arrival>().add_message::<Materials>().add_message::<Pick>();
    app.init_resource::<AtDesk>();
    app.add_systems(Update, (receive, ask_browser.run_if(on_message::<Pick>)).after(Phase::Act));
}

fn ask_browser(files: Res<Files>) {
    files.browser.as_ref().inspect(|browser| browser.pick());
}

fn receive(
    mut arrivals: ResMut<Messages<Arrival>>,
    screen: Res<State<Screen>>,
    files: Res<Files>,
    at_desk: Res<AtDesk>,
    mut notice: ResMut<Notice>,
    mut go: MessageWriter<Go>,
    mut materials: MessageWriter<Materials>,
    mut redraw: ResMut<Redraw>,
) {
    let Some(arrival) = arrivals.drain().last() else { return };
    let is_editing = *screen.get() == Screen::Editor;
    match arrival.leads_to(&files.access()).or_else(|| arrival.roster().filter(|_| !is_editing)) {
        Some(Ok(Go::Offer(file, path))) if is_editing || *screen.get() == Screen::CampaignEditor => _ = go.write(Launch::edit(*file, path).into()),
        Some(Ok(place)) if at_desk.0 => _ = go.write(umpired(place)),
        Some(Ok(place)) => _ = go.write(place),
        Some(Err(cause)) => notice.0 = Some(cause),
        None if is_editing => _ = materials.write(Materials(arrival)),
        None => notice.0 = Some("A Tiled map, a picture or several rosters go into a scenario. Open one in the editor first.".into()),
    }
    redraw.request();
}
