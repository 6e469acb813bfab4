//! A condition or a time, as the cue that a standing order waits for.

use skedaddle_rules::{Cue, Scenario, Status, Target, Task};

use super::Reader;
use crate::prose::syntax::{Condition, Name, Plight, Time};

impl Reader<'_> {
    /// None if it goes without saying, or is about the odds.
    pub(super) fn cue(
        &mut self,
        condition: &Condition,
        earlier: &[Task],
    ) -> Result<Option<Cue>, String> {
        let view = self.view();
        let place = |reader: &mut Self, at: &Option<Name>| match at {
            Some(at) => reader.place(at),
            None => (reader.mentions.place.clone().or(reader.earlier.place.clone()))
                .ok_or_else(|| "the condition does not say where; name the place".to_owned()),
        };
        Ok(Some(match condition {
            Condition::Able | Condition::Odds(_) => return Ok(None),
            Condition::Own(Plight::Attacked) => Cue::Attacked,
            Condition::Own(Plight::Pressed) => Cue::Pressed,
            Condition::Own(Plight::Flanked) => Cue::Flanked,
            Condition::Own(Plight::Approached) => Cue::Approached,
            Condition::Own(_) => {
                return Err(
                    "an order cannot wait for that; write `until attacked` or `until pressed`"
                        .into(),
                );
            }
            Condition::Free(at) => Cue::Free(place(self, at)?),
            Condition::Held(at) => Cue::Held(place(self, at)?),
            Condition::Leaves(Some(at)) if self.names.has_place(at) => Cue::Free(self.place(at)?),
            Condition::Leaves(Some(who)) if !self.names.in_army(who, self.side).is_empty() => {
                Cue::Passed(self.friends(Some(who))?)
            }
            Condition::Leaves(who) => {
                let last = self.mentions.enemy.or(self.earlier.enemy).filter(|_| who.is_none());
                let enemy = who.as_ref().and_then(|who| self.enemy(who)).or(last);
                let enemy = enemy.filter(|&enemy| view[enemy].on_map());
                self.mentions.enemy = enemy;
                Cue::Free(vec![
                    view[enemy.ok_or("the condition does not name an enemy who is in sight")?]
                        .hex(),
                ])
            }
            &Condition::Time(time) => {
                if matches!(time, Time::TurnsOn(2..) | Time::HoursOn(_))
                    && Task::goal(earlier).is_some_and(|goal| self.starts(&[]) != goal)
                {
                    return Err(
                        "it is not clear when that time is counted from; give an hour or a turn"
                            .into(),
                    );
                }
                // In `tomorrow at noon` the hour is counted from that day's dawn.
                match (earlier.last(), time) {
                    (
                        Some(Task::Until(Cue::Turn(day))),
                        Time::Dawn | Time::Dusk | Time::Clock { .. },
                    ) if self.mentions.is_tomorrow => {
                        let is_come = time == Time::Dawn || *day > view.scenario().calendar.turns;
                        Cue::Turn(if is_come {
                            *day
                        } else {
                            turn_of(time, *day, view.scenario())?
                        })
                    }
                    _ => {
                        self.mentions.is_tomorrow = time == Time::Tomorrow;
                        Cue::Turn(turn_of(time, self.setting.turn, view.scenario())?)
                    }
                }
            }
            Condition::Passed(who) => Cue::Passed(self.others(who)?),
            Condition::Arrives(who, at) => {
                if self.is_themselves(who, earlier)? {
                    return Ok(None);
                }
                let units = self.others(who)?;
                match at.as_ref().map(|at| self.place(at)).transpose()? {
                    None if units
                        .iter()
                        .all(|&unit| view[unit].place.status == Status::Awaited) =>
                    {
                        Cue::Entered(units)
                    }
                    at => Cue::Arrived(units, at.unwrap_or_default()),
                }
            }
        }))
    }

    pub(super) fn wait(
        &mut self,
        condition: &Condition,
        earlier: &[Task],
    ) -> Result<Vec<Task>, String> {
        Ok(match (self.cue(condition, earlier)?, condition) {
            (Some(Cue::Turn(turn)), _) if turn <= self.setting.turn => Vec::new(),
            (Some(cue), _) => vec![Task::Until(cue)],
            (None, Condition::Odds(_)) => {
                return Err(
                    "odds can be judged only for an attack; write `attack if the odds are`".into(),
                );
            }
            // `When he reaches the port` has him go there.
            (None, Condition::Arrives(_, Some(at))) => {
                let at = self.place(at)?;
                (Task::goal(earlier) != Some(&at)).then(|| Task::march(at)).into_iter().collect()
            }
            (None, _) => Vec::new(),
        })
    }

    fn others(&mut self, who: &[Name]) -> Result<Vec<skedaddle_rules::UnitId>, String> {
        let each = super::all(who.iter().map(|name| self.friends(Some(name))))?;
        Ok(each.concat())
    }

    /// Whether those who are to arrive are the ones who act. `He` may be another.
    fn is_themselves(&self, who: &[Name], earlier: &[Task]) -> Result<bool, String> {
        let (view, own) = (self.view(), self.ids());
        let [pronoun] = who else { return Ok(false) };
        if !pronoun.is("he it they") {
            return Ok(self
                .names
                .subject(pronoun, self.side)?
                .units
                .iter()
                .all(|unit| own.contains(unit)));
        }
        let is_coming = own.iter().any(|&unit| view[unit].place.status == Status::Awaited);
        let before = &self.mentions.before;
        let is_alone = before.is_empty() || before.iter().any(|unit| own.contains(unit));
        match (is_coming || Task::goal(earlier).is_some(), self.mentions.friends.is_empty()) {
            (true, true) => Ok(true),
            (false, false) => Ok(false),
            (false, true) if is_alone => Ok(true),
            // `Reno marches up. When he arrives, Cox attacks.`
            (false, true)
                if pronoun.words[0].span.start < self.subject_at
                    && self.earlier.place.is_some() =>
            {
                Ok(false)
            }
            (true, false) if is_coming => Ok(true),
            _ => Err(format!(
                "`{pronoun}` could be the unit that acts, or another; name the one who is to arrive"
            )),
        }
    }
}

