//! Game records. A save, a replay and a bug report are the same JSON Lines file.

pub(crate) mod changes;
pub(crate) mod command;
mod copy;
pub(crate) mod format;
mod latest;
pub(crate) mod legacy;
pub(crate) mod posts;
pub(crate) mod read;
mod recorder;
mod replacing;
mod side;
pub(crate) mod standing;
mod verify;

use std::io::{self, Write};
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use skedaddle_rules::{
    Event, Game, Order, Position, RULES_VERSION, Refusal, Scenario, Side, Snapshot, UnitId,
};

use crate::{CampaignFile, ScenarioFile, Source};
use changes::Changes;
use format::{Checksum, Header, Stored};
pub use format::{Entry, Occasion, Players};
pub(crate) use recorder::as_text;
pub use recorder::{Lines, Recorder};
pub use replacing::{ComputersGame, ReadersCopy};
pub use side::SideRecord;
pub use verify::Verifier;

pub(crate) const ONLY_FOR_READING: &str =
    "is a copy for readers, which has no dice; use the record that it was made from";

/// How many entries lie between stored snapshots, which bounds the work of a seek.
const KEYFRAME: usize = 128;

/// A game as far as it has gone: how it began, and each order with all that it changed.
#[derive(Debug, Clone)]
pub struct Record {
    header: Header,
    file: ScenarioFile,
    entries: Vec<Entry>,
    keyframes: Vec<Snapshot>,
    last: latest::Latest,
    cut_off: bool,
    /// A seed to be written with the next entry.
    new_seed: Option<u64>,
    /// The side whose view of a game under fog it is.
    side: Option<Side>,
    /// Whether it is all of the game, and not what one player has been told.
    is_whole: bool,
    /// The version of the rules at its end.
    rules_version: u32,
}

/// The seed for a game that is given none. It has 64 bits from the system, so that no player can
/// work it out from the rolls that he has seen.
pub fn fresh_seed() -> u64 {
    rand::random()
}

impl Record {
    /// An empty record of a game at the start of a scenario.
    pub fn begin(file: &ScenarioFile, seed: u64, players: Players) -> Self {
        Self::starting(
            Header::new(file, seed, players, Snapshot::opening(&file.scenario)),
            file.clone(),
        )
    }

    /// An empty record of what one player is told, from a position as he knows it. It has no seed,
    /// no scenario's text and no campaign, and cannot be saved.
    pub fn told_from(view: &Position, players: Players) -> Self {
        let file =
            ScenarioFile::of(view.scenario().clone(), Source::new(&view.scenario().name, ""));
        let header = Header::new(&file, 0, players, view.snapshot().clone());
        let header = Header { rules: Arc::default(), ..header };
        Self { side: view.viewer(), is_whole: false, ..Self::starting(header, file) }
    }

    /// Has such a record know more of the enemy's formations.
    pub fn learn(&mut self, scenario: Arc<Scenario>) {
        self.file.scenario = scenario;
    }

    fn starting(header: Header, file: ScenarioFile) -> Self {
        let last = latest::Latest::new(header.position.clone(), header.rules_version);
        Self {
            rules_version: header.rules_version,
            header,
            file,
            entries: Vec::new(),
            keyframes: vec![last.snapshot.clone()],
            last,
            cut_off: false,
            new_seed: None,
            side: None,
            is_whole: true,
        }
    }

    /// The record up to an entry, ready to be played on by these players. It keeps its history,
    /// whatever rules that was played by.
    pub fn branch(&self, entries: usize, players: Players) -> Self {
        let mut branch = self.clone();
        branch.truncate(entries);
        branch.header.set_players(players);
        branch
    }

    /// A record that begins where this one stood after so many entries, and holds nothing else.
    pub fn moment(&self, entries: usize) -> Self {
        let header = Header {
            position: self.snapshot(entries),
            picture: None,
            stored: Stored::default(),
            ..self.header.clone()
        };
        Self {
            side: self.side,
            is_whole: self.is_whole,
            ..Self::starting(header, self.file.clone())
        }
    }

    /// A game at the point where the record ends.
    pub fn game(&self) -> Game {
        Game::from_position(self.position(self.entries.len()), self.seed())
    }

