//! A verb, and what its tail makes of it.

use skedaddle_rules::{Mode, Posture, Verb};
use winnow::Parser;
use winnow::combinator::{alt, fail, not, opt, peek, preceded, repeat, terminated};
use winnow::token::any;

use super::phrase::{
    Input, Parsed, begins, is_verb, modals, name, object, said, skip, subjects, verb,
};
use super::tail::{Tail, Takes, is_road};
use crate::prose::syntax::{Act, Crossing, Gait, Journey, Name};
use crate::prose::vocabulary::{AT, CROSSINGS, Predicate, TO, is_filler};
use crate::prose::words::Word;

/// What a general moves, when it is he who is named.
const OWN_TROOPS: &str =
    "both? his/their/its own? whole? division/divisions/brigade/brigades/command/men/corps/troops";

const NOTHING: Takes = Takes {
    object: false,
    way: false,
    at: "",
    from: false,
    with: false,
    stays: false,
    until: false,
    mode: false,
};
const JOURNEY: Takes = Takes { object: true, way: true, from: true, with: true, ..NOTHING };

/// What one verb says: some acts, and any other units that are to do them too.
#[derive(Default)]
pub struct Said {
    pub acts: Vec<Act>,
    pub with: Vec<Name>,
    /// It only sets out, so more has to follow.
    pub is_unfinished: bool,
}

impl From<Act> for Said {
    fn from(act: Act) -> Self {
        Self { acts: vec![act], ..Self::default() }
    }
}

impl Said {
    /// With what the tail says is to come after.
    fn of(acts: impl IntoIterator<Item = Act>, tail: Tail) -> Self {
        let post = tail.posts.then_some(Act::Do(Verb::Rearguard, None));
        let acts = acts.into_iter().chain(post).chain(tail.until.map(Act::Wait)).collect();
        Self { acts, with: tail.with, is_unfinished: false }
    }
}

