//! Names of units, corps and arms.

use skedaddle_rules::{Side, UnitId};

use super::{
    ARMS, Breadth, COUNTS, Known, Names, Subject, corps_words, doubt, is_filler, is_rearguard,
    search, unknown,
};
use crate::prose::syntax::Name;
use crate::prose::vocabulary::{ARMY_WORDS, CORPS_WORDS, ONE_UNIT, TITLES, UNITS};
use crate::prose::words::Word;

impl Names {
    pub(super) fn side_of(&self, known: &Known<Vec<UnitId>>) -> Side {
        self.view.scenario()[known.what[0]].side
    }

    /// What a name could be in one army, each with what it is called.
    pub fn in_army(&self, name: &Name, side: Side) -> Vec<(String, Subject)> {
        // `All three trains` and `both brigades` have to be so many.
        let count = |word: &Word| {
            COUNTS.iter().find(|(own, _)| *own == word.text && word.name == 0 && !word.bound)
        };
        let mut uncounted = name.clone();
        uncounted.words.retain(|word| count(word).is_none());
        let mut found = self.called(&uncounted, side);
        if let Some(&(_, count)) = name.words.iter().rev().find_map(count) {
            found.retain(|(_, subject)| {
                subject.units.len() == count
                    || (count == 2 && subject.breadth == Breadth::Unit && name.has("both"))
            });
        }
        found
    }

    fn called(&self, name: &Name, side: Side) -> Vec<(String, Subject)> {
        let scenario = self.view.scenario();
        let has = |list| name.has(list);
        // `Horse artillery` is neither all of the cavalry nor all of the guns.
        let mut arms = ARMS.into_iter().filter(|&(_, words)| has(words)).map(|(arm, _)| arm);
        let (arm, is_mixed) = (arms.next(), arms.next().is_some());
        if is_mixed && name.words.iter().all(|word| is_filler(word) && !word.bound) {
            return Vec::new();
        }
        let mut core: Vec<Word> =
            name.words.iter().filter(|word| word.bound || !is_filler(word)).cloned().collect();
        // `Couchs division` has lost its apostrophe.
        if let Some(last) = core.last_mut().filter(|last| name.words.last() != Some(&**last)) {
            last.stem = last.text.strip_suffix('s').unwrap_or(&last.stem).into();
        }
        let untitled: Vec<Word> = name
            .words
            .iter()
            .filter(|word| word.bound || !word.is_one_of(TITLES))
            .cloned()
            .collect();

        let own = |known: &&Known<Vec<UnitId>>| self.side_of(known) == side;
        let units = self.units.iter().filter(own);
        // `2nd Brigade` is no corps, and nor is `the 2nd`.
        let is_number = core.iter().all(|word| word.text.parse::<u16>().is_ok());
        let may_be_corps = has(CORPS_WORDS) || !(is_number || has(ONE_UNIT));
        // A corps that goes by a general's name may be called his division.
        let corps = self
            .corps
            .iter()
            .filter(own)
            .filter(|_| may_be_corps || (!is_number && has("division div")));
        let [whole_unit, _] =
            search(units.clone().filter(|_| !has("divisions brigades")), &untitled);
        let [whole_corps, _] = search(corps.clone(), &corps_words(&untitled));
        let is_many = has(CORPS_WORDS) || has("divisions brigades");
        let [unit, near_unit] = search(units.clone().filter(|_| !is_many), &core);
        // `Franklin's corps` is the one that he is in, and his `command` is his own.
        let [member, _] = search(units.filter(|_| is_many), &core);
        let has_member = |known: &&Known<Vec<UnitId>>| {
            member.iter().any(|one| known.what.contains(&one.what[0]))
        };
        let his: Vec<_> =
            self.corps.iter().filter(has_member).filter(|_| !has("command")).collect();
        let [named_corps, near_corps] = search(corps, &corps_words(&core));
        let leaders = self.leaders.iter().filter(own).filter(|_| may_be_corps);
        let [led, near_led] = search(leaders, &core);
        let tiers = [
            (whole_unit, Breadth::Unit, None),
            (unit, Breadth::Unit, arm),
            (whole_corps, Breadth::Corps, None),
            (named_corps, Breadth::Corps, arm),
            (near_unit, Breadth::Unit, arm),
            (near_corps, Breadth::Corps, arm),
            (led, Breadth::Corps, arm),
            (near_led, Breadth::Corps, arm),
            (his, Breadth::Corps, arm),
            (member, Breadth::Unit, arm),
        ];
        let subject = |units: &mut dyn Iterator<Item = UnitId>,
                       breadth,
                       arm: Option<skedaddle_rules::Arm>| {
            let units: Vec<UnitId> =
                units.filter(|&id| arm.is_none_or(|arm| scenario[id].arm == arm)).collect();
            (!units.is_empty()).then_some(Subject { units, breadth })
        };
        for (tier, breadth, arm) in tiers {
            let found = tier.into_iter().filter_map(|known| {
                Some((known.shown.clone(), subject(&mut known.what.iter().copied(), breadth, arm)?))
            });
            let found: Vec<_> = found.collect();
            if !found.is_empty() {
                return found;
            }
        }
        if is_rearguard(name) {
            let mut posted = scenario.army(side).filter(|&id| self.view[id].posted());
            let all = subject(&mut posted, Breadth::Arm, None);
            return all.map(|all| (name.to_string(), all)).into_iter().collect();
        }
        let is_rest = matches!(&core[..], [only] if only.text == "rest");
        let is_general =
            is_rest || (core.is_empty() && !has(CORPS_WORDS) && (arm.is_some() || has(ARMY_WORDS)));
        let breadth = if arm.is_some() { Breadth::Arm } else { Breadth::Army };
        let mut army = scenario.army(side).filter(|&id| self.view.knows(id));
        let Some(all) = subject(&mut army, breadth, arm).filter(|_| is_general) else {
            return Vec::new();
        };
        // `The battery` is one of them, and does not say which.
        if has(ONE_UNIT) && !has(ARMY_WORDS) {
            let one = |id: UnitId| {
                (scenario[id].name.clone(), Subject { units: vec![id], breadth: Breadth::Unit })
            };
            return all.units.into_iter().map(one).collect();
        }
        vec![(name.to_string(), all)]
    }

