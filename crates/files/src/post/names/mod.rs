//! Looking names up. A name that could mean two things is refused with both, and under fog no
//! message names an enemy that the writer has not seen.

mod places;

use skedaddle_rules::{Arm, Hex, Position, Scenario, Side, UnitId};

use super::syntax::Name;
use super::vocabulary::{ARMY_WORDS, CORPS_WORDS, TITLES};
use super::words::{Lexicon, Word, keys, of_name};

const ARMS: [(Arm, &str); 4] = [
    (Arm::Infantry, "infantry"),
    (Arm::Cavalry, "cavalry"),
    (Arm::Artillery, "artillery battery batteries"),
    (Arm::Train, "train trains wagons"),
];

const NUMERALS: &str = "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx xxi xxii xxiii xxiv xxv";

pub fn is_filler(word: &Word) -> bool {
    let lists = [TITLES, CORPS_WORDS, ARMY_WORDS, "hex nearest"];
    lists.into_iter().chain(ARMS.map(|(_, words)| words)).any(|list| word.is_one_of(list))
}

pub fn is_rearguard(name: &Name) -> bool {
    let words: Vec<Word> = name.words.iter().filter(|word| !is_filler(word)).cloned().collect();
    keys(&words)[0] == "rearguard"
}

/// How many units a name takes in. Where two orders dispose of a unit, the narrower holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Breadth {
    Unit,
    Corps,
    Arm,
    Army,
}

/// Something that has a name.
struct Known<T> {
    shown: String,
    words: Vec<Word>,
    keys: [String; 2],
    /// A unit's id.
    alias: String,
    what: T,
}

impl<T> Known<T> {
    fn new(shown: String, words: Vec<Word>, alias: &str, what: T) -> Self {
        let [alias, _] = keys(&of_name(alias));
        Self { shown, keys: keys(&words), words, alias, what }
    }

    fn is_called(&self, typed: &[String; 2]) -> bool {
        typed.iter().any(|key| !key.is_empty() && self.keys.contains(key))
    }

    /// Whether the typed words are its id, or some of its own in their order.
    fn answers_to(&self, words: &[Word], typed: &[String; 2]) -> bool {
        let mut own = self.words.iter();
        let is_part =
            words.iter().all(|word| own.any(|own| own.stem == word.stem || own.text == word.text));
        !words.is_empty() && (is_part || typed.contains(&self.alias))
    }
}

/// Those that have just this name or, failing any, those that have it in theirs.
fn search<'a, T>(
    among: impl Iterator<Item = &'a Known<T>> + Clone,
    words: &[Word],
) -> [Vec<&'a Known<T>>; 2] {
    let typed = keys(words);
    [
        among.clone().filter(|known| known.is_called(&typed)).collect(),
        among.filter(|known| known.answers_to(words, &typed)).collect(),
    ]
}

/// A corps' name without the word `Corps`, and with its numeral as digits.
fn corps_words(words: &[Word]) -> Vec<Word> {
    let mut words: Vec<Word> =
        words.iter().filter(|word| !word.is_one_of(CORPS_WORDS)).cloned().collect();
    if let [only] = &mut words[..]
        && let Some(place) = NUMERALS.split(' ').position(|numeral| numeral == only.text)
    {
        only.text = (place + 1).to_string();
        only.stem.clone_from(&only.text);
    }
    words
}

fn doubt(name: &Name, shown: impl IntoIterator<Item = String>) -> String {
    let mut shown: Vec<String> = shown.into_iter().take(13).collect();
    if shown.len() > 12 {
        shown[12] = "others".into();
    }
    let last = shown.pop().unwrap_or_default();
    format!("`{name}` could be {} or {last}", shown.join(", "))
}

fn unknown<'a>(
    what: &str,
    name: &Name,
    known: impl Iterator<Item = (&'a str, &'a [Word])>,
) -> String {
    let core: Vec<Word> = name.words.iter().filter(|word| !is_filler(word)).cloned().collect();
    let [_, typed] = keys(&core);
    let mut near: Vec<(f64, &str)> = known
        .map(|(shown, words)| {
            let whole = keys(words).into_iter().chain(words.iter().map(|word| word.stem.clone()));
            (whole.map(|key| strsim::jaro_winkler(&typed, &key)).fold(0.0, f64::max), shown)
        })
        .filter(|&(likeness, _)| likeness > 0.82)
        .collect();
    near.sort_by(|a, b| b.0.total_cmp(&a.0));
    let near: Vec<&str> = near.into_iter().take(3).map(|(_, shown)| shown).collect();
    let hint = if near.is_empty() {
        String::new()
    } else {
        format!("; did you mean {}?", near.join(" or "))
    };
    format!("no {what} is called `{name}`{hint}")
}

/// The units that a name stands for.
#[derive(Debug, Clone)]
pub struct Subject {
    pub units: Vec<UnitId>,
    pub breadth: Breadth,
}

/// Every name in a game, and what each side knew as the sitting began.
pub struct Names {
    truth: Position,
    views: [Position; 2],
    units: Vec<Known<Vec<UnitId>>>,
    corps: Vec<Known<Vec<UnitId>>>,
    places: Vec<Known<Vec<Hex>>>,
}

