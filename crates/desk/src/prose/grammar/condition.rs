//! Conditions and times: `if the gap is free`, `when Hooker arrives`, `at dawn`.

use skedaddle_rules::Decimal;
use winnow::Parser;
use winnow::combinator::{alt, delimited, fail, not, opt, preceded, repeat, terminated};
use winnow::token::any;

use super::phrase::{Input, Parsed, name, one_of_table, place, said, skip, subjects};
use crate::prose::syntax::{Condition, Name, Plight, Time};
use crate::prose::vocabulary::PLIGHTS;
use crate::prose::words::Word;

const NUMBERS: &str = "one two three four five six seven eight nine ten eleven twelve";
const ENEMY: &str = "the/any? enemy/rebels/rebs/yankees/yanks/federals/confederates|anyone|anybody";
const IS: &str =
    "is/are/looks/seems/proves/turns/becomes/gets/get/am still/found/out? to? be?|has/have been";

/// How a condition is brought in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Link {
    If,
    Unless,
    When,
    Whenever,
}

/// A condition, and the units that it says it is about, if it is a [`Plight`].
pub struct Clause {
    pub link: Link,
    pub condition: Condition,
    pub about: Vec<Name>,
}

pub fn clause(input: &mut Input) -> Parsed<Clause> {
    const LINKS: &[(Link, &str)] = &[
        (
            Link::If,
            "if|but? only if|provided/providing/assuming that?|should|in case|as/so long as",
        ),
        (Link::Unless, "unless"),
        (Link::When, "when|once|as soon as|after|but? only when/once/after|but? not until/before"),
        (Link::Whenever, "whenever"),
    ];
    let timed = preceded(opt(said("but? not until/before|starting|beginning")), time)
        .map(|time| (Link::When, (Vec::new(), Condition::Time(time))));
    let at_odds =
        preceded(said("at|with|only at"), odds).map(|odds| (Link::If, (Vec::new(), odds)));
    let linked = (|input: &mut Input| one_of_table(input, LINKS, false), state);
    alt((at_odds, timed, linked))
        .map(|(link, (about, condition))| Clause { link, condition, about })
        .parse_next(input)
}

/// What follows `until`.
pub fn until(input: &mut Input) -> Parsed<Condition> {
    let span = preceded(said("for"), span).map(Condition::Time);
    let passes = said("to pass/clear through/by?|to go/get by/past/through/clear");
    let passed = delimited(said("for"), subjects, passes).map(Condition::Passed);
    let arrives = alt((said("to arrive/come up?"), not(said("to"))));
    let awaited = delimited(said("for"), subjects, arrives);
    let end = alt((
        preceded(opt(said("at")), clock(true)).map(Condition::Time),
        moment.map(Condition::Time),
        state.verify_map(|(about, condition)| about.is_empty().then_some(condition)),
    ));
    alt((
        preceded(said("until"), end),
        span,
        passed,
        awaited.map(|who| Condition::Arrives(who, None)),
    ))
    .parse_next(input)
}

fn count(input: &mut Input) -> Parsed<u16> {
    let spelt = |word: &Word| {
        NUMBERS.split(' ').position(|own| own == word.text).map(|place| place as u16 + 1)
    };
    any.verify_map(|word: Word| {
        word.typed.parse().ok().filter(|&count| count < 1000).or(spelt(&word))
    })
    .parse_next(input)
}

/// `two turns`, `an hour`.
fn span(input: &mut Input) -> Parsed<Time> {
    let count =
        terminated(alt((count, said("a|an").value(1))), opt(said("more"))).parse_next(input)?;
    alt((
        said("turn|turns").value(Time::TurnsOn(count)),
        said("hour|hours").value(Time::HoursOn(count)),
    ))
    .parse_next(input)
}

fn time(input: &mut Input) -> Parsed<Time> {
    let named = preceded(opt(said("at|on|in|from|after|come|starting at/on/in/from?")), moment);
    alt((named, preceded(said("in|after"), span), preceded(said("at|from|after"), clock(false))))
        .parse_next(input)
}

fn moment(input: &mut Input) -> Parsed<Time> {
    const MOMENTS: &[(Time, &str)] = &[
        (Time::TurnsOn(1), "the? next/following turn"),
        (Time::TurnsOn(2), "the turn after next"),
        (Time::Dawn, "dawn|daybreak|sunrise|sunup|first light|daylight|the? morning"),
        (Time::Tomorrow, "tomorrow morning?"),
        (Time::Dusk, "dusk|dark|nightfall|sunset|sundown|night|tonight"),
        (Time::Clock { minutes: 720, sure: true }, "noon|midday"),
        (Time::Clock { minutes: 0, sure: true }, "midnight"),
    ];
    let short = any.verify_map(|word: Word| word.text.strip_prefix('t')?.parse().ok());
    // The report gives a turn's hour in brackets after it.
    let hour = repeat(
        0..,
        any.verify(|word: &Word| {
            word.bracketed
                && (word.is_one_of("am pm noon midnight")
                    || word.text.starts_with(|c: char| c.is_ascii_digit()))
        }),
    )
    .map(|()| ());
    let turn = terminated(alt((preceded(said("turn"), count), short)), hour).map(Time::Turn);
    alt((turn, |input: &mut Input| one_of_table(input, MOMENTS, false))).parse_next(input)
}

