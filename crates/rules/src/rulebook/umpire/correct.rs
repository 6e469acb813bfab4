//! The umpire sets right a unit's men, guns or state, or its corps' port.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::engine::prelude::*;
use crate::rulebook::combat::Blow;
use crate::rulebook::guns::served;
use crate::spelling::fold;
use crate::{Arm, Condition, Men, Passage, Post, Side, State, Strength};

/// What a unit is to have from now on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs)]
#[non_exhaustive]
pub enum Correction {
    Men(Men),
    Guns(u32),
    State(State),
    /// Its whole corps' home port, by its place in the scenario's list.
    Port(u8),
}

impl Correction {
    /// Reads the words that follow the unit in `correct UNIT men 2500`.
    pub fn read(what: &str, value: &str, scenario: &Scenario) -> Result<Self, String> {
        let line = Line::new(value, &order::Correct::FORM, scenario);
        let states: Vec<_> = State::VARIANTS.iter().map(|state| (state.as_ref(), *state)).collect();
        match fold(what).as_str() {
            "men" => line.number(value).map(|men| Self::Men(Men(men))),
            "guns" => line.number(value).map(Self::Guns),
            "state" => line.keyword(value, &states).map(Self::State),
            "port" => scenario.home_port(value).map(Self::Port),
            _ => Err(line.misshapen()),
        }
    }
}

impl OrderRule for order::Correct {
    const FORM: Form = Form::new(
        "correct",
        "UNIT men N|guns N|state good|state disordered|state routed|port NAME",
        "Correct",
    )
    .given_by(Giver::Umpire)
    .anywhere();
    type Step = Self;

    fn read(line: &Line) -> Result<Self, String> {
        let words: Vec<&str> = line.text.split_whitespace().collect();
        let [who, what, ref value @ ..] = words[..] else { return Err(line.misshapen()) };
        Ok(Self {
            unit: line.unit(who)?,
            to: Correction::read(what, &value.join(" "), line.scenario)?,
        })
    }

    fn write(&self, scenario: &Scenario) -> Vec<String> {
        vec![match self.to {
            Correction::Men(men) => format!("men {}", men.0),
            Correction::Guns(guns) => format!("guns {guns}"),
            Correction::State(state) => format!("state {state}"),
            Correction::Port(port) => {
                let port = scenario.home_ports.get(usize::from(port));
                format!("port {}", port.map_or("", |port| &port.name))
            }
        }]
    }

    fn options(_: &Position, _: UnitId) -> Vec<Self> {
        Vec::new()
    }

    fn check(self, position: &Position) -> Result<Self, Refusal> {
        let scenario = position.scenario();
        let (formation, row) = (&scenario[self.unit], &position[self.unit]);
        let is_port = matches!(self.to, Correction::Port(_));
        require(is_port || row.on_map(), Refusal::NotOnMap(row.place.status))?;
        match self.to {
            Correction::Men(men) => {
                require(men <= formation.men, Refusal::TooManyMen(formation.men))
            }
            Correction::Guns(guns) => {
                let mans = guns == 0 || matches!(formation.arm, Arm::Infantry | Arm::Artillery);
                require(mans, Refusal::CannotManGuns)?;
                require(guns == 0 || row.state() != State::Routed, Refusal::Routed)?;
                let others = position.snapshot().all_guns() - u64::from(row.strength.guns);
                let spare = u64::from(scenario.most_guns()).saturating_sub(others) as u32;
                let most = served(position.rules(), row.men(), row.state()).min(spare);
                require(guns <= most, Refusal::TooManyGuns(most))
            }
            Correction::State(_) => Ok(()),
            Correction::Port(port) => {
                require(formation.side == Side::Union, Refusal::OnlyUnionEmbarks)?;
                require(scenario.has_home_port(port), Refusal::NoSuchPort)
            }
        }?;
        Ok(self)
    }
}

pub(super) fn correct(
    order: Current<order::Correct>,
    position: Res<Position>,
    mut units: Units<(&mut Strength, &mut Condition, &mut Post, &mut Passage)>,
    mut blows: MessageWriter<Blow>,
    mut journal: ResMut<Journal>,
) {
    let order::Correct { unit, to } = *order;
    journal.note(|| Event::Corrected { unit, to });
    let (mut strength, mut condition, mut post, _) = units.get(unit);
    match to {
        Correction::Men(men) => {
            // Men come back from the killed and wounded first, and go to them.
            let missing = strength.men + strength.fallen + strength.captured - men;
            strength.captured = strength.captured.min(missing);
            strength.fallen = missing - strength.captured;
            strength.men = men;
            blows.write_batch((men == Men::NONE).then_some(Blow::Destroy(unit)));
        }
        Correction::Guns(guns) => strength.guns = guns,
        Correction::State(state) => {
            condition.state = state;
            post.0 &= state != State::Routed;
        }
        Correction::Port(port) => {
            let goes = |&id: &UnitId| position[id].in_play() || position[id].passage.port.is_some();
            for id in position.scenario().corps_mates(unit).filter(goes) {
                units.get(id).3.port = Some(port);
            }
        }
    }
}

impl Dispatch for event::Corrected {
    fn sentence(&self, scenario: &Scenario) -> String {
        let who = &scenario[self.unit].name;
        match self.to {
            Correction::Men(men) => format!("{who} has {} now.", men.counted()),
            Correction::Guns(1) => format!("{who} has 1 gun now."),
            Correction::Guns(guns) => format!("{who} has {guns} guns now."),
            Correction::State(State::Good) => format!("{who} is in good order now."),
            Correction::State(state) => format!("{who} is {state} now."),
            Correction::Port(port) => event::Booked { unit: self.unit, port }.sentence(scenario),
        }
    }

    fn fits(&self, scenario: &Scenario) -> bool {
        !matches!(self.to, Correction::Port(port) if !scenario.has_home_port(port))
    }
}
