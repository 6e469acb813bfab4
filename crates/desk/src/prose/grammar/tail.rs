//! All that may follow a verb, in whatever order it comes: where to, which way, how and with whom.

use skedaddle_rules::{Mode, Posture, Road};
use winnow::Parser;
use winnow::combinator::{alt, fail, not, opt, peek, preceded, repeat, terminated};

use super::condition::{clause, until};
use super::phrase::{
    Input, Parsed, begins, hex, is_verb, modals, object, place, said, skip, subjects,
};
use crate::prose::syntax::{Condition, Gait, Journey, Manner, Name};
use crate::prose::vocabulary::{
    AS_REARGUARD, BRIEFLY, BY_ROAD, COMPASS, EQUIPMENT, FORCED, HOLDING, IDLE, LEADS, NO_ATTACK,
    PARTICLES, TO, TOWARD, VIA, WITH, WITHOUT,
};

/// Which parts a verb can take.
#[derive(Clone, Copy, Default)]
#[expect(clippy::struct_excessive_bools, reason = "each is a separate part")]
pub struct Takes {
    /// A name straight after it.
    pub object: bool,
    /// A goal, a way and a pace.
    pub way: bool,
    /// A place after one of these.
    pub at: &'static str,
    pub from: bool,
    pub with: bool,
    pub stays: bool,
    pub until: bool,
    pub mode: bool,
}

#[derive(Default)]
#[expect(clippy::struct_excessive_bools, reason = "each is a separate part")]
pub struct Tail {
    pub object: Option<Name>,
    /// Each place after `to`, of which the last is the goal.
    pub to: Vec<Name>,
    pub toward: bool,
    pub via: Vec<Name>,
    /// Whether the last of those came after `over` or `across`.
    pub crosses: bool,
    pub from: Option<Name>,
    pub at: Option<Name>,
    pub with: Vec<Name>,
    pub behind: Option<Name>,
    pub manner: Manner,
    pub posture: Option<Posture>,
    pub mode: Option<Mode>,
    pub until: Option<Condition>,
    pub posts: bool,
    pub briefly: bool,
    pub is_back: bool,
    pub is_forward: bool,
}

/// Whether a name is a road's, such as `the National Road` or `the pike`.
pub fn is_road(name: &Name) -> bool {
    name.words.len() > 1 && name.words.last().is_some_and(|last| Road::is_word(&last.text))
}

/// A name that does not begin the next order.
fn stop(input: &mut Input) -> Parsed<Name> {
    let is_order = |input: &mut Input| {
        let has_more = skip(input, ":|>") || begins(input, LEADS) || begins(input, NO_ATTACK);
        modals(input);
        if has_more || is_verb(input) || begins(input, "to|toward|via|and") {
            Ok(())
        } else {
            fail(input)
        }
    };
    let arrow = peek((hex, said(">|and")));
    alt((preceded(arrow, place), terminated(place, not(is_order)))).parse_next(input)
}

impl Tail {
    pub fn read(input: &mut Input, takes: Takes) -> Self {
        let mut tail = Self::default();
        loop {
            let start = *input;
            let is_apart = skip(input, ",");
            if tail.part(input, takes, is_apart).is_err() {
                *input = start;
                return tail;
            }
        }
    }

    /// Whether it says where to go, or which way.
    pub fn has_way(&self) -> bool {
        !self.to.is_empty() || !self.via.is_empty()
    }

