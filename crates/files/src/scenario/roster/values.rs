//! The words and numbers in a roster's cells, as clubs write them.

use skedaddle_rules::spelling::{fold, whole_number};
use skedaddle_rules::{Arm, Mode, Morale, Side, State};

use crate::scenario::SIDES;

pub const ARMS: &[(&str, Arm)] = &[
    ("infantry", Arm::Infantry),
    ("cavalry", Arm::Cavalry),
    ("artillery", Arm::Artillery),
    ("train", Arm::Train),
    ("inf", Arm::Infantry),
    ("cav", Arm::Cavalry),
    ("art", Arm::Artillery),
    ("arty", Arm::Artillery),
    ("trains", Arm::Train),
    ("wagons", Arm::Train),
    ("i", Arm::Infantry),
    ("foot", Arm::Infantry),
    ("sharpshooters", Arm::Infantry),
    ("zouaves", Arm::Infantry),
    ("marines", Arm::Infantry),
    ("engineers", Arm::Infantry),
    ("light infantry", Arm::Infantry),
    ("c", Arm::Cavalry),
    ("horse", Arm::Cavalry),
    ("mounted", Arm::Cavalry),
    ("dismounted cavalry", Arm::Cavalry),
    ("mounted infantry", Arm::Cavalry),
    ("a", Arm::Artillery),
    ("battery", Arm::Artillery),
    ("bty", Arm::Artillery),
    ("guns", Arm::Artillery),
    ("horse artillery", Arm::Artillery),
    ("light artillery", Arm::Artillery),
    ("field artillery", Arm::Artillery),
    ("wagon", Arm::Train),
    ("wagon train", Arm::Train),
    ("supply", Arm::Train),
];

pub const GRADES: &[(&str, Morale)] = &[
    ("militia", Morale::Militia),
    ("green", Morale::Green),
    ("average", Morale::Average),
    ("elite", Morale::Elite),
    ("raw", Morale::Green),
    ("regular", Morale::Average),
    ("veteran", Morale::Average),
    ("crack", Morale::Elite),
    ("poor", Morale::Militia),
    ("home guard", Morale::Militia),
    ("mil", Morale::Militia),
    ("m", Morale::Militia),
    ("untried", Morale::Green),
    ("inexperienced", Morale::Green),
    ("recruit", Morale::Green),
    ("recruits", Morale::Green),
    ("conscript", Morale::Green),
    ("conscripts", Morale::Green),
    ("grn", Morale::Green),
    ("g", Morale::Green),
    ("regulars", Morale::Average),
    ("veterans", Morale::Average),
    ("trained", Morale::Average),
    ("experienced", Morale::Average),
    ("seasoned", Morale::Average),
    ("avg", Morale::Average),
    ("ave", Morale::Average),
    ("av", Morale::Average),
    ("reg", Morale::Average),
    ("vet", Morale::Average),
    ("a", Morale::Average),
    ("v", Morale::Average),
    ("superior", Morale::Elite),
    ("e", Morale::Elite),
];

pub const STATES: &[(&str, State)] = &[
    ("good", State::Good),
    ("disordered", State::Disordered),
    ("routed", State::Routed),
    ("good order", State::Good),
    ("ok", State::Good),
    ("steady", State::Good),
    ("formed", State::Good),
    ("fresh", State::Good),
    ("shaken", State::Disordered),
    ("disorder", State::Disordered),
    ("disorganised", State::Disordered),
    ("disorganized", State::Disordered),
    ("rout", State::Routed),
    ("routing", State::Routed),
    ("broken", State::Routed),
];

pub const FLAGS: &[(&str, bool)] = &[
    ("yes", true),
    ("no", false),
    ("y", true),
    ("n", false),
    ("true", true),
    ("false", false),
    ("1", true),
    ("0", false),
    ("x", true),
];

pub const MODES: &[(&str, Mode)] = &[
    ("with", Mode::WithEquipment),
    ("without", Mode::WithoutEquipment),
    ("yes", Mode::WithEquipment),
    ("no", Mode::WithoutEquipment),
    ("true", Mode::WithEquipment),
    ("false", Mode::WithoutEquipment),
];

/// What names a side wherever it stands in a cell. `North` does only by itself.
const ARMIES: [(Side, &str); 2] = [
    (
        Side::Union,
        "union|northerners|federal|federals|usa|yankees|aop|potomac|army of the james|army of the ohio|army of the cumberland|army of the tennessee|army of virginia",
    ),
    (
        Side::Confederate,
        "confederate|confederates|confederacy|csa|rebel|rebels|rebs|confed|confeds|secesh|southerners|anv|northern virginia|army of tennessee",
    ),
];

