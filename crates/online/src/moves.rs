//! A match as it is stored: a list of moves, each with what it changed. Loading one runs no rules
//! and no staff, so a game outlasts the release that began it.

use serde::{Deserialize, Serialize};
use skedaddle_referee::Referee;

use crate::game::State;
use crate::marks::Mark;
use crate::play::Play;
use crate::{Denial, Match, Message, Seat, Spares};

/// The newest format that this release reads, and the one that it writes.
const FORMAT: u32 = 1;

/// All that one request, or one lapse of time, has changed.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Move {
    format: u32,
    /// Whose request it was, and its id.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    request: Option<(Seat, String)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    lines: Vec<Addition>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    messages: Vec<Message>,
    marks: [Option<Mark>; 4],
    state: State,
}

/// A record keeps so many of its lines, and has some more.
#[derive(Debug, Clone, Serialize, Deserialize)]
struct Addition {
    file: usize,
    kept: usize,
    added: String,
}

impl Match {
    /// Writes down all that has changed since the last move.
    pub(crate) fn close(
        &mut self,
        request: Option<(Seat, String)>,
        heard: usize,
        is_play: bool,
    ) -> Result<Move, Denial> {
        self.play.keep_battle()?;
        let mut lines = Vec::new();
        let first = self.stored.len().saturating_sub(1);
        for (file, record) in self.play.files().into_iter().enumerate().skip(first) {
            self.stored.resize(self.stored.len().max(file + 1), 0);
            let (count, before) = (record.count(), self.stored[file]);
            let (kept, mut added) = (before.min(count), String::new());
            let mut add = |line: &[u8]| {
                added.push_str(str::from_utf8(line).map_err(std::io::Error::other)?);
                Ok(())
            };
            record.write_from(kept, &mut add).map_err(Denial::fault)?;
            lines.extend((count != before).then_some(Addition { file, kept, added }));
            self.stored[file] = count;
        }
        let notices = self.play.battle.as_mut().map(Referee::take_notices).unwrap_or_default();
        let by = request.as_ref().map(|&(seat, _)| seat);
        let marks = Seat::ALL.map(|seat| {
            let scenario = self.play.battle.as_ref().map(|battle| battle.record().scenario());
            let mut own = notices.clone();
            own.retain(|notice| scenario.map(|known| known[notice.unit].side) == seat.side());
            self.next_mark(seat, by, heard, is_play, own)
        });
        let (messages, state) = (self.messages[heard..].to_vec(), self.state.clone());
        let done = Move { format: FORMAT, request, lines, messages, marks, state };
        self.note(&done);
        Ok(done)
    }

    fn note(&mut self, done: &Move) {
        self.moves += 1;
        if let Some((seat, id)) = &done.request {
            self.done[*seat as usize].insert(id.clone());
        }
        for (marks, mark) in self.marks.iter_mut().zip(&done.marks) {
            marks.extend(mark.clone());
        }
    }

    /// The one that some moves add up to.
    pub fn load(name: &str, moves: &[Move], spares: &Spares) -> Result<Self, Denial> {
        if let Some(Move { format, .. }) = moves.iter().find(|own| own.format > FORMAT) {
            return Err(Denial::Fault(format!("format {format} is from a newer release")));
        }
        let mut files: Vec<Vec<&str>> = Vec::new();
        for Addition { file, kept, added } in moves.iter().flat_map(|own| &own.lines) {
            files.resize(files.len().max(file + 1), Vec::new());
            files[*file].truncate(*kept);
            files[*file].extend(added.split_inclusive('\n'));
        }
        let read = |lines: &Vec<&str>| spares.read(&lines.concat());
        let records = files.iter().map(read).collect::<Result<_, _>>().map_err(Denial::fault)?;
        let state = moves.last().map(|last| last.state.clone()).unwrap_or_default();
        let mut game = Self::of(name, Play::new(records, spares), state)?;
        game.stored = files.iter().map(Vec::len).collect();
        for done in moves {
            game.messages.extend(done.messages.iter().cloned());
            game.note(done);
        }
        Ok(game)
    }
}