    /// Some parts cannot stand apart, after a comma, where they could begin the next order.
    fn part(&mut self, input: &mut Input, takes: Takes, is_apart: bool) -> Parsed<()> {
        let (may_end, may_ship) =
            (takes.until && self.until.is_none(), takes.mode && self.mode.is_none());
        if takes.stays && skip(input, BRIEFLY) {
            self.briefly = true;
        } else if takes.with
            && skip(
                input,
                "with both/all his/its/their/three/two? divisions/brigades/men|with everything/all he has",
            )
        {
        } else if !is_apart
            && !begins(input, "first light")
            && input.first().is_some_and(|word| word.typed == "first")
        {
            *input = &input[1..];
        } else if (takes.way && skip(input, "as a/the/my/our? reserve|in/into reserve"))
            || (!begins(input, "right behind") && skip(input, IDLE))
            || (takes.stays && skip(input, HOLDING))
            || skip(input, "this turn")
        {
        } else if clause.parse_peek(input).is_ok() || begins(input, NO_ATTACK) {
            return fail(input);
        } else if (takes.stays || takes.way) && skip(input, AS_REARGUARD) {
            self.posts = true;
        } else if let Some(end) = opt(until.verify(|_| may_end)).parse_next(input)? {
            self.until = Some(end);
        } else if let Some(mode) = opt(mode.verify(|_| may_ship)).parse_next(input)? {
            self.mode = Some(mode);
        } else if !(takes.way && self.way(input, is_apart)?) {
            return self.names(input, takes, is_apart);
        }
        Ok(())
    }

    fn names(&mut self, input: &mut Input, takes: Takes, is_apart: bool) -> Parsed<()> {
        let with = terminated(
            subjects,
            not(|input: &mut Input| {
                // In `with Ramseur as rearguard` he has an order of his own.
                if is_verb(input) || begins(input, LEADS) { Ok(()) } else { fail(input) }
            }),
        );
        if takes.from && self.from.is_none() && skip(input, "from") {
            self.from = Some(place(input)?);
        } else if takes.with && self.with.is_empty() && skip(input, WITH) {
            self.with = { with }.parse_next(input)?;
            skip(input, "along|with him/them");
        } else if !takes.at.is_empty() && self.at.is_none() && skip(input, takes.at) {
            self.at = Some(place(input)?);
        } else if takes.object && self.object.is_none() && self.to.is_empty() && !is_apart {
            self.object = Some(place(input)?);
        } else {
            return fail(input);
        }
        Ok(())
    }

    /// Takes a part of a journey, and says whether there was one.
    fn way(&mut self, input: &mut Input, is_apart: bool) -> Parsed<bool> {
        let start = *input;
        let mut take = |phrases, mut parser: Box<dyn FnMut(&mut Input) -> Parsed<Name>>| {
            *input = start;
            skip(input, phrases).then(|| parser(input).ok()).flatten()
        };
        let road = || Box::new(|input: &mut Input| place.verify(is_road).parse_next(input));
        let is_named =
            |name: &Name| name.words.iter().any(|word| !word.is_one_of("the main road roads"));
        if let Some(road) =
            take("up|down|on|along|by|via|using|over|following|keeping/sticking to", road())
                .filter(is_named)
        {
            self.via.push(road);
        } else if let Some(crossing) = take("over/across/crossing at/by?", Box::new(object)) {
            self.via.push(crossing);
            self.crosses = true;
        } else if let Some(friend) = take(
            "right/close/just? behind|after|following|next to|beside|alongside",
            Box::new(object),
        )
        .filter(|_| self.behind.is_none())
        {
            self.behind = Some(friend);
        } else {
            *input = start;
            return Ok(self.pace(input)
                || self.stops(input, is_apart)?
                || self.particle(input, is_apart));
        }
        Ok(true)
    }

    fn pace(&mut self, input: &mut Input) -> bool {
        let start = *input;
        if skip(input, FORCED) {
            self.manner.forced = true;
        } else if skip(input, BY_ROAD) {
            self.manner.by_road = true;
        } else if skip(
            input,
            "slowly|fighting all the way|contesting the? ground|delaying the? enemy?",
        ) {
            self.posture = Some(Posture::Delay);
        } else if skip(
            input,
            "to/into/until contact|until he/it/they/you meet/meets/find/finds/hit/hits the? enemy/resistance|until he/it/they make/makes contact",
        ) {
            self.posture = Some(Posture::Contact);
        } else if skip(input, "cautiously|carefully") {
            self.posture = Some(Posture::Scout);
        } else if skip(input, COMPASS)
            && !begins(input, "of")
            && input.first().is_none_or(|next| next.is_mark() || super::is_reserved(input))
        {
            let words = &start[..start.len() - input.len()];
            self.manner.bearings.push(words.iter().map(|word| word.text.as_str()).collect());
        } else {
            *input = start;
            return false;
        }
        true
    }

