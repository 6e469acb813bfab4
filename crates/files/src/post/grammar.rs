//! The grammar of an order as people write it.
//!
//! ```text
//! line     = sentence, { "." sentence }
//! sentence = [ condition ], ( subjects, act | verb, subjects, rest | act ), { "then" act }, [ condition ]
//! ```
//!
//! Every word has to be accounted for, so a word that is not understood is never passed over.

use skedaddle_rules::Mode;
use skedaddle_rules::spelling::suggest;
use winnow::Parser;
use winnow::combinator::{alt, eof, fail, not, opt, peek, preceded, repeat, separated, terminated};
use winnow::error::ParserError;
use winnow::token::any;

use super::names::is_filler;
use super::syntax::{Act, Condition, Gait, Journey, Manner, Name, Pronoun, Sentence};
use super::vocabulary::{
    AT, BY_ROAD, COMPASS, CONDITIONS, END, EQUIPMENT, EXCEPT, FORCED, HOLDING, IF, MODALS,
    PROMPTLY, PRONOUNS, REARGUARD, RESERVED, TO, TOWARD, VERBS, VIA, Verb, WITH, WITHOUT,
};
use super::words::Word;
use crate::record::desk::Deed;

pub const HOW_FAR: &str =
    "it is not clear which orders the condition covers; give each a sentence of its own";

type Input<'a> = &'a [Word];
type Parsed<T> = Result<T, Unread>;

/// How many words were left where the reading that got farthest gave up.
struct Unread(usize);

impl ParserError<Input<'_>> for Unread {
    type Inner = Self;

    fn from_input(input: &Input) -> Self {
        Self(input.len())
    }

    fn or(self, other: Self) -> Self {
        Self(self.0.min(other.0))
    }

    fn into_inner(self) -> Result<Self, Self> {
        Ok(self)
    }
}

/// A line's sentences, or what is wrong with it.
pub fn sentences(words: &[Word]) -> Result<Vec<Sentence>, String> {
    let is_hour = |pair: &&[Word]| pair[0].text == "by" && pair[1].hex().is_some();
    if let Some([_, Word { typed, .. }]) = words.windows(2).find(is_hour) {
        return Err(format!(
            "`by {typed}` could be an hour or a hex; an order has no hour, and for a hex write `via {typed}`"
        ));
    }
    let mut input = words;
    let mut sentences: Vec<Sentence> = Vec::new();
    let mut is_joined = false;
    while !input.is_empty() {
        let read = sentence.with_taken().parse_next(&mut input);
        let (sentence, own) = read.map_err(|Unread(left)| complaint(words, left))?;
        let mut opening = own.iter().take_while(|word| !is_verb(word));
        let is_conditional = sentence.condition.is_some();
        if is_joined
            && sentences.last().is_some_and(|last| last.condition.is_some() != is_conditional)
        {
            return Err(HOW_FAR.into());
        }
        is_joined = own.last().is_some_and(|last| last.text != ".");
        let pronouns = [(Pronoun::Plural, "they both"), (Pronoun::Singular, "he it")];
        let pronoun =
            pronouns.into_iter().find(|(_, list)| own.iter().any(|word| word.is_one_of(list)));
        sentences.push(Sentence {
            goes_on: opening.any(|word| word.is_one_of("then")),
            pronoun: pronoun.map(|(pronoun, _)| pronoun),
            ..sentence
        });
    }
    Ok(sentences)
}

/// The units that a line such as `Kearny:` names for the lines below it.
pub fn address(mut words: &[Word]) -> Option<Vec<Name>> {
    terminated(subjects, (opt(said(":")), eof)).parse_next(&mut words).ok()
}

/// Whether a line has words that no strict order has.
pub fn has_prose(words: &[Word]) -> bool {
    words.iter().any(|word| word.bound || word.is_one_of("to toward towards via on at then the >"))
}

