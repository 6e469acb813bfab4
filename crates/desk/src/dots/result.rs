//! The result that a club brings back from a battle.

use skedaddle_files::{Problem, Problems, Roster, escape_formula};
use skedaddle_referee::Seat;
use skedaddle_referee::dots::{Referee, staff};
use skedaddle_rules::dots::{Departure, Fate, Order, Outcome, Refusal};
use skedaddle_rules::spelling::{fold, whole_number};
use skedaddle_rules::{Arm, Formation, Men, Side, UnitId, listed};

use super::Contact;

impl Contact {
    /// What a row says became of a unit.
    fn fate(
        &self,
        id: UnitId,
        left: &Formation<String>,
        cell: impl Fn(&str) -> Option<String>,
        gives: impl Fn(&str) -> bool,
    ) -> Result<Fate, String> {
        let (position, dot) = (&self.position, self.meeting.dot);
        let (had, rules) = (position[id].men(), &position.roll().rules);
        // A count of castings says how many were taken off, and not that the odd men have gone.
        let castings = rules.castings_left(had).saturating_mul(rules.rearguard.casting.0);
        let began = if !gives("men") && left.men > Men::NONE { castings } else { had.0 };
        let lost = began.checked_sub(left.men.0).map(|lost| lost.min(had.0)).ok_or_else(|| {
            format!("it has {} here, and went into the battle with {had}", left.men.counted())
        })?;
        let own = cell("left_by").or_else(|| {
            cell("fate")
                .filter(|fate| ["skedaddled", "surrendered", "destroyed"].contains(&&*fold(fate)))
        });
        let country = position.country();
        let departure = match own.as_deref().map(fold).as_deref() {
            None | Some("stayed" | "field") => Departure::Stays,
            Some("skedaddled" | "skedaddle") => Departure::Skedaddled,
            Some("surrendered" | "surrender" | "captured" | "taken") => Departure::Surrendered,
            Some("destroyed") => Departure::Destroyed,
            Some("burned" | "burnt") => Departure::Burned,
            Some("exit" | "exited") => Departure::Exited,
            Some(_) => {
                let to = country.named(own.as_deref().unwrap_or_default());
                let to = to.map_err(|cause| format!("`left_by` is the next dot on a road, or exit, skedaddled, surrendered, destroyed or burned, and {cause}"))?;
                let mut roads = country.links(dot).iter().map(|&(next, _)| next);
                let next = roads.find(|&next| next == to || country.beyond(dot, next) == to);
                let (from, to) = (&country[dot].name, &country[to].name);
                let next =
                    next.ok_or_else(|| format!("no road leads from {from} straight to {to}"))?;
                let open = position.roads_out(position.roll()[id].side, dot);
                if !open.contains(&next) {
                    let open: Vec<&str> = open.iter().map(|&next| self.road(next)).collect();
                    let rest = if open.is_empty() {
                        "nor is any other".into()
                    } else {
                        format!("but that to {} is", listed(&open))
                    };
                    return Err(format!("the road to {to} is not open to it, {rest}"));
                }
                Departure::By(next)
            }
        };
        let gave_up = matches!(departure, Departure::Skedaddled | Departure::Surrendered);
        let prisoners = cell("prisoners").map(|text| {
            whole_number(text.trim())
                .and_then(|men| u32::try_from(men).ok())
                .ok_or(format!("`prisoners` must be a number of men, not `{text}`"))
        });
        let captured = prisoners.transpose()?.unwrap_or(if gave_up { lost } else { 0 });
        let fallen = lost.checked_sub(captured).ok_or_else(|| format!("it has {captured} prisoners, and is only {} the fewer; `men` is those who are left", Men(lost).counted()))?;
        let mut fate = Fate::untouched(position, id);
        (fate.fallen, fate.captured, fate.departure) = (Men(fallen), Men(captured), departure);
        // What the roster does not say is as it was.
        fate.guns = if gave_up {
            0
        } else if gives("guns") {
            left.guns
        } else {
            fate.guns
        };
        fate.state = if gives("state") { left.state } else { fate.state };
        fate.fatigue = fate.fatigue.saturating_add(if left.arm == Arm::Train {
            0
        } else {
            rules.fatigue.defence
        });
        Ok(fate)
    }