    fn stops(&mut self, input: &mut Input, is_apart: bool) -> Parsed<bool> {
        let has_goal = !self.to.is_empty() || self.object.is_some();
        // After a goal, `to watch the ford` says why, and `on Hood's left` how.
        let is_goal = |name: &Name| {
            !has_goal
                || (!is_apart
                    && name.words.iter().any(|word| {
                        word.name > 0
                            || word.hex().is_some()
                            || word.is_capital()
                            || word.text == "the"
                    }))
        };
        if has_goal
            && input.len() > 2
            && input[0].text == "on"
            && input[1..].iter().take(4).any(|word| word.is_one_of("left right"))
        {
            return Ok(false);
        }
        let onward = || preceded(said("and? then/thence? on? to|and? then on? toward|>"), place);
        let next = alt((onward(), preceded(said("and? then"), stop), hex));
        if let Some(next) = opt(next.verify(|_| has_goal)).parse_next(input)? {
            self.to.push(next);
        } else if let Some(goal) =
            opt(preceded(said(TOWARD), place).verify(|_| !is_apart || !has_goal))
                .parse_next(input)?
        {
            self.to.push(goal);
            self.toward = true;
        } else if let Some(goal) =
            opt(preceded(said(TO), place).verify(is_goal)).parse_next(input)?
        {
            self.to.push(goal);
        } else if let Some(first) = opt(preceded(said(VIA), place)).parse_next(input)? {
            let more: Vec<Name> =
                repeat(0.., preceded(said(",|and|, and|>|,? then"), stop)).parse_next(input)?;
            // In `via Glendale and Malvern Hill to the port` the last is followed by the goal.
            let last = opt(terminated(preceded(said("and"), place), peek(said("to|toward")))
                .verify(|_| !has_goal))
            .parse_next(input)?;
            self.via.extend([first].into_iter().chain(more).chain(last));
            self.crosses = false;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    fn particle(&mut self, input: &mut Input, is_apart: bool) -> bool {
        let (is_back, is_forward) =
            (begins(input, "back"), begins(input, "forward|forwards|ahead"));
        let is_one = !is_apart && self.to.is_empty() && !is_verb(input) && skip(input, PARTICLES);
        self.is_back |= is_one && is_back;
        self.is_forward |= is_one && is_forward;
        is_one
    }

    /// Takes out what it says of a journey.
    pub fn journey(&mut self, gait: Gait, posture: Posture) -> Journey {
        let mut stops: Vec<Name> =
            self.object.take().into_iter().chain(self.to.drain(..)).collect();
        // A scout goes along a road, and not to it.
        let goal = stops.pop_if(|goal| posture == Posture::March || !is_road(goal));
        let (to, mut via) = (goal, std::mem::take(&mut self.via));
        via.append(&mut stops);
        let gait = match gait {
            Gait::March if self.is_back => Gait::FallBack,
            Gait::March if self.is_forward => Gait::Advance,
            gait => gait,
        };
        // Only one who is falling back delays by going slowly.
        let own = self
            .posture
            .filter(|&own| own != Posture::Delay || matches!(gait, Gait::FallBack | Gait::Retreat));
        Journey {
            gait,
            posture: own.unwrap_or(posture),
            from: self.from.take(),
            crosses: self.crosses && to.is_none(),
            via,
            to,
            toward: self.toward,
            manner: std::mem::take(&mut self.manner),
        }
    }
}

fn mode(input: &mut Input) -> Parsed<Mode> {
    let how =
        alt((said(WITHOUT).value(Mode::WithoutEquipment), said("with").value(Mode::WithEquipment)));
    let whose = repeat(0..=2, said("its|his|their|the|all|any|full")).map(|()| ());
    (how, whose, said(EQUIPMENT), opt(said("behind"))).map(|(mode, ..)| mode).parse_next(input)
}