fn complaint(words: &[Word], left: usize) -> String {
    let Some(word) = words.get(words.len() - left) else {
        return "this stops short of being an order: say who is to do what, and where".into();
    };
    let verbs = VERBS.iter().flat_map(|(_, phrases)| phrases.split('|'));
    // Most words that are not understood are no slip for any verb.
    let near: Vec<&str> = verbs
        .filter(|verb| {
            strsim::damerau_levenshtein(&word.text, verb)
                <= verb.len() / 4 + usize::from(verb.len() > 4)
        })
        .collect();
    let is_slip = word.name == 0 && !is_reserved(word) && !near.is_empty();
    let hint = if is_slip { suggest(&word.text, near) } else { String::new() };
    format!("`{}` is not understood here{hint}", word.typed)
}

fn is_form_of(word: &Word, verb: &str) -> bool {
    let ending = |root| word.text.strip_prefix(root);
    matches!(ending(verb), Some("" | "s" | "es" | "ing"))
        || verb.strip_suffix('e').and_then(ending) == Some("ing")
}

/// How many words the longest of some phrases takes from the front.
fn length(input: Input, phrases: &str, inflected: bool) -> Option<usize> {
    let fits = |phrase: &str| {
        let parts = phrase.split(' ').enumerate().map(|(place, part)| {
            let word = input.get(place).filter(|word| !word.bound)?;
            (word.text == part || (inflected && place == 0 && is_form_of(word, part))).then_some(1)
        });
        parts.sum::<Option<usize>>()
    };
    phrases.split('|').filter_map(fits).max()
}

fn said<'a>(phrases: &'static str) -> impl Parser<Input<'a>, (), Unread> {
    move |input: &mut Input<'a>| one_of_table(input, &[((), phrases)], false)
}

fn one_of_table<T: Copy>(input: &mut Input, table: &[(T, &str)], inflected: bool) -> Parsed<T> {
    let found = table
        .iter()
        .filter_map(|&(value, phrases)| Some((value, length(input, phrases, inflected)?)));
    let (value, length) = found.max_by_key(|&(_, length)| length).ok_or(Unread(input.len()))?;
    *input = &input[length..];
    Ok(value)
}

fn verb(input: &mut Input) -> Parsed<Verb> {
    one_of_table(input, VERBS, true)
}

pub fn is_verb(word: &Word) -> bool {
    let phrases = VERBS.iter().flat_map(|(_, phrases)| phrases.split('|'));
    let mut firsts = phrases.filter_map(|phrase| phrase.split(' ').next());
    !word.bound && word.text != "the" && firsts.any(|first| is_form_of(word, first))
}

pub fn is_reserved(word: &Word) -> bool {
    word.is_one_of(RESERVED) || is_verb(word)
}

/// A hex, or one known name, or else a run of words that are not the grammar's. Words such as
/// `division` may go with either.
fn name(input: &mut Input) -> Parsed<Name> {
    let mut length = 0;
    let mut is_whole = false;
    while let Some(word) = input.get(length).filter(|word| !word.is_mark() && !word.aside) {
        let is_first = input[..length].iter().all(is_filler);
        let is_known = word.name > 0 && (word.bound || !is_reserved(word) || is_first);
        if is_filler(word) && !word.bound {
            length += 1;
        } else if is_whole {
            break;
        } else if is_known {
            length += word.name;
            is_whole = true;
        } else if word.hex().is_some() && is_first {
            length += 1;
            break;
        } else if word.hex().is_none() && (!is_reserved(word) || is_the_exit(&input[..=length])) {
            length += 1;
        } else {
            break;
        }
    }
    // An article belongs to what follows it.
    while length > 0 && input[length - 1].text == "the" {
        length -= 1;
    }
    if length == 0 {
        return fail(input);
    }
    let words = input[..length].to_vec();
    *input = &input[length..];
    let aside =
        opt(any.verify_map(|word: Word| word.hex().filter(|_| word.aside))).parse_next(input)?;
    Ok(Name::new(words, aside))
}

fn is_the_exit(words: &[Word]) -> bool {
    matches!(words, [.., before, last] if before.is_one_of("the nearest an") && last.text == "exit")
}

fn subjects(input: &mut Input) -> Parsed<Vec<Name>> {
    let list = || separated::<_, _, Vec<Name>, _, _, _, _>(1.., name, said(",|and|, and|/"));
    let (mut names, excepted) =
        (list(), opt(preceded((opt(said(",")), said(EXCEPT)), list()))).parse_next(input)?;
    names.extend(excepted.into_iter().flatten().map(|name| Name { is_excepted: true, ..name }));
    Ok(names)
}