/// Odds are those of the attack that hangs on them.
pub(super) fn odds(
    condition: &Condition,
    then: &[Task],
    otherwise: &[Task],
) -> Result<Cue, String> {
    let target = then.iter().chain(otherwise).find_map(|task| -> Option<Target> {
        if let &Task::Attack(target) = task { Some(target) } else { None }
    });
    match (condition, target) {
        (&Condition::Odds(least), Some(target)) => Ok(Cue::Odds(target, least)),
        _ => Err("odds can be judged only for an attack".into()),
    }
}

/// The first turn, from `now`, that begins no sooner than a time.
fn turn_of(time: Time, now: u16, scenario: &Scenario) -> Result<u16, String> {
    let calendar = &scenario.calendar;
    let minutes = |turn| calendar.first_hour(turn) * calendar.minutes_counted();
    let start = calendar.time(calendar.first_hour(now));
    let clock = start.hour() as u32 * 60 + start.minute() as u32;
    let next = |at: u16, every: u32| (u32::from(at) + 24 * 60 - clock) % every;
    let wait = match time {
        Time::Turn(turn) if turn < now => return Err(format!("turn {turn} is over")),
        Time::Turn(turn) => minutes(turn) - minutes(now),
        Time::TurnsOn(turns) => minutes(now.saturating_add(turns)) - minutes(now),
        Time::HoursOn(hours) => u32::from(hours) * 60,
        // In the day's first turn it is the next dawn that is meant, if the game has one.
        Time::Dawn
            if next(calendar.sunrise, 24 * 60) == 0
                && minutes(calendar.turns) < minutes(now) + 24 * 60 =>
        {
            0
        }
        Time::Dawn => (next(calendar.sunrise, 24 * 60) + 24 * 60 - 1) % (24 * 60) + 1,
        // A dawn that is under two hours off is today's.
        Time::Tomorrow => (next(calendar.sunrise, 24 * 60) + 22 * 60 - 1) % (24 * 60) + 2 * 60 + 1,
        Time::Dusk if calendar.is_night(now) => 0,
        Time::Dusk => next(calendar.sunset, 24 * 60),
        Time::Clock { minutes, sure: true } => next(minutes, 24 * 60),
        Time::Clock { minutes, sure: false } => next(minutes, 12 * 60),
    };
    // One past the last stands for never, which is as good for `until`.
    Ok((now..=calendar.turns)
        .find(|&turn| minutes(turn) >= minutes(now) + wait)
        .unwrap_or(calendar.turns + 1))
}
