//! What a page's address asks for, as in `?battle=yorktown&side=union&seed=7`.

use std::str::FromStr;

use skedaddle_ai::Skill;
use skedaddle_coach::Puzzle;
use skedaddle_files::{Access, Playable, Players, Record, SideRecord, dots, fresh_seed};
use skedaddle_rules::Side;
use skedaddle_rules::spelling::{fold, suggest};

use crate::app::navigation::{Go, Launch};
use crate::app::system::today;
use crate::transfer::arrivals::Arrival;

/// Each key with its value. Keys that are not ours are left alone, since forums add their own.
pub struct Link(pub Vec<(String, String)>);

impl Link {
    /// `file` is the name and contents of the one that its `record` or `scenario` names.
    pub fn follow(&self, file: Option<(String, Vec<u8>)>) -> Result<Go, String> {
        if let Some((name, bytes)) = file {
            return match Arrival::Given(vec![(name, bytes.into())])
                .leads_to(&Access::default())
                .ok_or("it names neither a record nor a scenario")??
            {
                Go::Open(launch) => match *launch {
                    Launch::Replay(record, _) => self.replay(record).map(Go::from),
                    Launch::Chronicle(record, ..) => {
                        let turn = self.read("turn", "a turn's number")?;
                        let start = turn.map_or(0, |turn| record.start_of_turn(turn));
                        Ok(Launch::Chronicle(record, start, self.side()?).into())
                    }
                    other => Ok(other.into()),
                },
                other => Ok(other),
            };
        }
        if let Some(day) = self.get("day") {
            let date = if fold(day) == "today" {
                Some(today())
            } else {
                self.read("day", "a date, such as 2027-01-31")?
            };
            return Ok(date.map_or(Launch::Menu.into(), Go::Day));
        } else if let Some(number) = self.read::<usize>("puzzle", "a puzzle's number")? {
            let puzzle = Puzzle::all().get(number.wrapping_sub(1));
            let puzzle = puzzle
                .ok_or_else(|| format!("the puzzles go from 1 to {}", Puzzle::all().len()))?;
            return Ok(Launch::play(puzzle.begin(fresh_seed())).into());
        }
        self.get("battle").map_or(Ok(Launch::Menu), |battle| self.play(battle)).map(Go::from)
    }

    fn play(&self, battle: &str) -> Result<Launch, String> {
        let all = || skedaddle_files::built_in().chain(dots::built_in());
        let known = all().find(|name| fold(name) == fold(battle));
        let name = known
            .ok_or_else(|| format!("no battle is called `{battle}`{}", suggest(battle, all())))?;
        let fog = self.read::<bool>("fog", "true or false")?.map(|fog| format!("fog={fog}"));
        let file =
            Playable::built_in(name, fog.as_slice()).map_err(|problems| problems.to_string())?;
        let opponent = self.get("opponent").map_or(Ok(Skill::Veteran), str::parse)?;
        let players = if self.get("side").is_some_and(|side| fold(side) == "both") {
            Players::default()
        } else {
            Players::solo(self.side()?.unwrap_or(file.scenario().withdrawing), opponent.to_string())
        };
        let seed = self.read("seed", "a whole number")?.unwrap_or_else(fresh_seed);
        Ok(Launch::play(file.begin(seed, players)))
    }

    fn replay(&self, record: Record) -> Result<Launch, String> {
        let start =
            self.read("turn", "a turn's number")?.map_or(0, |turn| record.start_of_turn(turn));
        Ok(match self.side()?.and_then(|side| Some((side, SideRecord::of(&record, side)?))) {
            Some((side, part)) => Launch::ReplayAs(record, part.within(start), side),
            None => Launch::Replay(record, start),
        })
    }

    fn side(&self) -> Result<Option<Side>, String> {
        let named = |name: &str| {
            let side = Side::BOTH.into_iter().find(|side| fold(&side.to_string()) == fold(name));
            side.ok_or_else(|| format!("`side` is union or confederate, and not `{name}`"))
        };
        self.get("side").map(named).transpose()
    }

    fn get(&self, key: &str) -> Option<&str> {
        self.0.iter().find(|(given, _)| fold(given) == key).map(|(_, value)| value.trim())
    }

    fn read<T: FromStr>(&self, key: &str, wanted: &str) -> Result<Option<T>, String> {
        let read = |value: &str| {
            value
                .to_lowercase()
                .parse()
                .map_err(|_| format!("`{key}` is {wanted}, and not `{value}`"))
        };
        self.get(key).map(read).transpose()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn follow(query: &str, file: Option<(String, Vec<u8>)>) -> Result<Launch, String> {
        let pairs = query.split('&').filter_map(|pair| pair.split_once('='));
        let link = Link(pairs.map(|(key, value)| (key.into(), value.into())).collect());
        let Go::Open(launch) = link.follow(file)? else { panic!("{query} launches nothing") };
        Ok(*launch)
    }

    #[test]
    fn a_link_names_a_battle_or_says_what_is_wrong_with_it() {
        let query = "Battle=Balls-Bluff&side=CONFEDERATE&seed=7&opponent=recruit&fog=True&utm=x";
        let Ok(Launch::Play { record, .. }) = follow(query, None) else { panic!() };
        assert_eq!((record.seed(), record.scenario().fog), (7, true));
        assert_eq!(*record.players(), Players::solo(Side::Confederate, "recruit".into()));
        assert!(matches!(follow("utm=x", None), Ok(Launch::Menu)));
        for (query, cause) in [
            ("battle=yorktwon", "yorktown"),
            ("puzzle=0", "from 1 to"),
            ("day=2027-02-30", "`day` is a date"),
            ("battle=yorktown&seed=-1", "`seed` is a whole number"),
            ("battle=yorktown&side=french", "union or confederate"),
            ("battle=yorktown&opponent=lee", "recruit"),
        ] {
            assert!(follow(query, None).unwrap_err().contains(cause), "{query}");
        }
    }

    #[test]
    fn a_link_opens_a_record_at_a_turn_as_one_side_saw_it() {
        let record = crate::testing::fought("yorktown", Players::default());
        let mut bytes = Vec::new();
        record.write(&mut bytes).unwrap();
        let launch = follow("turn=3&side=union", Some(("game.jsonl".into(), bytes)));
        let Ok(Launch::ReplayAs(_, start, Side::Union)) = launch else { panic!() };
        assert_eq!(start, record.seen_by(Side::Union).start_of_turn(3));
    }
}
