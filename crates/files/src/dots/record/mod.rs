//! A campaign's record: one JSON Lines file, with the record of each battle inside it.

mod format;
mod read;
mod told;
mod verify;

use std::io::{self, Write};
use std::sync::Arc;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use skedaddle_rules::dots::{Event, Game, Order, Position, Refusal, Snapshot, Theatre};
use skedaddle_rules::{Side, UnitId};

use super::TheatreFile;
use crate::record::as_text;
use crate::{Lines, Players};
use format::{Changes, Header, Line};
pub use format::{Entry, digest};
pub(crate) use read::is_header;
pub use told::{Outlook, SeatRecord};

/// A campaign as far as it has gone.
#[derive(Debug, Clone)]
pub struct Record {
    header: Header,
    file: TheatreFile,
    entries: Vec<Entry>,
    last: Snapshot,
    /// The battle that is being fought on hexes.
    battle: Option<Arc<crate::Record>>,
    /// A seed to be written with the next entry.
    new_seed: Option<u64>,
    cut_off: bool,
    /// The side whose view of a campaign under fog it is.
    side: Option<Side>,
}

impl Record {
    /// An empty record of a campaign at its start.
    pub fn begin(file: &TheatreFile, seed: u64, players: Players) -> Self {
        Self::starting(Header::new(file, seed, players), file.clone())
    }

    fn starting(header: Header, file: TheatreFile) -> Self {
        let last = header.position.clone();
        Self {
            header,
            file,
            entries: Vec::new(),
            last,
            battle: None,
            new_seed: None,
            cut_off: false,
            side: None,
        }
    }

    /// A game at the point where the record ends.
    pub fn game(&self) -> Game {
        Game::new(self.position(usize::MAX), self.seed())
    }

    /// Gives an order to the record's game, and writes it down if it is carried out. A result takes
    /// the open battle's record with it.
    pub fn apply(&mut self, game: &mut Game, order: &Order) -> Result<&mut Entry, Refusal> {
        game.apply(order)?;
        let now = game.position().snapshot();
        let mut entry = Entry::new(order, self.theatre(), game, Changes::between(&self.last, now));
        (entry.seed, entry.battle) = (self.new_seed.take(), self.battle.take());
        self.last.clone_from(now);
        Ok(self.entries.push_mut(entry))
    }

    /// The battle that is being fought on hexes, as far as it has gone.
    pub fn battle(&self) -> Option<&crate::Record> {
        self.battle.as_deref()
    }

    /// Has it keep that battle, or none.
    pub fn keep_battle(&mut self, battle: Option<crate::Record>) {
        self.battle = battle.map(Arc::new);
    }

    /// Keeps nicknames with an entry, if it has that one.
    pub fn keep_nicknames(&mut self, entry: usize, nicknames: Vec<crate::Nickname>) {
        self.entries
            .get_mut(entry)
            .into_iter()
            .for_each(|entry| entry.nicknames.clone_from(&nicknames));
    }

    /// Takes off all but the first entries, and any battle that has been begun since.
    pub fn truncate(&mut self, entries: usize) {
        if entries < self.entries.len() {
            self.last = self.position(entries).snapshot().clone();
            self.entries.truncate(entries);
            self.battle = None;
        }
    }

    /// How things stood after so many entries. No rules are run.
    pub fn position(&self, entries: usize) -> Position {
        let (start, changes) = if entries < self.entries.len() {
            (&self.header.position, &self.entries[..entries])
        } else {
            (&self.last, &[][..])
        };
        let mut snapshot = start.clone();
        for entry in changes {
            entry.changes.apply(&mut snapshot);
        }
        Position::of_view(self.theatre().clone(), snapshot, self.side)
    }

    /// The same as a side knew it, or with no side as it was.
    pub fn view(&self, entries: usize, side: Option<Side>) -> Position {
        let truth = self.position(entries);
        side.map(|side| truth.seen_by(side)).unwrap_or(truth)
    }

    /// How things stand at the end.
    pub fn last(&self) -> &Snapshot {
        &self.last
    }

    /// Each order, with what it caused.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// How many entries come before a turn. It is all of them for a turn that is not reached.
    pub fn start_of_turn(&self, turn: u16) -> usize {
        let begins =
            |entry: &Entry| entry.seen_by(None).any(|event| *event == Event::TurnBegan { turn });
        let later =
            self.entries.iter().position(begins).map_or(self.entries.len(), |entry| entry + 1);
        if turn <= 1 { 0 } else { later }
    }

    /// The campaign, as it was when it was played.
    pub fn theatre(&self) -> &Arc<Theatre> {
        &self.file.theatre
    }

    /// The same with its text.
    pub fn file(&self) -> &TheatreFile {
        &self.file
    }

