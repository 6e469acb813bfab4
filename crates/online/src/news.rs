//! All that is ever sent to a seat. Each part is made from that seat's own record or view.

use std::borrow::Cow;

use serde_json::{Value, json};
use skedaddle_files::{Entry, Lines, Record, Standing, dots, position_message};
use skedaddle_referee::{Notice, Opening, Undo, Update};
use skedaddle_rules::{Formation, Scenario, Side, UnitId};

use crate::marks::{Extent, Mark};
use crate::numbering::Numbering;
use crate::protocol::{BattleNews, MapNews};
use crate::{Denial, Match, News, Seat, Status};

/// What a seat has already: his last mark, and all since. One who has nothing has the last that
/// came of his own play instead, since he need not be shown again what came before that.
struct Since<'a> {
    is_first: bool,
    marks: &'a [Mark],
}

impl Since<'_> {
    fn extent(&self) -> Extent {
        self.marks.first().map(|mark| mark.extent).unwrap_or_default()
    }

    /// How many of the entries that he had then still stand, of those that a mark counts.
    fn standing(&self, count: impl Fn(Extent) -> Option<usize>) -> usize {
        self.marks.iter().filter_map(|mark| count(mark.extent)).min().unwrap_or(0)
    }
}

impl Match {
    /// How the game stands for a seat, at a time in milliseconds.
    pub fn status(&self, seat: Seat, now: i64) -> Status {
        let mark = self.marks[seat as usize].last();
        let (turn, turns) = self.play.calendar().map_or((0, 0), |(own, turns)| (own.turn, turns));
        let due = self.state.due.filter(|_| seat != Seat::Watch);
        Status {
            game: self.name.clone(),
            title: self.title.clone(),
            seat,
            number: self.receipt(seat).number,
            to_act: mark.and_then(|mark| mark.extent.to_act),
            turn,
            turns,
            fog: self.play.has_fog(),
            seed_hash: self.seed_hash.clone(),
            deadline: self.state.terms.deadline,
            seconds_left: due.map(|due| (due - now).max(0).unsigned_abs().div_ceil(1000)),
            asks: seat.side().is_some_and(|side| self.state.asks[side as usize]),
            is_left: seat.side().is_some_and(|side| self.is_left(side)),
            fought: self.play.verdicts(),
            outcome: self.play.outcome(),
            rematch: self.state.rematch.contains(&true),
        }
    }

    /// The position as a bot in a seat would be sent it.
    pub fn position(&mut self, seat: Seat) -> Value {
        let to_act = self.play.to_act();
        if self.is_blind(seat) && to_act.is_some() {
            let clock = self.play.calendar().map(|(clock, _)| clock);
            return json!({ "type": "position", "units": [], "clock": clock });
        } else if let Some(battle) = &self.play.battle {
            let truth = Cow::Borrowed(battle.game().position());
            let view = seat.side().map_or(truth, |side| battle.view(side));
            return position_message(&view, to_act == seat.side());
        }
        let Some(map) = &mut self.play.map else { return Value::Null };
        let mut message = dots::position_json(&map.told(seat).record().position(usize::MAX));
        message["type"] = if to_act.is_some() { "position" } else { "end" }.into();
        message
    }

    /// The game's record, or that of one of its linked battles, counted from 1. Until the end only
    /// the umpire may have it, and then as a copy for readers, which has no seed.
    pub fn record(&self, seat: Seat, battle: Option<usize>) -> Result<Vec<u8>, Denial> {
        let is_over = self.play.to_act().is_none();
        if !is_over && seat != Seat::Umpire {
            return Err(Denial::Forbidden("the record is secret until the game is over".into()));
        }
        let files = self.play.files();
        let place = battle.unwrap_or(files.len()).wrapping_sub(1);
        let no_such = || Denial::Refused(format!("`battle` is from 1 to {}", files.len()));
        let file = files.get(place).ok_or_else(no_such)?;
        let bytes = match (&self.play.map, self.play.records().nth(place)) {
            _ if is_over => Ok(file.bytes()),
            (Some(map), _) => map.referee.record().for_readers(None).map(|copy| copy.bytes()),
            (None, Some(record)) => record.for_readers(None).map(|copy| copy.bytes()),
            (None, None) => return Err(no_such()),
        };
        bytes.map_err(Denial::fault)?.map_err(Denial::fault)
    }

    /// What a seat has learnt since the news that had that `told`, or else all that he needs.
    pub fn news(&mut self, seat: Seat, after: Option<usize>, now: i64) -> News {
        let all = &self.marks[seat as usize];
        let (told, after) = (self.receipt(seat).told, after.filter(|&after| after < all.len()));
        let seen =
            || seat.side().map_or(told, |_| all.iter().rposition(|mark| mark.is_own).unwrap_or(0));
        let marks = all[after.unwrap_or_else(seen).min(all.len())..].to_vec();
        let since = Since { is_first: after.is_none(), marks: &marks };
        let heard = marks.first().filter(|_| !since.is_first).map_or(0, |mark| mark.heard);
        let messages = self.messages[heard..].iter().filter(|message| message.is_for(seat));
        let (status, messages) = (self.status(seat, now), messages.cloned().collect());
        let (mut map, mut battles) = (None, Vec::new());
        if !self.is_blind(seat) {
            map = self.map_news(seat, &since);
            let numbers = since.extent().battles.saturating_sub(1)..self.play.battles();
            battles.extend(numbers.filter_map(|number| self.battle_news(seat, number, &since)));
        }
        News { told, is_first: since.is_first, status, messages, map, battles }
    }