    /// Gives an order to the record's game, and writes it down if it is carried out. `roles`
    /// are those that a commander has given since the last order.
    pub fn apply(
        &mut self,
        game: &mut Game,
        order: &Order,
        roles: Vec<(UnitId, String)>,
    ) -> Result<(), Refusal> {
        let mut dice = game.dice_left();
        let umpire = game.position().is_ruling(order);
        game.apply(order)?;
        dice.truncate(dice.len() - game.dice_left().len());
        let touched = game.take_touched();
        let now = game.position().snapshot();
        let seed = self.new_seed.take();
        self.push(Entry {
            order: order.write(self.scenario()),
            umpire,
            adjudicated: game.is_umpired(),
            rolled: game.rolled(),
            dice,
            seed,
            rules_version: self.new_rules(),
            roles,
            standing: None,
            posts: <_>::default(),
            desk: None,
            events: game.events().to_vec(),
            changes: Changes::among(&self.last.snapshot, now, touched.iter().copied()),
            checksum: Checksum(0),
            stored: Stored::default(),
        });
        self.seal();
        Ok(())
    }

    /// Gives the last entry the checksum of what it led to.
    fn seal(&mut self) {
        if let Some(entry) = self.entries.last_mut() {
            entry.checksum = Checksum(self.last.checksum());
        }
    }

    /// This release's rules, if the game has so far been played by others.
    fn new_rules(&self) -> Option<u32> {
        (!self.has_current_rules()).then_some(RULES_VERSION)
    }

    fn push(&mut self, entry: Entry) {
        if let Some(version) = entry.rules_version {
            self.rules_version = version;
            self.last = latest::Latest::new(self.last.snapshot.clone(), version);
        }
        self.last.apply(&entry.changes);
        self.entries.push(entry);
        if self.entries.len().is_multiple_of(KEYFRAME) {
            self.keyframes.push(self.last.snapshot.clone());
        }
    }

    /// Adds an entry with no order, to [keep](Self::keep_standing) standing orders with.
    pub fn add_blank(&mut self, adjudicated: bool) {
        let rules_version = self.new_rules();
        self.push(Entry { adjudicated, rules_version, ..Entry::empty() });
        self.seal();
    }

    /// Takes off all but the first entries.
    pub fn truncate(&mut self, entries: usize) -> Vec<Entry> {
        let changed = self.entries.iter().take(entries).rev().find_map(|entry| entry.rules_version);
        self.rules_version = changed.unwrap_or(self.header.rules_version);
        self.last = latest::Latest::new(self.snapshot(entries), self.rules_version);
        let undone = self.entries.split_off(entries.min(self.entries.len()));
        self.keyframes.truncate(self.entries.len() / KEYFRAME + 1);
        undone
    }

    /// Adds entries that follow its last, such as those that [`truncate`](Self::truncate) took off.
    pub fn extend(&mut self, entries: Vec<Entry>) {
        for entry in entries {
            self.push(entry);
        }
    }

    /// How things stood after so many entries. No rules are run.
    pub fn snapshot(&self, entries: usize) -> Snapshot {
        let entries = entries.min(self.entries.len());
        let mut snapshot = self.keyframes[entries / KEYFRAME].clone();
        for entry in &self.entries[entries / KEYFRAME * KEYFRAME..entries] {
            entry.changes.apply(&mut snapshot);
        }
        snapshot
    }

    /// The position after so many entries.
    pub fn position(&self, entries: usize) -> Position {
        Position::of_view(self.scenario().clone(), self.snapshot(entries), self.side)
    }

    /// How many entries come before a turn. It is all of them for a turn that is not reached.
    pub fn start_of_turn(&self, turn: u16) -> usize {
        let begins = |entry: &Entry| entry.events.contains(&Event::TurnBegan { turn });
        let later =
            self.entries.iter().position(begins).map_or(self.entries.len(), |entry| entry + 1);
        if turn <= self.header.position.clock.turn { 0 } else { later }
    }

    /// How things stand at the end.
    pub fn last(&self) -> &Snapshot {
        &self.last.snapshot
    }