    /// Who commands each side.
    pub fn players(&self) -> &Players {
        &self.header.players
    }

    /// The same game, to be played on by others.
    pub fn played_by(mut self, players: Players) -> Self {
        self.header.players = players;
        self
    }

    /// The seed that it began with.
    pub fn first_seed(&self) -> u64 {
        self.header.seed.unwrap_or_default()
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

    /// Whether it was last played at an umpire's desk.
    pub fn is_umpired(&self) -> bool {
        self.entries.last().is_some_and(|entry| entry.adjudicated)
    }

    /// Those of a side's units to which its player has given orders in this half, or that are on a
    /// march of his. His staff leaves them alone.
    pub fn ordered(&self, side: Side) -> Vec<UnitId> {
        let now = self.position(usize::MAX);
        let closes = |entry: &Entry| {
            entry.seen_by(None).any(|event| matches!(event, Event::HalfEnded { .. }))
        };
        let half = self.entries.iter().rposition(closes).map_or(0, |last| last + 1);
        let is_ordered = |&unit: &UnitId| {
            let names = |entry: &Entry| entry.order.split(' ').nth(1) == Some(&now.roll()[unit].id);
            self.entries.iter().rposition(names).is_some_and(|last| {
                !self.entries[last].staff && (last >= half || now.is_under_way(unit))
            })
        };
        now.on_map(side).filter(is_ordered).collect()
    }

    /// Whether a player had help in any of its battles.
    pub fn is_assisted(&self) -> bool {
        self.entries
            .iter()
            .filter_map(|entry| entry.battle.as_deref())
            .any(crate::Record::is_assisted)
    }

    /// The people from whom its truth has still to be kept. An umpire's record is his to see whole.
    pub fn kept_from(&self) -> Vec<Side> {
        let is_secret =
            self.position(usize::MAX).hides() && !self.is_umpired() && self.header.seed.is_some();
        Side::BOTH
            .into_iter()
            .filter(|&side| is_secret && self.players().of(side).is_none())
            .collect()
    }

    /// Whether its file ended in the middle of a line, which was left out.
    pub fn was_cut_off(&self) -> bool {
        self.cut_off
    }

    /// Why nobody can play on from it or check it, if it is a copy for readers.
    pub fn is_only_for_reading(&self) -> Option<&'static str> {
        self.header.seed.is_none().then_some(crate::record::ONLY_FOR_READING)
    }

    /// A copy with both armies, but no dice and no marches that are still to be made.
    pub fn for_readers(&self, side: Option<Side>) -> Result<Self, crate::Problems> {
        if side.is_some() && self.position(usize::MAX).hides() {
            let cause = "a campaign's copy for readers has both armies, so under fog give a player his report and pictures";
            return Err(crate::Problem::with_file("--side", cause).into());
        }
        let mut header = Header { seed: None, ..self.header.clone() };
        let mut truth = header.position.clone();
        header.position = truth.without_plans(self.theatre().roll.units());
        let mut copy = Self::starting(header, self.file.clone());
        for entry in &self.entries {
            entry.changes.apply(&mut truth);
            let now = truth.without_plans(self.theatre().roll.units());
            let battle =
                entry.battle.as_ref().map(|battle| battle.for_readers(None)).transpose()?;
            let changes = Changes::between(&copy.last, &now);
            if !entry.events.is_empty() {
                copy.entries.push(entry.for_readers(changes, &now, battle));
                copy.last = now;
            }
        }
        Ok(copy)
    }

    fn lines(&self) -> impl Iterator<Item = Line<'_>> {
        fn of_battle(battle: Option<&Arc<crate::Record>>) -> impl Iterator<Item = Line<'_>> {
            battle
                .into_iter()
                .flat_map(|battle| (0..battle.count()).map(|line| Line::Battle(battle, line)))
        }
        let entries = self.entries.iter();
        let entries =
            entries.flat_map(|entry| of_battle(entry.battle.as_ref()).chain([Line::Entry(entry)]));
        [Line::Header(&self.header)]
            .into_iter()
            .chain(entries)
            .chain(of_battle(self.battle.as_ref()))
    }

    /// Writes the whole record as JSON Lines.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        self.write_from(0, &mut |line| out.write_all(line))
    }
}

impl Lines for Record {
    fn title(&self) -> &str {
        &self.theatre().roll.name
    }

    fn count(&self) -> usize {
        self.lines().count()
    }

    fn write_from(
        &self,
        first: usize,
        each: &mut dyn FnMut(&[u8]) -> io::Result<()>,
    ) -> io::Result<()> {
        self.lines().skip(first).try_for_each(|line| each(&line.bytes()?))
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
        Self::read("the campaign", text.as_bytes()).map_err(de::Error::custom)
    }
}