/// `4`, `4 pm`, `16:00` or `1600 hrs`. Four digits alone are an hour only where they are `no_hex`.
fn clock<'a>(no_hex: bool) -> impl Parser<Input<'a>, Time, super::phrase::Unread> {
    move |input: &mut Input<'a>| {
        let Some((word, mut rest)) = input.split_first() else { return fail(input) };
        let (digits, own) =
            word.text.split_at(word.text.find(char::is_alphabetic).unwrap_or(word.text.len()));
        let next = rest.first().map_or("", |next| &next.text);
        let mark = if own.is_empty() && ["am", "pm", "hrs", "hours", "oclock"].contains(&next) {
            rest = &rest[1..];
            next
        } else {
            own
        };
        let is_military = digits.len() == 4 && !digits.contains(':');
        let (hour, minute) = match digits.split_once(':') {
            _ if is_military && (no_hex || !mark.is_empty()) => {
                (digits.get(..2).unwrap_or_default(), digits.get(2..).unwrap_or_default())
            }
            Some(parts) => parts,
            None => (digits, "0"),
        };
        let spelt = count.parse_next(&mut &input[..1]).ok().filter(|_| digits.is_empty());
        let mark =
            if spelt.is_some() && rest.first().is_some_and(|next| next.is_one_of("am pm oclock")) {
                let mark = &rest[0].text;
                rest = &rest[1..];
                mark
            } else if spelt.is_some() {
                ""
            } else {
                mark
            };
        let parts = spelt.or(hour.parse::<u16>().ok()).zip(minute.parse::<u16>().ok());
        let Some((hour, minute)) = parts.filter(|&(hour, minute)| hour <= 24 && minute < 60) else {
            return fail(input);
        };
        let (hour, sure) = match mark {
            "am" | "pm" if hour <= 12 => (hour % 12 + 12 * u16::from(mark == "pm"), true),
            "" | "oclock" | "hrs" | "hours" | "h" => {
                (hour % 24, is_military || hour > 12 || digits.starts_with('0'))
            }
            _ => return fail(input),
        };
        *input = rest;
        Ok(Time::Clock { minutes: hour * 60 + minute, sure })
    }
}

/// `2 to 1 or better`, `3:2 odds`, `even odds`.
fn odds(input: &mut Input) -> Parsed<Condition> {
    let number = || {
        let fraction = any.verify_map(|word: Word| {
            word.typed.parse::<f64>().ok().filter(|&own| own > 0.0 && own < 100.0)
        });
        alt((fraction, count.verify(|&count| count > 0 && count < 100).map(f64::from)))
    };
    skip(input, "odds of");
    skip(input, "at least");
    let ratio = (number(), opt(said("to|:|/")), number()).map(|(ours, _, theirs)| ours / theirs);
    let least = alt((ratio, said("even|evens").value(1.0))).parse_next(input)?;
    while skip(input, "odds|or/and better/more/above") {}
    Decimal::try_from(least).map(Condition::Odds).or_else(|_| fail(input))
}

fn state(input: &mut Input) -> Parsed<(Vec<Name>, Condition)> {
    let alone = |condition| (Vec::new(), condition);
    let odds = preceded(
        alt((
            said("the/his/their/our? odds are/is/reach/reaches"),
            said("he/it/they/we/you/i can? has/have/get/gets"),
            said("its|it is"),
        )),
        odds,
    );
    let able = said("he/it/they/you can|possible|practicable|able").value(Condition::Able);
    let needed = said("necessary|needed|need be").value(Condition::Own(Plight::Pressed));
    alt((
        odds.map(alone),
        enemy.map(alone),
        plight,
        ground.map(alone),
        friend.map(alone),
        alt((needed, able)).map(alone),
    ))
    .parse_next(input)
}