    fn outcome(&self, roster: &Roster) -> Result<Vec<Fate>, Problems> {
        let (roll, units) = (self.position.roll(), &self.meeting.units);
        let (mut fates, mut problems) = (vec![None; units.len()], Vec::new());
        for (listing, account) in roster.listings.iter().zip(roster.accounts()) {
            let cell = |heading: &str| roster.cell(listing, heading).map(str::to_owned);
            let same = |own: &str, typed: &str| {
                [own.to_owned(), escape_formula(own)]
                    .iter()
                    .any(|own| own.to_lowercase() == typed.trim().to_lowercase())
            };
            let is_it = |&id: &UnitId| match cell("id") {
                Some(typed) => same(&roll[id].id, &typed),
                None => {
                    roll[id].side == account.unit.side && same(&roll[id].name, &account.unit.name)
                }
            };
            let fate = match units.iter().position(is_it) {
                None => Err("it was not in this battle".into()),
                Some(place) if fates[place].is_some() => Err("it is listed twice".into()),
                Some(place) => self
                    .fate(units[place], &account.unit, cell, |key| roster.gives(listing, key))
                    .map(|fate| fates[place] = Some(fate)),
            };
            problems.extend(fate.err().map(|cause: String| {
                roster.problem_with(listing, format!("{}: {cause}", account.unit.name))
            }));
        }
        let missing: Vec<UnitId> = units
            .iter()
            .zip(&fates)
            .filter(|(_, fate)| fate.is_none())
            .map(|(&id, _)| id)
            .collect();
        if !problems.is_empty() {
            return Err(Problems(problems));
        } else if !missing.is_empty() {
            return Err(roster.fault(format!(
                "it has no row for {}; keep a lost unit's row, with 0 men",
                roll.names(&missing)
            )));
        }
        Ok(fates.into_iter().flatten().collect())
    }
}

/// The result of a battle that was fought elsewhere.
#[derive(Debug, Clone)]
pub enum Settled {
    /// On a table: the roster as the battle left it, and who was beaten if not the weaker.
    Table(Box<Roster>, Option<Side>),
    /// On hexes, from the contact's scenario: the name of its record, and that.
    Hexes(String, Box<skedaddle_files::Record>),
    /// After all it is left to the staffs.
    Staffs,
}

impl Settled {
    /// Has a referee take it for the battle that he waits for.
    pub(super) fn enter(&self, referee: &mut Referee) -> Result<(), Problems> {
        let name = match self {
            Self::Table(roster, _) => roster.name(),
            Self::Hexes(name, _) => name,
            Self::Staffs => "the result",
        };
        let refuse = |cause: &str| Problems::from(Problem::with_file(name, cause));
        let contact =
            Contact::of(referee.record()).ok_or_else(|| refuse(&Refusal::NoBattle.to_string()))?;
        let outcome = match self {
            Self::Staffs => return referee.leave_to(staff(referee.record().players()), &mut ()),
            Self::Table(roster, beaten) => {
                Outcome { fates: contact.outcome(roster)?, beaten: *beaten }
            }
            Self::Hexes(_, record) => {
                let (own, theirs) = (contact.battle.file()?.scenario, record.scenario());
                if own.formations != theirs.formations || own.map.survey() != theirs.map.survey() {
                    return Err(refuse("this is not the battle that the campaign waits for"));
                } else if !record.last().clock.over {
                    return Err(refuse(
                        "this battle is not over; play it out, or end it with `conclude`",
                    ));
                }
                contact.battle.outcome(&record.position(usize::MAX))
            }
        };
        referee.drop_battle();
        let entered = referee.submit(Seat::Umpire, &Order::Result(outcome.into()));
        entered.map_err(|refusal| refuse(&refusal.to_string()))
    }
}