/// `I` may be a corps, or the number of a paragraph.
fn pronoun(input: &mut Input) -> Parsed<Vec<Name>> {
    preceded(not(said("i corps|i :")), said(PRONOUNS)).value(Vec::new()).parse_next(input)
}

fn modals(input: &mut Input) -> Parsed<()> {
    repeat(0.., said(MODALS)).parse_next(input)
}

fn sentence(input: &mut Input) -> Parsed<Sentence> {
    let stops = || alt((repeat(1.., said(".")), eof.void()));
    let end = (said(END), stops()).map(|_| Sentence::new(Vec::new(), None, vec![Act::End]));
    // A comma may lead to another unit's order, as a full stop does.
    let whole = |opening: fn(&mut Input) -> Parsed<Opening>| {
        let next = (said(",|and|, and|while|, while"), peek(subject_first)).void();
        terminated(move |input: &mut Input| body(input, opening), alt((stops(), next)))
    };
    // In `move Kearny to Glendale` the first name is who goes, and not a waypoint.
    let goes = verb.verify(|verb| matches!(verb, Verb::Go(_) | Verb::Force));
    let sending = preceded(peek((goes, not(hex))), whole(verb_first));
    alt((end, whole(subject_first), sending, whole(no_subject), whole(verb_first)))
        .parse_next(input)
}

/// A sentence's subjects, any condition among them, and its first act.
type Opening = (Vec<Name>, Option<Condition>, Act);

fn body(input: &mut Input, opening: fn(&mut Input) -> Parsed<Opening>) -> Parsed<Sentence> {
    let before = opt(terminated(condition, opt(said(",|:")))).parse_next(input)?;
    modals(input)?;
    let (mut subjects, among, first) = opening(input)?;
    let link = (said("then|and|,|, and|>"), opt(said(PRONOUNS)), modals);
    let more: Vec<Act> = repeat(0.., preceded(link, act)).parse_next(input)?;
    let after = opt(preceded(opt(said(",")), condition)).parse_next(input)?;

    let mut conditions =
        before.into_iter().chain(among.map(|among| (Vec::new(), among))).chain(after);
    let condition = conditions.next().map(|(named, condition)| {
        if subjects.is_empty() {
            subjects = named;
            return Ok(condition);
        }
        // A condition is about the unit that acts on it.
        let is_same = |(a, b): (&Name, &Name)| a.words == b.words;
        (named.len() <= subjects.len() && named.iter().zip(&subjects).all(is_same))
            .then_some(condition)
            .ok_or(Unread(input.len()))
    });
    if conditions.next().is_some() {
        return fail(input);
    }
    let acts = std::iter::once(first).chain(more).collect();
    Ok(Sentence::new(subjects, condition.transpose()?, acts))
}

fn condition(input: &mut Input) -> Parsed<(Vec<Name>, Condition)> {
    let which = |input: &mut Input| one_of_table(input, CONDITIONS, false);
    let who = alt((pronoun, subjects));
    let named = (terminated(who, opt(said("is|are|am|gets|get"))), which);
    let (who, first) = preceded(said(IF), alt((which.map(|which| (Vec::new(), which)), named)))
        .parse_next(input)?;
    let alike = which.verify(|&other| other == first);
    repeat(0.., (said("or|and"), alike)).map(|()| ()).parse_next(input)?;
    Ok((who, first))
}

/// `Kearny moves to Glendale`, `Kearny: hold` or `Kearny → Glendale`.
fn subject_first(input: &mut Input) -> Parsed<Opening> {
    let posted = terminated(said(REARGUARD).take(), peek((opt(said(":")), modals, verb)))
        .map(|words: Input| vec![Name::new(words.to_vec(), None)]);
    let subjects = alt((pronoun, posted, subjects)).parse_next(input)?;
    opt(said(":|,|.")).parse_next(input)?;
    let condition = opt(terminated(condition, opt(said(",|:")))).parse_next(input)?;
    modals(input)?;
    let verbless = preceded(
        peek(alt((said("to|>|toward|towards|via|from"), hex.void()))),
        |input: &mut Input| journey(input, Gait::March, false),
    );
    let act = alt((act, preceded(said("to"), act), verbless)).parse_next(input)?;
    Ok((subjects, condition.map(|(_, condition)| condition), act))
}

