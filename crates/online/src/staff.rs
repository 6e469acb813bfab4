//! Who is waited for, for how long, and what his staff does when he is not.

use serde::{Deserialize, Serialize};
use skedaddle_ai::{Commander, Gambit, Skill, Veteran, own_seed};
use skedaddle_files::Command;
use skedaddle_referee::{Referee, Request, Seat};
use skedaddle_rules::{Clock, Order, Side};

use crate::{Denial, Match, Moment, Move};

/// How long play waits, in milliseconds, for one who is asked only because he seems to be there.
const PATIENCE: i64 = 90_000;

/// One half, of the map or of a battle.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Half {
    battle: Option<usize>,
    clock: Clock,
}

/// For how long a staff commands.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Term {
    Battle(usize),
    Campaign,
}

impl Match {
    pub(crate) fn half(&self) -> Option<Half> {
        let battle = self.play.battle.as_ref().map(|_| self.play.fought.len());
        Some(Half { battle, clock: self.play.clock()? })
    }

    /// Who must speak, and in which half.
    pub(crate) fn awaited(&self) -> Option<(Side, Half)> {
        self.play.to_act().zip(self.half())
    }

    /// The one that would begin now.
    pub(crate) fn term(&self) -> Term {
        self.half().and_then(|half| half.battle).map_or(Term::Campaign, Term::Battle)
    }

    pub(crate) fn is_left(&self, side: Side) -> bool {
        self.state.left[side as usize]
            .is_some_and(|term| [Term::Campaign, self.term()].contains(&term))
    }

    /// Has the staff act for whoever is waited for, if that is [due](Self::due).
    pub fn lapse(&mut self, moment: Moment) -> Result<Option<Move>, Denial> {
        let is_due = self.state.due.is_some_and(|due| due <= moment.now);
        let Some((side, half)) = self.awaited().filter(|_| is_due) else { return Ok(None) };
        let heard = self.messages.len();
        if half.clock.side != side {
            self.state.is_idle[side as usize] = true;
        } else if !self.is_left(side) {
            self.state.finishing = Some(half);
            self.announce(format!("The deadline has passed, so the {side} staff plays the half."));
        }
        self.settle(None, Some(side), moment)?;
        self.set_due(None, None, moment);
        self.close(None, heard, true).map(Some)
    }

    /// Has the staffs do all that nobody is to be asked about. `speaker` has just spoken, and the
    /// time of `late` has run out. They play at most one half, so that no move takes long.
    pub(crate) fn settle(
        &mut self,
        speaker: Option<Side>,
        late: Option<Side>,
        moment: Moment,
    ) -> Result<(), Denial> {
        let (mut veteran, mut has_played) = (None, false);
        loop {
            self.play.go_on(self.state.terms.battles)?;
            let Some((side, half)) = self.awaited() else { break };
            let (own, is_left) = (side as usize, self.is_left(side));
            if self.state.finishing.take_if(|finished| *finished != half).is_some() {
                (veteran, has_played) = (None, true);
            }
            if half.clock.side != side {
                let is_there = moment.is_there[own] && !self.state.is_idle[own];
                let is_asked = speaker == Some(side) || is_there || self.state.asks[own];
                if is_asked && !is_left && late != Some(side) {
                    break;
                }
                self.decide(side)?;
            } else if self.state.finishing.is_some() || (is_left && !has_played) {
                self.state.finishing = Some(half);
                self.command(side, &mut veteran)?;
            } else {
                break;
            }
        }
        Ok(())
    }

    /// Starts the clock afresh if somebody else is waited for, or for something else.
    pub(crate) fn set_due(
        &mut self,
        before: Option<(Side, Half)>,
        speaker: Option<Side>,
        Moment { now, .. }: Moment,
    ) {
        let Some((side, half)) = self.awaited() else { return self.state.due = None };
        let deadline = self.state.terms.deadline.map(|seconds| now + i64::from(seconds) * 1000);
        let is_same = before == Some((side, half));
        self.state.due = if self.is_left(side) {
            Some(now)
        } else if half.clock.side == side {
            self.state.due.filter(|_| is_same).or(deadline)
        } else if is_same && speaker != Some(side) {
            self.state.due
        } else if self.state.asks[side as usize] {
            deadline
        } else {
            Some(deadline.unwrap_or(i64::MAX).min(now + PATIENCE))
        };
    }

    /// A player takes his side back from his staff, perhaps just before it would have played.
    pub(crate) fn take_back(&mut self, side: Side, moment: Moment) {
        let was_left = self.is_left(side);
        self.state.left[side as usize] = None;
        if was_left && self.play.to_act() == Some(side) {
            self.set_due(None, None, moment);
        }
    }

    /// Any open decision is made first, since the rules take no other order until it is.
    pub(crate) fn resign(&mut self, side: Side) -> Result<(), Denial> {
        let is_open = |battle: &Referee| battle.game().position().decision().is_some();
        if let Some(battle) = self.play.battle.as_mut().filter(|battle| is_open(battle)) {
            // Standing orders that the decision held up must not fight on.
            for side in Side::BOTH {
                _ = battle.submit(Seat::Umpire, Command::Cancel { side, units: Vec::new() }.into());
            }
        }
        while let Some(decider) =
            self.play.battle.as_ref().filter(|own| is_open(own)).and_then(Referee::to_act)
        {
            self.decide(decider)?;
        }
        if self.play.to_act().is_none() {
            return Ok(());
        }
        self.play.rule(&format!("resign {side}")).map(drop).map_err(Denial::fault)
    }

    /// What the campaign tells a side's staff in its battle.
    fn gambit(&self, side: Side) -> Gambit {
        let arisen = self.play.map.as_ref().and_then(|map| map.referee.battle());
        arisen.map(|battle| battle.gambit(side)).unwrap_or_default()
    }

    fn decide(&mut self, side: Side) -> Result<(), Denial> {
        let mut veteran = Veteran::default().with(self.gambit(side));
        self.play.battle.as_mut().map_or(Ok(()), |battle| give(battle, side, &mut veteran))
    }

    /// The staff's next order in a side's half, or on the map all of them. It carries out his
    /// standing orders first, and plans round them.
    fn command(&mut self, side: Side, veteran: &mut Option<Veteran>) -> Result<(), Denial> {
        let gambit = if veteran.is_none() { self.gambit(side) } else { Gambit::default() };
        match (&mut self.play.battle, veteran) {
            (Some(battle), _) if battle.game().position().decision().is_some() => self.decide(side),
            (Some(battle), Some(veteran)) => give(battle, side, veteran),
            (Some(battle), veteran) => {
                let own = battle.standing().of_side(side, battle.record().scenario());
                *veteran = Some(Veteran::respecting(&own.orders).with(gambit));
                battle.submit(Seat::Side(side), Request::CarryOn).map_err(Denial::fault)
            }
            (None, _) => {
                let Some(map) = self.play.map.as_mut().map(|map| &mut map.referee) else {
                    return Ok(());
                };
                let seed = own_seed(map.record().seed(), side);
                let mut staff = skedaddle_campaign::dots::Commander::new(Skill::Veteran, seed);
                let orders = staff.half_without(&map.view(side), &map.record().ordered(side));
                map.follow(&orders, &mut ());
                Ok(())
            }
        }
    }
}

fn give(battle: &mut Referee, side: Side, veteran: &mut Veteran) -> Result<(), Denial> {
    let view = battle.game().view();
    let order: Order = Some(veteran.order(view))
        .filter(|order| view.check(order).is_ok())
        .unwrap_or_else(|| view.default_order());
    battle.submit(Seat::Side(side), order.into()).map_err(Denial::fault)
}