    /// Each order, with what it caused.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// How many orders it holds. Lines that only change standing orders are not orders.
    pub fn orders(&self) -> usize {
        self.entries.iter().filter(|entry| !entry.order.is_empty()).count()
    }

    /// How many entries it takes to reach an order, counted from 1.
    pub fn end_of_order(&self, order: usize) -> Option<usize> {
        let ends = (1..)
            .zip(&self.entries)
            .filter(|(_, entry)| !entry.order.is_empty())
            .map(|(end, _)| end);
        std::iter::once(0).chain(ends).nth(order)
    }

    /// What each order caused.
    pub fn events(&self) -> Vec<&[Event]> {
        self.entries.iter().map(|entry| &entry.events[..]).collect()
    }

    /// The scenario, as it was when the game was played.
    pub fn scenario(&self) -> &Arc<Scenario> {
        &self.file.scenario
    }

    /// The scenario with its text.
    pub fn scenario_file(&self) -> &ScenarioFile {
        &self.file
    }

    /// Whether there is more to play, in the battle or in its campaign.
    pub fn goes_on(&self) -> bool {
        let has_more = |campaign: &CampaignFile| campaign.stages.len() > campaign.fought.len() + 1;
        !self.last().clock.over || self.file.campaign().is_some_and(has_more)
    }

    /// Whether it was last played at an umpire's desk.
    pub fn is_umpired(&self) -> bool {
        self.entries.last().is_some_and(|entry| entry.adjudicated)
    }

    /// The people from whom its truth has still to be kept. An umpire's record is his to see whole.
    pub fn kept_from(&self) -> Vec<Side> {
        let is_secret = self.scenario().fog
            && self.goes_on()
            && !self.is_umpired()
            && self.header.for_readers.is_none();
        Side::BOTH
            .into_iter()
            .filter(|&side| is_secret && self.players().of(side).is_none())
            .collect()
    }

    /// The seed of the dice to come.
    pub fn seed(&self) -> u64 {
        let changed = self.entries.iter().rev().find_map(|entry| entry.seed);
        self.new_seed.or(changed).unwrap_or(self.first_seed())
    }

    /// Changes the dice to come, for the next [`game`](Self::game).
    pub fn reseed(&mut self, seed: u64) {
        if seed != self.seed() {
            self.new_seed = Some(seed);
        }
    }

    /// Who commanded each side.
    pub fn players(&self) -> &Players {
        &self.header.players
    }

    /// The same game, played as a puzzle or as the battle of a day.
    pub fn on(mut self, occasion: Occasion) -> Self {
        self.header.store("occasion", serde_json::json!(occasion));
        self.header.occasion = Some(occasion);
        self
    }

    /// What it is played as, beside a battle.
    pub fn occasion(&self) -> Option<&Occasion> {
        self.header.occasion.as_ref()
    }

    /// Notes that a player has had advice, or a second try. No undo takes that back.
    pub fn mark_assisted(&mut self) {
        self.header.store("assisted", true.into());
        self.header.assisted = true;
    }

    /// Whether one has.
    pub fn is_assisted(&self) -> bool {
        self.header.assisted
    }

    /// Whether this release's rules are the ones that it was last played by.
    pub fn has_current_rules(&self) -> bool {
        self.rules_version == RULES_VERSION
    }

    /// Whether its file ended in the middle of a line, which was left out.
    pub fn was_cut_off(&self) -> bool {
        self.cut_off
    }

    /// Writes the whole record as JSON Lines.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        (0..=self.entries.len()).try_for_each(|number| out.write_all(&self.line(number)?))
    }

    /// One line of its file. The first is number 0, and each entry has one after that.
    pub fn line(&self, number: usize) -> io::Result<Vec<u8>> {
        if !self.is_whole {
            return Err(io::Error::other("what one side is told is not a whole record"));
        }
        match number.checked_sub(1) {
            None => self.header.stored.or(&self.header),
            Some(entry) => self.entries[entry].stored.or(&self.entries[entry]),
        }
    }
}

/// Inside other data, a record is the text of its file.
impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        as_text(self, serializer)
    }
}

impl<'de> Deserialize<'de> for Record {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        Self::read("the game", text.as_bytes()).map_err(de::Error::custom)
    }
}