const AMERICAN_STATES: &str = "alabama arkansas california carolina connecticut delaware florida \
    georgia hampshire illinois indiana iowa island jersey kansas kentucky louisiana maine maryland \
    massachusetts michigan minnesota mississippi missouri ohio pennsylvania tennessee texas vermont \
    virginia wisconsin york al ar ct de fl ga ia il in ky la ma md me mi mn mo ms nc nh nj ny oh pa \
    ri sc tn tx va vt wi wv mass penn";

pub fn word<T: Copy>(cell: &str, words: &[(&str, T)]) -> Option<T> {
    let cell = fold(cell.trim_end_matches('.'));
    words.iter().find(|(word, _)| fold(word) == cell).map(|&(_, value)| value)
}

/// A grade, alone or with more beside it, as in `Veteran (spirited)` or `Elite 2`.
pub fn grade(cell: &str) -> Option<Morale> {
    word(cell, GRADES).or_else(|| {
        let mut named =
            words(cell).filter(|own| own.len() > 2).filter_map(|own| word(&own, GRADES));
        let first = named.next()?;
        named.all(|other| other == first).then_some(first)
    })
}

pub fn number(cell: &str) -> Option<i64> {
    // A column may be formatted with decimals, but three noughts could be thousands.
    let whole = [".00", ",00", ",0"].iter().find_map(|noughts| cell.strip_suffix(noughts));
    whole_number(&whole.unwrap_or(cell).replace(['\'', '’'], ","))
        .filter(|number| i32::try_from(*number).is_ok())
}

/// A cell's first words, in lower case.
pub fn words(cell: &str) -> impl Iterator<Item = String> {
    let words = cell.split(|c: char| !c.is_alphanumeric() && c != '.').take(100);
    words.map(|word| word.replace('.', "").to_lowercase()).filter(|word| !word.is_empty())
}

/// The one side that a cell names, among other words or alone.
pub fn side(cell: &str) -> Option<Side> {
    let rest: Vec<String> =
        words(cell).filter(|word| !["the", "army", "forces", "side"].contains(&&**word)).collect();
    let rest = rest.join(" ");
    let is_slip = strsim::damerau_levenshtein(&rest, "confederate") <= 2;
    let by_colour = word(
        &rest,
        &[
            ("blue", Side::Union),
            ("northern", Side::Union),
            ("gray", Side::Confederate),
            ("grey", Side::Confederate),
            ("southern", Side::Confederate),
        ],
    );
    word(&rest, SIDES)
        .or(by_colour)
        .or(is_slip.then_some(Side::Confederate))
        .or_else(|| side_in(cell))
}

/// The same, by a word that can mean nothing else.
pub fn side_in(cell: &str) -> Option<Side> {
    let text = format!(" {} ", words(cell).collect::<Vec<_>>().join(" "));
    let is_named = |names: &str| names.split('|').any(|name| text.contains(&format!(" {name} ")));
    let mut named = ARMIES.into_iter().filter(|(_, names)| is_named(names));
    named.next().filter(|_| named.next().is_none()).map(|(side, _)| side)
}

pub fn is_american_state(cell: &str) -> bool {
    words(cell)
        .last()
        .is_some_and(|word| AMERICAN_STATES.split_whitespace().any(|state| state == word))
}

/// A name such as `19th`, with the state that raised it.
pub fn with_home_state(name: &str, state: &str) -> String {
    let is_ordinal = |word: &str| {
        word.starts_with(|c: char| c.is_ascii_digit()) && word.ends_with(char::is_alphabetic)
    };
    let own: Vec<String> = words(name).collect();
    let has_state = own.iter().any(|word| is_american_state(word) || word == "us");
    match own.last() {
        _ if has_state || !own.iter().any(|word| is_ordinal(word)) => name.into(),
        Some(last) if is_ordinal(last) => format!("{name} {state}"),
        _ => format!("{name} ({state})"),
    }
}

/// The first few of a list, and how many more there are.
pub fn some_of(names: &[String]) -> String {
    const SHOWN: usize = 12;
    match names.split_at_checked(SHOWN) {
        Some((first, rest @ [_, ..])) => format!("{}, and {} more", first.join(", "), rest.len()),
        _ => names.join(", "),
    }
}