pub fn correction(input: &mut Input) -> Parsed<Act> {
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

pub fn act(input: &mut Input) -> Parsed<Said> {
    // `Keep Stuart busy`.
    let busy = preceded(
        said("keep/keeps/keeping"),
        terminated(object, said("busy|occupied|pinned|in sight/view")),
    );
    if let Some(enemy) = opt(busy).parse_next(input)? {
        return Ok(Act::Pin(Some(enemy)).into());
    }
    let verb = verb
        .verify(|verb| !matches!(verb, Predicate::Place | Predicate::Lose | Predicate::Correct))
        .parse_next(input)?;
    rest(input, verb)
}

/// What follows a verb.
pub fn rest(input: &mut Input, verb: Predicate) -> Parsed<Said> {
    let idle = |input: &mut Input, act: Act| Ok(Said::of([act], Tail::read(input, NOTHING)));
    match verb {
        Predicate::Do(Verb::Advance) | Predicate::Continue => {
            // In `advance the Sixth Corps on Middletown` the first name is who goes.
            let mut said = journey(input, Gait::Advance, Posture::March, false)?;
            if std::mem::take(&mut said.is_unfinished) {
                said.acts = vec![if verb == Predicate::Continue {
                    Act::KeepGoing
                } else {
                    Act::Do(Verb::Advance, None)
                }];
            }
            Ok(said)
        }
        Predicate::Go(gait, posture) => journey(input, gait, posture, false),
        Predicate::Force => journey(input, Gait::March, Posture::March, true),
        Predicate::Cross => {
            skip(input, "over? at/by|over");
            let mut tail = Tail::read(input, JOURNEY);
            let crossing = tail.object.take();
            tail.crosses |= tail.via.is_empty();
            tail.via.splice(..0, crossing);
            Ok(Said::of([Act::Go(tail.journey(Gait::March, Posture::March))], tail))
        }
        Predicate::Take | Predicate::Seize => take(input, verb),
        Predicate::Hold => {
            let takes = Takes {
                object: true,
                at: "at|in|on|near",
                with: true,
                stays: true,
                until: true,
                ..NOTHING
            };
            skip(input, OWN_TROOPS);
            skip(input, "on to|to the last man?");
            let mut tail = Tail::read(input, takes);
            let at = match (tail.object.take(), tail.at.take()) {
                (Some(what), Some(at)) if at.is("there") => Some(what),
                // `Holds the line at Glendale`.
                (Some(what), Some(at)) if what.is_ground() => Some(at),
                (Some(_), Some(_)) => return fail(input),
                (what, at) => what.or(at),
            };
            Ok(Said::of([Act::Hold { at, briefly: tail.briefly }], tail))
        }
        Predicate::Attack | Predicate::Bombard => fight(input, verb),
        Predicate::Follow
        | Predicate::Pursue
        | Predicate::Support
        | Predicate::Screen
        | Predicate::Cover
        | Predicate::Pin => company(input, verb),
        Predicate::Embark => {
            let mut tail = Tail::read(input, Takes { object: true, at: AT, mode: true, ..NOTHING });
            let (mode, at) =
                (tail.mode.unwrap_or(Mode::WithEquipment), tail.at.take().or(tail.object.take()));
            tail.object
                .is_none()
                .then(|| Act::Embark { mode, at }.into())
                .map_or_else(|| fail(input), Ok)
        }
        Predicate::Do(verb @ (Verb::Rearguard | Verb::Exit | Verb::ManGuns)) => {
            let stays = verb == Verb::Rearguard;
            let at = if verb == Verb::Exit { "at|from|by|via|through|to" } else { AT };
            let mut tail = Tail::read(
                input,
                Takes { object: true, at, with: true, stays, until: stays, ..NOTHING },
            );
            tail.posts = false;
            let at = tail.at.take().or(tail.object.take());
            if tail.object.is_some() {
                fail(input)
            } else {
                Ok(Said::of([Act::Do(verb, at)], tail))
            }
        }
        Predicate::Obstruct => crossing(input).and_then(|what| idle(input, Act::Obstruct(what))),
        Predicate::Block => match opt(crossing).parse_next(input)? {
            Some(what) => idle(input, Act::Obstruct(Crossing { blocks: true, ..what })),
            None => company(input, Predicate::Cover),
        },
        Predicate::Mend => crossing(input).and_then(|what| idle(input, Act::Mend(what))),
        Predicate::Do(Verb::Burn) => {
            let what = opt(crossing).parse_next(input)?;
            idle(input, what.map_or(Act::Do(Verb::Burn, None), Act::Obstruct))
        }
        Predicate::Do(verb) => idle(input, Act::Do(verb, None)),
        Predicate::Idle => Ok(Said::of([], Tail::read(input, NOTHING))),
        Predicate::Again => idle(input, Act::Again),
        Predicate::Deploy => match opt(preceded(opt(said(TO)), name)).parse_next(input)? {
            Some(to) => Ok(Act::Deploy(to).into()),
            None => rest(input, Predicate::Hold),
        },
        Predicate::Cancel => {
            skip(input, "standing? order/orders");
            idle(input, Act::Cancel)
        }
        Predicate::Place | Predicate::Lose | Predicate::Correct => fail(input),
    }
}

pub fn journey(input: &mut Input, gait: Gait, posture: Posture, forced: bool) -> Parsed<Said> {
    let delays = posture == Posture::Delay;
    let at = match posture {
        Posture::Delay => "at|in",
        Posture::March => "",
        _ => "of|at|with|against",
    };
    skip(input, OWN_TROOPS);
    if delays {
        skip(input, "the enemy/pursuit/rebels/rebs/yankees/yanks|them");
    }
    let mut tail = Tail::read(input, Takes { at, stays: delays, until: delays, ..JOURNEY });
    tail.manner.forced |= forced;
    let stand = tail.at.take_if(|_| delays).map(|at| Act::Hold { at: Some(at), briefly: false });
    tail.to.extend(tail.at.take());
    let has_way = tail.has_way() || tail.object.is_some();
    let behind = tail.behind.take();
    let way = tail.journey(gait, posture);
    if has_way || way.posture != Posture::March {
        // A column keeps its own order, so whom it is behind is only said.
        let stand = stand.map(|stand| match stand {
            Act::Hold { at, .. } => Act::Go(Journey { to: at, ..Journey::default() }),
            other => other,
        });
        Ok(Said::of(stand.into_iter().chain([Act::Go(way)]), tail))
    } else if behind.is_some() {
        Ok(Said::of([Act::Follow(behind)], tail))
    } else if way.manner.bearings.is_empty() && way.from.is_none() {
        let acts = way.manner.forced.then_some(Act::Go(way));
        Ok(Said { is_unfinished: true, ..Said::of(acts, tail) })
    } else {
        fail(input)
    }
}

/// `takes the pike to Glendale`, `takes I Corps to Glendale` or `takes Glendale`.
fn take(input: &mut Input, verb: Predicate) -> Parsed<Said> {
    let start = *input;
    if verb == Predicate::Take {
        if let Ok(road) = name.verify(is_road).parse_next(input) {
            let mut tail = Tail::read(input, Takes { object: false, ..JOURNEY });
            tail.via.insert(0, road);
            return Ok(Said::of([Act::Go(tail.journey(Gait::March, Posture::March))], tail));
        }
        *input = start;
        let own = said(OWN_TROOPS).value(Vec::new());
        if let Ok(with) = alt((own, subjects)).parse_next(input) {
            let mut after = *input;
            let is_company = skip(input, "along? with him/them|too")
                || (skip(&mut after, "along")
                    && after.first().is_none_or(Word::is_mark)
                    && skip(input, "along"));
            let mut tail = Tail::read(input, Takes { object: false, ..JOURNEY });
            if !tail.to.is_empty() || is_company {
                let way =
                    tail.has_way().then(|| Act::Go(tail.journey(Gait::March, Posture::March)));
                return Ok(Said { with, ..Said::of(way, tail) });
            }
        }
        *input = start;
    }
    let mut tail = Tail::read(input, JOURNEY);
    if tail.object.is_none() || !tail.to.is_empty() {
        return fail(&mut { start });
    }
    Ok(Said::of([Act::Seize(tail.journey(Gait::March, Posture::March))], tail))
}

fn fight(input: &mut Input, verb: Predicate) -> Parsed<Said> {
    if super::condition::clause.parse_peek(input).is_err() {
        skip(input, "at|on|into|upon|against|>");
    }
    let is_attack = verb == Predicate::Attack;
    let mut tail = Tail::read(
        input,
        Takes { object: true, at: "at|in|on", from: true, with: true, ..NOTHING },
    );
    // `Via` names the hex that it attacks from, or the road that it comes by.
    let by = opt(preceded((opt(said("straight")), said("via|by way of|along|up|down|by")), name))
        .parse_next(input)?;
    let (road, stop) = if by.as_ref().is_some_and(is_road) { (by, None) } else { (None, by) };
    let (target, at, from) = (tail.object.take(), tail.at.take(), tail.from.take().or(stop));
    tail.with.extend(Tail::read(input, Takes { with: tail.with.is_empty(), ..NOTHING }).with);
    let march = |to, via| Act::Go(Journey { via, to, ..Journey::default() });
    let approach = road.map(|road| march(from.clone().or(target.clone()), vec![road]));
    if is_attack {
        let with = std::mem::take(&mut tail.with);
        return Ok(Said::of(
            approach.into_iter().chain([Act::Attack { target, at, from, with }]),
            tail,
        ));
    }
    let position = approach.or(from.map(|from| march(Some(from), Vec::new())));
    Ok(Said::of(position.into_iter().chain([Act::Bombard { target, at }]), tail))
}

fn company(input: &mut Input, verb: Predicate) -> Parsed<Said> {
    let is_pin = verb == Predicate::Pin;
    let faces = is_pin && skip(input, "against|at|before|toward|in front of");
    if !faces && !begins(input, "on the") {
        skip(input, "close/closely? behind/after|closely");
    }
    let way = matches!(verb, Predicate::Follow | Predicate::Pursue);
    // `His flank` is that of the units in the order before.
    if let [his, ..] = *input
        && !way
        && !is_pin
        && skip(input, "his/their left/right/flank/flanks/rear flank?")
    {
        let him = Name::new(&[Word { text: "him".into(), ..his.clone() }]);
        return Ok(Said::of(
            [if verb == Predicate::Support { Act::Support(Some(him)) } else { Act::Cover(him) }],
            Tail::read(input, NOTHING),
        ));
    }
    let takes = Takes {
        object: true,
        way,
        at: if way { "" } else { "at" },
        with: true,
        stays: !way,
        until: true,
        ..NOTHING
    };
    let mut tail = Tail::read(input, takes);
    let who = tail.object.take().or(tail.behind.take());
    if !way && who.as_ref().is_some_and(|who| who.words.iter().any(|word| word.text != word.stem)) {
        skip(
            input,
            "left/right flank?|flank|flanks|rear|retreat|withdrawal|advance|attack|move|march",
        );
    }
    let verb = if way && skip(input, ",? in close? support") { Predicate::Support } else { verb };
    skip(input, "there|in place|from there|from where he/it/they is/are");
    let who = who.filter(|who| !(who.words.len() == 2 && who.has("attack assault")));
    if way && (!tail.to.is_empty() || who.as_ref().is_some_and(is_road)) {
        // He is told where to go, so that is his order.
        tail.via.splice(..0, who.filter(is_road));
        return Ok(Said::of([Act::Go(tail.journey(Gait::March, Posture::March))], tail));
    } else if tail.manner.forced || !tail.via.iter().all(is_road) {
        return fail(input);
    }
    let first = tail.at.take().map(|at| Act::Go(Journey { to: Some(at), ..Journey::default() }));
    let act = match (verb, who) {
        (Predicate::Pursue, None) => Act::Do(Verb::Advance, None),
        (Predicate::Follow | Predicate::Pursue, who) => Act::Follow(who),
        (Predicate::Support, who) => Act::Support(who),
        (Predicate::Screen, who) => Act::Screen(who),
        (Predicate::Cover, Some(what)) => Act::Cover(what),
        (Predicate::Pin, who) => Act::Pin(who),
        _ => return fail(input),
    };
    Ok(Said::of(first.into_iter().chain([act]), tail))
}

/// `the bridge`, `White Oak Bridge`, `the bridge at Glendale` or `the road from 1207 to 1208`.
fn crossing(input: &mut Input) -> Parsed<Crossing> {
    let is_noun = |word: &Word| word.is_one_of(CROSSINGS);
    let (mut what, noun) = (name, opt(any.verify(is_noun))).parse_next(input)?;
    let Some(noun) = noun.or_else(|| what.words.iter().rfind(|word| is_noun(word)).cloned()) else {
        return fail(input);
    };
    let is_named = what.words.iter().any(|word| word.bound || !(is_noun(word) || is_filler(word)));
    let at = opt(preceded(said("at|near|from|between"), name)).parse_next(input)?;
    let is_pair = at.is_some() && !is_named;
    let is_order = |input: &mut Input| {
        modals(input);
        if is_verb(input) { Ok(()) } else { fail(input) }
    };
    let and = terminated(said("and"), peek(terminated(name, not(is_order)))).verify(|()| is_pair);
    let to = opt(preceded(alt((said("to|toward"), and)), name)).parse_next(input)?;
    if is_named && at.is_some() && !is_road(&what) {
        return fail(input);
    }
    let is_behind = skip(input, "behind/after him/them/it");
    skip(input, "where he/it/they is/are");
    let is_bridge = noun.text.starts_with("bridge");
    what.words.retain(|word| word.bound || word.name > 0 || !is_noun(word));
    Ok(Crossing { is_bridge, blocks: false, is_behind, at: at.or(is_named.then_some(what)), to })
}