/// `attacked or driven`, `he is pressed`, `McCall is trapped`.
fn plight(input: &mut Input) -> Parsed<(Vec<Name>, Condition)> {
    let which = |input: &mut Input| one_of_table(input, PLIGHTS, false);
    let pronoun = said("he|it|they|we|i|hes|its|theyre|you").value(Vec::new());
    let named = (terminated(alt((pronoun, subjects)), opt(said(IS))), which);
    let (who, mut first) =
        alt((which.map(|which| (Vec::new(), which)), named)).parse_next(input)?;
    let rank = |plight| {
        [Plight::Driven, Plight::Attacked, Plight::Pressed].iter().position(|&own| own == plight)
    };
    let is_like = move |other: &Plight| *other == first || rank(*other).and(rank(first)).is_some();
    while let Some(other) =
        opt(preceded(said("or|and"), which.verify(is_like))).parse_next(input)?
    {
        first = if rank(other) > rank(first) { other } else { first };
    }
    Ok((who, Condition::Own(first)))
}

fn enemy(input: &mut Input) -> Parsed<Condition> {
    const DEEDS: &[(Plight, &str)] = &[
        (Plight::Attacked, "attack/assault/charge/hit him/it/them/us?"),
        (Plight::Pressed, "press/push him/it/them/us? hard?"),
        (
            Plight::Approached,
            "approach/appear/advance/come up/near/close/on?|get near/close|show/turn up",
        ),
    ];
    let deed = preceded(said(ENEMY), |input: &mut Input| one_of_table(input, DEEDS, true));
    let who = alt((said(ENEMY).value(None), said("he|they").value(None), name.map(Some)));
    let goes = said(
        "has/have? pulls/pull/falls/fall/pulled/fallen back/out|has/have? withdraws/withdraw/withdrawn/retreats/retreat/retreated/retires/retire/leaves/leave/left/gone/runs/run|is/are gone",
    );
    let holds = preceded(
        (said(ENEMY), said("holds/hold/occupies/occupy/takes/take/reaches/reach|is/are in/at/on")),
        place,
    );
    alt((
        deed.map(Condition::Own),
        holds.map(|at| Condition::Held(Some(at))),
        terminated(who, goes).map(Condition::Leaves),
    ))
    .parse_next(input)
}

/// `it is free`, `Glendale is not held`, `nobody is there`.
fn ground(input: &mut Input) -> Parsed<Condition> {
    const STATES: &[(bool, &str)] = &[
        (true, "free|clear|empty|open|unoccupied|undefended|unguarded|vacant|abandoned|unheld"),
        (false, "held|occupied|defended|guarded|taken|blocked|enemy held|in enemy hands"),
    ];
    let it = alt((said("it|its|he/they find/finds it").value(None), place.map(Some)));
    let mut state = |input: &mut Input| {
        let is_not = skip(input, "isnt/arent|is/are not|not");
        while skip(input, IS) || skip(input, "still") {}
        let is_free = one_of_table(input, STATES, false)?;
        skip(input, "of/by the? enemy/rebels/rebs/yankees/yanks");
        Ok(is_free != is_not)
    };
    let nobody = preceded(
        said(
            "nobody is|nobodys|no one/enemy is|no ones|there is/are no enemy/one|theres no enemy/one|there is nobody|theres nobody",
        ),
        alt((said("there|home").value(None), preceded(said("at|in|on"), place).map(Some))),
    );
    let start = *input;
    let (at, is_free) = if let Ok(is_free) = state(input) {
        (None, is_free)
    } else {
        *input = start;
        alt((nobody.map(|at| (at, true)), (it, &mut state))).parse_next(input)?
    };
    Ok(if is_free { Condition::Free(at) } else { Condition::Held(at) })
}

/// `he arrives`, `Hooker reaches Glendale`, `the wagons have passed`.
fn friend(input: &mut Input) -> Parsed<Condition> {
    const ARRIVES: &str = "has/have? arrives/arrive/arrived/appears/appear/enters/enter|\
        has/have? comes/come/turns/turn/turned/shows/show/catches/catch/closes/close up/on|\
        has/have? gets/get/got there/here/up|is/are up/there/here|is/are in position/place|\
        is/are on the map/board|joins/join him/them";
    const PASSED: &str = "has/have? passed/passes/pass through/by? him/them?|has/have? gone/got/go/goes/get/gets past/through/by/away/clear|\
        is/are past/through/away/clear/safe|has/have cleared it?";
    let pronoun = any.verify(|word: &Word| word.is_one_of("he it they"));
    let who = alt((pronoun.map(|word| vec![Name::new(&[word])]), subjects)).parse_next(input)?;
    if skip(input, PASSED) {
        return Ok(Condition::Passed(who));
    }
    let at = alt((
        preceded(
            said("has/have? reaches/reach/reached|has/have? gets/get/got to|is/are at/in"),
            place,
        )
        .map(Some),
        preceded(said(ARRIVES), opt(preceded(said("at|in"), place))),
    ));
    // `Is in position` is no place.
    let plain = terminated(said(ARRIVES), not(said("at|in"))).value(None);
    alt((plain, at)).map(|at| Condition::Arrives(who.clone(), at)).parse_next(input)
}