    /// Whether a name could be any units'.
    pub fn has(&self, name: &Name) -> bool {
        self.uncounted(name).is_ok()
            && Side::BOTH.iter().any(|&side| !self.in_army(name, side).is_empty())
    }

    /// Refuses a count, such as `2 brigades`, which would be taken for the 2nd.
    pub(super) fn uncounted(&self, name: &Name) -> Result<(), String> {
        let has = |list| name.words.iter().any(|word| word.is_one_of(list));
        let core: Vec<&Word> = name.words.iter().filter(|word| !is_filler(word)).collect();
        let typed = name.to_string();
        let is_a_name = self.view.scenario().formations.iter().any(|unit| {
            [&unit.name, &unit.id]
                .iter()
                .any(|own| own.trim_end_matches('.').eq_ignore_ascii_case(&typed))
        });
        let is_count = matches!(core[..], [only] if only.is_count() && only.hex().is_none())
            && (has(UNITS) || !has(CORPS_WORDS));
        if is_count && !is_a_name {
            return Err(format!(
                "`{name}` is a count and no name; name the units, which act whole"
            ));
        }
        Ok(())
    }

    /// Who is ordered. The writer's own army is searched first.
    pub fn subject(&self, name: &Name, writer: Side) -> Result<Subject, String> {
        if let Some(unit) = name.unit {
            return Ok(Subject { units: vec![unit], breadth: Breadth::Unit });
        }
        let head = self.headed(name, writer);
        if name.gloss.is_empty() {
            return head;
        }
        // In `I Corps (Hooker, Meade)` the brackets say who is in it, and in `Cavalry (Torbert)` who leads it.
        let head = head?;
        let inside: Result<Vec<Subject>, String> =
            name.gloss.iter().map(|name| self.headed(name, writer)).collect();
        let is_leader = matches!(&name.gloss[..], [only] if only.words.len() == 1 && only.words[0].is_capital());
        match inside.map(|inside| inside.into_iter().flat_map(|one| one.units).collect::<Vec<_>>())
        {
            Ok(units) if is_leader && head.units.contains(&units[0]) => Ok(head),
            Ok(units) if units.iter().all(|unit| head.units.contains(unit)) => {
                Ok(Subject { units, ..head })
            }
            Ok(units)
                if head.units.iter().all(|unit| units.contains(unit))
                    && head.breadth == Breadth::Unit
                    && name.gloss.len() == 1 =>
            {
                Ok(head)
            }
            Ok(_) => Err(format!("`{}` is not part of `{name}`", name.gloss[0])),
            Err(_) if is_leader && head.breadth > Breadth::Unit => Ok(head),
            Err(cause) => Err(cause),
        }
    }

    fn headed(&self, name: &Name, writer: Side) -> Result<Subject, String> {
        self.uncounted(name)?;
        let mut found = self.in_army(name, writer);
        if found.is_empty() {
            found = self.in_army(name, writer.enemy());
            found.retain(|(_, subject)| subject.breadth < Breadth::Arm);
        }
        if let Some(hex) = name.aside {
            found.retain(|(_, subject)| subject.units.iter().any(|&id| self.view[id].hex() == hex));
            if found.is_empty() {
                return Err(format!("no unit in {hex} is called `{name}`"));
            }
        }
        match found.len() {
            0 if is_rearguard(name) => {
                Err("no rearguard was posted when these orders began; name the units".into())
            }
            0 => {
                let told = self.units.iter().chain(&self.corps);
                Err(unknown(
                    "unit or corps",
                    name,
                    told.map(|known| (&*known.shown, &*known.words)),
                ))
            }
            1 => Ok(found.remove(0).1),
            _ => Err(doubt(name, found.into_iter().map(|(shown, _)| shown))),
        }
    }
}