/// `Then embark`, or `Attack Kearny with Hill`.
fn no_subject(input: &mut Input) -> Parsed<Opening> {
    let act = act(input)?;
    let with = opt(preceded(said(WITH), subjects)).parse_next(input)?;
    let with = with.into_iter().flatten().map(|name| Name { is_companion: true, ..name });
    Ok((with.collect(), None, act))
}

/// `Move Kearny to Glendale`. Only this form gives the umpire's results, so that a player who
/// remarks that `Kearny loses 400 men` has given none.
fn verb_first(input: &mut Input) -> Parsed<Opening> {
    let verb = terminated(verb, opt(said(":"))).parse_next(input)?;
    let subjects = subjects(input)?;
    let word = || any.verify(|word: &Word| !word.is_mark());
    let act = match verb {
        Verb::Place => {
            preceded(opt(alt((said(AT), said(TO)))), name).map(Act::Place).parse_next(input)
        }
        Verb::Lose => {
            terminated(word(), opt(said("men"))).map(|men| Act::Lose(men.typed)).parse_next(input)
        }
        Verb::Correct => correction(input),
        _ => rest(input, verb),
    }?;
    Ok((subjects, None, act))
}

fn correction(input: &mut Input) -> Parsed<Act> {
    let what =
        || any.verify_map(|word: Word| word.is_one_of("men guns state port").then_some(word.text));
    let word = || any.verify_map(|word: Word| (!word.is_mark()).then_some(word.typed));
    let value = repeat(1.., word()).map(|words: Vec<String>| words.join(" "));
    let state =
        any.verify_map(|word: Word| word.is_one_of("good disordered routed").then_some(word.text));
    alt((
        (what(), opt(said("to|:")), value).map(|(what, _, value)| (what, value)),
        (opt(said("to")), word(), what()).map(|(_, value, what)| (what, value)),
        (opt(said("to")), state, opt(said("order"))).map(|(_, value, _)| ("state".into(), value)),
    ))
    .map(|(what, value)| Act::Correct { what, value })
    .parse_next(input)
}

fn act(input: &mut Input) -> Parsed<Act> {
    let verb = verb
        .verify(|verb| !matches!(verb, Verb::Place | Verb::Lose | Verb::Correct))
        .parse_next(input)?;
    rest(input, verb)
}

/// What follows a verb.
fn rest(input: &mut Input, verb: Verb) -> Parsed<Act> {
    let at = || preceded(said(AT), name);

    match verb {
        Verb::Do(Deed::Advance) => {
            let on = opt(|input: &mut Input| journey(input, Gait::March, false));
            on.map(|act| act.unwrap_or(Act::Do(Deed::Advance, None))).parse_next(input)
        }
        Verb::Go(gait) => journey(input, gait, false),
        Verb::Force => journey(input, Gait::March, true),
        Verb::Hold => {
            let stays = || repeat(0.., said(HOLDING)).map(|()| ());
            stays().parse_next(input)?;
            let place = opt(preceded(opt(said("at|in|on")), name)).parse_next(input)?;
            let posts =
                opt(said("as rearguard|as rear guard|as the rearguard")).parse_next(input)?;
            stays().parse_next(input)?;
            Ok(if posts.is_some() { Act::Do(Deed::Post, place) } else { Act::Hold(place) })
        }
        Verb::Attack => attack(input),
        Verb::Bombard => {
            preceded(opt(said("at|on|into|upon")), name).map(Act::Bombard).parse_next(input)
        }
        Verb::Embark => {
            let (before, at, after) =
                (opt(mode), opt(alt((at(), hex))), opt(mode)).parse_next(input)?;
            if before.zip(after).is_some() {
                return fail(input);
            }
            Ok(Act::Embark { mode: before.or(after).unwrap_or(Mode::WithEquipment), at })
        }
        Verb::Do(Deed::Post) => {
            let role = || opt(said("as rearguard|as rear guard|as the rearguard|as a rearguard"));
            (role(), opt(at()), role()).map(|(_, at, _)| Act::Do(Deed::Post, at)).parse_next(input)
        }
        Verb::Do(Deed::Exit) => opt(at()).map(|at| Act::Do(Deed::Exit, at)).parse_next(input),
        Verb::Do(deed) => Ok(Act::Do(deed, None)),
        Verb::Deploy => preceded(opt(said(TO)), name).map(Act::Deploy).parse_next(input),
        Verb::Cancel => Ok(Act::Cancel),
        Verb::Place | Verb::Lose | Verb::Correct => fail(input),
    }
}