impl Names {
    pub fn new(truth: &Position) -> Self {
        let scenario = truth.scenario();
        let mut corps: Vec<Known<Vec<UnitId>>> = Vec::new();
        let mut units = Vec::new();
        for id in scenario.units() {
            let unit = &scenario[id];
            let twins = scenario.formations.iter().filter(|other| other.name == unit.name).count();
            let shown =
                if twins > 1 { format!("{} ({})", unit.name, unit.id) } else { unit.name.clone() };
            units.push(Known::new(shown, of_name(&unit.name), &unit.id, vec![id]));
            let Some(name) = &unit.corps else { continue };
            let is_own = |known: &&mut Known<Vec<UnitId>>| {
                let other = &scenario[known.what[0]];
                (other.side, &other.corps) == (unit.side, &unit.corps)
            };
            match corps.iter_mut().find(is_own) {
                Some(known) => known.what.push(id),
                None => corps.push(Known::new(
                    corps_title(scenario, id),
                    corps_words(&of_name(name)),
                    name,
                    vec![id],
                )),
            }
        }

        let survey = scenario.map.survey();
        let named = survey.places.iter().map(|(hex, name)| (name, vec![*hex]));
        let is_new = |name: &String| survey.places.iter().all(|(_, place)| place != name);
        let bridges = survey.bridges.iter().filter(|bridge| is_new(&bridge.name));
        let mut places: Vec<Known<Vec<Hex>>> = Vec::new();
        for (name, hexes) in
            named.chain(bridges.map(|bridge| (&bridge.name, bridge.between.to_vec())))
        {
            let shown = format!("{name} ({})", hexes[0]);
            places.push(Known::new(shown, of_name(name), "", hexes));
        }
        Self {
            views: Side::BOTH.map(|side| truth.seen_by(side)),
            truth: truth.clone(),
            units,
            corps,
            places,
        }
    }

    pub fn truth(&self) -> &Position {
        &self.truth
    }

    pub fn lexicon(&self) -> Lexicon {
        let troops = self.units.iter().chain(&self.corps).map(|known| (&known.keys, &known.alias));
        let all = troops.chain(self.places.iter().map(|known| (&known.keys, &known.alias)));
        Lexicon(all.flat_map(|(keys, alias)| keys.iter().chain([alias]).cloned()).collect())
    }

    fn side_of(&self, known: &Known<Vec<UnitId>>) -> Side {
        self.truth.scenario()[known.what[0]].side
    }

    /// What a name could be in one army, each with what it is called.
    pub fn in_army(&self, name: &Name, side: Side) -> Vec<(String, Subject)> {
        let scenario = self.truth.scenario();
        let has = |list| name.words.iter().any(|word| !word.bound && word.is_one_of(list));
        let arm = ARMS.into_iter().find(|&(_, words)| has(words)).map(|(arm, _)| arm);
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
        let (units, corps) = (self.units.iter().filter(own), self.corps.iter().filter(own));
        let [whole_unit, _] = search(units.clone(), &untitled);
        let [whole_corps, _] = search(corps.clone(), &corps_words(&untitled));
        let [unit, near_unit] = search(units.filter(|_| !has(CORPS_WORDS)), &core);
        let [named_corps, near_corps] = search(corps, &corps_words(&core));
        let tiers = [
            (whole_unit, Breadth::Unit, None),
            (unit, Breadth::Unit, arm),
            (whole_corps, Breadth::Corps, None),
            (named_corps, Breadth::Corps, arm),
            (near_unit, Breadth::Unit, arm),
            (near_corps, Breadth::Corps, arm),
        ];
        let subject = |units: &mut dyn Iterator<Item = UnitId>, breadth, arm: Option<Arm>| {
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
            let mut posted = scenario.army(side).filter(|&id| self.truth[id].posted());
            let all = subject(&mut posted, Breadth::Arm, None);
            return all.map(|all| (name.to_string(), all)).into_iter().collect();
        }
        let is_general = core.is_empty() && !has(CORPS_WORDS) && (arm.is_some() || has(ARMY_WORDS));
        let breadth = if arm.is_some() { Breadth::Arm } else { Breadth::Army };
        let all = subject(&mut scenario.army(side), breadth, arm).filter(|_| is_general);
        all.map(|all| (name.to_string(), all)).into_iter().collect()
    }

    /// Who is ordered. The writer's own army is searched first.
    pub fn subject(&self, name: &Name, writer: Side) -> Result<Subject, String> {
        let fog = self.truth.scenario().fog;
        let mut found = self.in_army(name, writer);
        if found.is_empty() {
            found = self.in_army(name, writer.enemy());
            found.retain(|(_, subject)| subject.breadth < Breadth::Arm);
            if fog && found.len() > 1 {
                found.clear();
            }
        }
        if let Some(hex) = name.aside {
            let view = &self.views[writer as usize];
            found.retain(|(_, subject)| subject.units.iter().any(|&id| view[id].hex() == hex));
            if found.is_empty() {
                return Err(format!("no unit in {hex} is called `{name}`"));
            }
        }
        match found.len() {
            0 if is_rearguard(name) => {
                Err("no rearguard was posted when these orders began; name the units".into())
            }
            0 => {
                let told = self
                    .units
                    .iter()
                    .chain(&self.corps)
                    .filter(|known| !fog || self.side_of(known) == writer);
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

fn corps_title(scenario: &Scenario, unit: UnitId) -> String {
    let name = scenario.corps_name(unit);
    if name.to_lowercase().contains("corps") { name } else { format!("the corps {name}") }
}
