//! Looking names up. A name that could mean two things is refused with both. Under fog each side
//! has its own, made from its view, so nothing that is read can depend on a hidden enemy.

mod mentions;
mod places;
mod troops;

use skedaddle_files::Nickname;
use skedaddle_rules::{Corps, Hex, Position, Road, Scenario, UnitId};

use super::syntax::Name;
use super::vocabulary::{ARMS, CORPS_WORDS, GIVEN_NAMES, is_filler};
use super::words::{Lexicon, Word, keys, of_name};

const COUNTS: [(&str, usize); 5] =
    [("both", 2), ("two", 2), ("three", 3), ("four", 4), ("five", 5)];

const NUMERALS: &str = "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx xxi xxii xxiii xxiv xxv";

/// Whether it is no more than a Roman numeral.
pub fn is_numeral(name: &Name) -> bool {
    matches!(&name.words[..], [only] if only.is_one_of(NUMERALS))
}

pub fn is_rearguard(name: &Name) -> bool {
    let words: Vec<Word> = name.words.iter().filter(|word| !is_filler(word)).cloned().collect();
    matches!(&*keys(&words)[0], "rearguard" | "rearguards")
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
        // `Harvey Hill` is D. H. Hill, and `Joe Hooker` is Hooker.
        let is_initial = |own: &Word, word: &Word| {
            own.text.len() == 1
                && own.typed != own.text
                && word.is_capital()
                && word.text.starts_with(&own.text)
        };
        let is_given =
            matches!(words, [first, _] if self.words.len() == 1 && first.is_one_of(GIVEN_NAMES));
        let words = &words[usize::from(is_given)..];
        let is_part = words.iter().enumerate().all(|(place, word)| {
            own.any(|own| {
                own.stem == word.stem
                    || own.text == word.text
                    || (place + 1 < words.len() && is_initial(own, word))
            })
        });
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
    let is_proper =
        hint.is_empty() && name.words.iter().all(|word| word.is_capital() || is_filler(word));
    let how = if is_proper {
        format!("; if it is a nickname, add a line `{name} means …`")
    } else {
        hint
    };
    format!("no {what} is called `{name}`{how}")
}

/// The units that a name stands for.
#[derive(Debug, Clone)]
pub struct Subject {
    pub units: Vec<UnitId>,
    pub breadth: Breadth,
}

/// Every name in one side's view, or in the truth, as the run began.
pub struct Names {
    view: Position,
    pub(super) lexicon: Lexicon,
    units: Vec<Known<Vec<UnitId>>>,
    corps: Vec<Known<Vec<UnitId>>>,
    /// Corps again, by their leaders' names.
    leaders: Vec<Known<Vec<UnitId>>>,
    places: Vec<Known<Vec<Hex>>>,
    roads: Vec<Known<Road>>,
}

impl Names {
    pub fn new(view: Position) -> Self {
        let scenario = view.scenario();
        let mut corps: Vec<Known<Vec<UnitId>>> = Vec::new();
        let mut units = Vec::new();
        for id in scenario.units().filter(|&id| view.knows(id)) {
            let unit = &scenario[id];
            let twins = scenario.formations.iter().filter(|other| other.name == unit.name).count();
            let shown =
                if twins > 1 { format!("{} ({})", unit.name, unit.id) } else { unit.name.clone() };
            units.push(Known::new(shown, of_name(&unit.name), &unit.id, vec![id]));
            let Some(Corps { name, .. }) = scenario.corps_of(id) else { continue };
            let is_own =
                |known: &&mut Known<Vec<UnitId>>| scenario[known.what[0]].corps == unit.corps;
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
        let led = corps.iter().filter_map(|known| {
            let leader = scenario.corps_of(known.what[0])?.leader.as_ref()?;
            Some(Known::new(known.shown.clone(), of_name(&leader.name), "", known.what.clone()))
        });
        let leaders: Vec<_> = led.collect();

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
        let troops =
            units.iter().chain(&corps).chain(&leaders).map(|known| (&known.keys, &known.alias));
        let all = troops.chain(places.iter().map(|known| (&known.keys, &known.alias)));
        let road = |road: Road| {
            let mut words = of_name(&road.name);
            words.retain(|word| word.text != "the");
            Known::new(road.name.clone(), words, "", road)
        };
        let roads: Vec<Known<Road>> = scenario.map.named_roads().into_iter().map(road).collect();
        let all = all.chain(roads.iter().map(|known| (&known.keys, &known.alias)));
        let names = all.flat_map(|(keys, alias)| keys.iter().chain([alias]).cloned()).collect();
        let given = scenario.units().filter(|&id| view.knows(id)).map(|id| &scenario[id].name);
        let given = given.chain(survey.places.iter().map(|(_, name)| name));
        let short = given.filter(|name| name.ends_with('.'));
        let abbreviations = short.filter_map(|name| Some(of_name(name).pop()?.text)).collect();
        let lexicon = Lexicon { names, nicknames: Vec::new(), abbreviations };
        Self { view, lexicon, units, corps, leaders, places, roads }
    }

    /// Has it know those nicknames that stand for something in its view.
    pub fn learn<'a>(&mut self, nicknames: impl DoubleEndedIterator<Item = &'a Nickname>) {
        let known = nicknames.rev().filter_map(|Nickname { name, means, .. }| {
            let words = super::words::split(means);
            let meant = super::grammar::address(&self.lexicon.marked(&words))?;
            let is_known = meant.iter().all(|name| self.has(name) || self.has_place(name));
            is_known.then(|| (keys(&of_name(name)), words))
        });
        self.lexicon.nicknames = known.collect();
    }

    pub fn view(&self) -> &Position {
        &self.view
    }
}

fn corps_title(scenario: &Scenario, unit: UnitId) -> String {
    let name = scenario.corps_name(unit);
    if name.to_lowercase().contains("corps") { name } else { format!("the corps {name}") }
}