fn hex(input: &mut Input) -> Parsed<Name> {
    name.verify(|name| name.words.iter().any(|word| word.hex().is_some())).parse_next(input)
}

fn attack(input: &mut Input) -> Parsed<Act> {
    let target = preceded(opt(said("at|on|into|against|>")), name).parse_next(input)?;
    let at = opt(preceded(said("at|in|on"), name)).parse_next(input)?;
    let from = opt(preceded(said("from|via|by way of"), name)).parse_next(input)?;
    let with = opt(preceded((opt(said(",")), said(WITH)), subjects)).parse_next(input)?;
    Ok(Act::Attack { target, at, from, with: with.unwrap_or_default() })
}

fn mode(input: &mut Input) -> Parsed<Mode> {
    let how =
        alt((said(WITHOUT).value(Mode::WithoutEquipment), said("with").value(Mode::WithEquipment)));
    let whose = repeat(0..=2, said("its|his|their|the|all|any|full")).map(|()| ());
    (opt(said(",")), how, whose, said(EQUIPMENT), opt(said("behind")))
        .map(|(_, mode, ..)| mode)
        .parse_next(input)
}

/// Adds whatever is said here of how a march is made.
fn manner(input: &mut Input, how: &mut Manner) -> Parsed<()> {
    let mut bearing = terminated(
        said(COMPASS).take(),
        peek(alt((said(TO), said(TOWARD), said(VIA), said(PROMPTLY), said(BY_ROAD)))),
    );
    loop {
        if let Some(words) = opt(bearing.by_ref()).parse_next(input)? {
            how.bearings.push(words.iter().map(|word| word.text.as_str()).collect());
        } else if opt(said(BY_ROAD)).parse_next(input)?.is_some() {
            how.by_road = true;
        } else if opt((opt(said(",")), said(FORCED))).parse_next(input)?.is_some() {
            how.forced = true;
        } else if opt(said(PROMPTLY)).parse_next(input)?.is_none() {
            return Ok(());
        }
    }
}

fn journey(input: &mut Input, gait: Gait, forced: bool) -> Parsed<Act> {
    // A name that has a verb of its own begins the next order.
    let stop = || terminated(name, not((modals, verb)));
    let waypoints = || {
        let more = repeat(0.., preceded(opt(said(",|and|, and|>|then|, then")), stop()));
        let list =
            (stop(), more).map(|(first, more): (Name, Vec<Name>)| [vec![first], more].concat());
        opt(preceded((opt(said(",")), said(VIA)), list)).map(Option::<Vec<Name>>::unwrap_or_default)
    };
    let mut how = Manner { forced, ..Manner::default() };
    manner(input, &mut how)?;
    let from = opt(preceded(said("from"), name)).parse_next(input)?;
    let mut via = waypoints().parse_next(input)?;
    let toward = opt(alt((said(TOWARD).value(true), said(TO).value(false)))).parse_next(input)?;
    let mut to = name(input)?;
    // In `to Glendale 1207` the number says where Glendale is.
    if to.aside.is_none() && to.words.iter().all(|word| word.hex().is_none()) {
        let number = any.verify_map(|word: Word| word.hex());
        to.aside = opt(preceded(opt(said(",")), number)).parse_next(input)?;
    }
    let onward = alt((
        preceded(
            said(">|to|, then to|then to|then on to|and on to|and then to|, then|then"),
            stop(),
        ),
        preceded(opt(said(",")), hex),
    ));
    for next in repeat::<_, _, Vec<Name>, _, _>(0.., onward).parse_next(input)? {
        via.push(std::mem::replace(&mut to, next));
    }
    manner(input, &mut how)?;
    via.extend(waypoints().parse_next(input)?);
    manner(input, &mut how)?;
    Ok(Act::Go(Journey { gait, from, via, to, toward: toward == Some(true), manner: how }))
}