    fn map_news(&mut self, seat: Seat, since: &Since) -> Option<MapNews> {
        let known = self.play.map.as_mut()?.told(seat).record();
        let numbering = Numbering::of_map(known);
        let had = since.standing(|extent| Some(extent.map)).min(known.entries().len());
        let kept = if since.is_first { 0 } else { had };
        let mut entries = known.entries()[kept..].to_vec();
        let changed = entries.iter().flat_map(dots::Entry::units);
        let formations = formations(&known.theatre().roll, seat, &numbering, changed);
        for entry in &mut entries {
            entry.renumber(&|unit| numbering.as_known(unit));
        }
        let opening = since.is_first.then(|| {
            let start = known.position(0);
            (numbering.units().map(|units| start.narrowed(units)).unwrap_or(start), had)
        });
        Some(MapNews { opening, kept, entries, formations })
    }

    /// How many of a seat's entries of the map come before a battle.
    fn entries_before(&mut self, seat: Seat, battle: usize) -> usize {
        let Some(map) = &mut self.play.map else { return 0 };
        let entries = map.referee.record().entries().iter().enumerate();
        let result = entries.filter(|(_, entry)| entry.battle.is_some()).nth(battle);
        let result = result.map_or(usize::MAX, |(place, _)| place);
        map.told(seat).within(result)
    }

    fn battle_news(&mut self, seat: Seat, number: usize, since: &Since) -> Option<BattleNews> {
        let (after, is_open) =
            (self.entries_before(seat, number), number == self.play.fought.len());
        let is_in = |extent: Extent| extent.battles == number + 1;
        let had_begun = is_in(since.extent());
        let had = since.standing(|extent| (had_begun && is_in(extent)).then_some(extent.entries));
        let last = since.marks.last()?;
        let (known, standing, undo) = self.battle_as_known(seat, number, last.floor)?;
        let had = had.min(known.entries().len());
        if !is_open && had_begun && had == known.entries().len() {
            return None;
        }

        let numbering = Numbering::of_battle(&known);
        let as_known = |unit| numbering.as_known(unit);
        let is_new = since.is_first || !had_begun;
        let kept = if is_new { 0 } else { had };
        let mut entries: Vec<Entry> =
            known.entries()[kept..].iter().map(Entry::for_player).collect();
        let changed = entries.iter().flat_map(Entry::units);
        let formations = formations(known.scenario(), seat, &numbering, changed);
        let marks = since.marks.iter().skip(usize::from(!since.is_first));
        let notices = marks.filter(|mark| is_in(mark.extent)).flat_map(|mark| &mark.notices);
        let notices =
            notices.map(|notice| Notice { unit: as_known(notice.unit), ..notice.clone() });
        let mut standing = standing;
        if numbering.units().is_some() {
            for entry in &mut entries {
                entry.renumber(&as_known);
            }
            standing.renumber(&as_known);
        }
        // Its army fights again, so the pursuer must go on guessing at it.
        if !is_open && known.side() == Some(known.scenario().withdrawing.enemy()) {
            entries.iter_mut().for_each(Entry::hide_parts_of_score);
        }
        let opening = is_new.then(|| {
            let start = known.position(0);
            let view = numbering.units().map(|units| start.narrowed(units)).unwrap_or(start);
            let side = seat.side().unwrap_or(known.scenario().withdrawing);
            (Opening { side, view, players: known.players().clone() }, had)
        });
        let (to_act, notices) = (last.extent.to_act.filter(|_| is_open), notices.collect());
        let update = Update { kept, entries, formations, standing, notices, to_act, undo };
        Some(BattleNews { number, after, opening, update })
    }

    /// A battle's record as a seat knows it, with his standing orders and how far he may go back.
    fn battle_as_known(
        &mut self,
        seat: Seat,
        number: usize,
        floor: usize,
    ) -> Option<(Cow<'_, Record>, Standing, Undo)> {
        let closed = |record: &Record| Undo { revealed: record.entries().len(), ..Undo::default() };
        if let Some(fought) = self.play.fought.get(number) {
            let own = seat.side().filter(|_| fought.scenario().fog);
            let known =
                own.map_or(Cow::Borrowed(&**fought), |side| Cow::Owned(fought.seen_by(side)));
            let undo = closed(&known);
            return Some((known, Standing::default(), undo));
        }
        let battle = self.play.battle.as_mut()?;
        let of_side = |side: Side| battle.standing().of_side(side, battle.record().scenario());
        let Some(side) = seat.side() else {
            let standing =
                if seat == Seat::Umpire { battle.standing().clone() } else { Standing::default() };
            return Some((Cow::Borrowed(battle.record()), standing, closed(battle.record())));
        };
        let (standing, has_say) = (of_side(side), battle.to_act() == Some(side));
        let (known, undo) = battle.known_to(side);
        let undo = if has_say {
            Undo { revealed: undo.revealed.max(floor), ..undo }
        } else {
            closed(known)
        };
        Some((Cow::Borrowed(known), standing, undo))
    }
}

/// Under fog, each enemy among some units as he is known now.
fn formations(
    known: &Scenario,
    seat: Seat,
    numbering: &Numbering,
    units: impl Iterator<Item = UnitId>,
) -> Vec<(UnitId, Formation)> {
    let is_enemy =
        |unit: &UnitId| numbering.units().is_some() && Some(known[*unit].side) != seat.side();
    let enemies = units.filter(is_enemy).map(|unit| (numbering.as_known(unit), unit));
    let enemies: std::collections::BTreeMap<UnitId, UnitId> = enemies.collect();
    enemies.into_iter().map(|(own, unit)| (own, known[unit].clone())).collect()
}
