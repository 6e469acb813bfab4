//! The rules of a campaign on dots, by the sections of `docs/dots.md`.

use skedaddle_files::dots::TheatreFile;
use skedaddle_rules::dots::{Departure, Event, Fate, Game, Order, Outcome, Position, Refusal};
use skedaddle_rules::{Men, Mode, Side, Status, UnitId};

struct Trial(Game);

impl Trial {
    fn new(settings: &[&str]) -> Self {
        let settings: Vec<String> = settings.iter().map(|&own| own.into()).collect();
        let file = TheatreFile::open("tests/samples/dots-1.toml", &settings).unwrap();
        Self(Game::new(Position::opening(file.theatre), 1))
    }

    fn now(&self) -> &Position {
        self.0.position()
    }

    fn id(&self, unit: &str) -> UnitId {
        self.now().roll().unit_with_id(unit).unwrap()
    }

    fn unit(&self, unit: &str) -> &skedaddle_rules::dots::Force {
        &self.now()[self.id(unit)]
    }

    fn at(&self, unit: &str) -> &str {
        &self.now().country()[self.unit(unit).dot()].name
    }

    fn attempt(&mut self, lines: &str) -> Result<(), Refusal> {
        let theatre = self.now().theatre().clone();
        let mut orders = lines.split(';').flat_map(|line| Order::read(line, &theatre).unwrap());
        orders.try_for_each(|order| self.0.apply(&order))
    }

    #[track_caller]
    fn give(&mut self, lines: &str) -> &mut Self {
        self.attempt(lines).unwrap();
        self
    }

    /// Ends the open battle with no losses, and a side beaten.
    fn beat(&mut self, side: Side) {
        let units = self.now().meeting().unwrap().units;
        let fates = units.into_iter().map(|id| Fate::untouched(self.now(), id)).collect();
        self.0.apply(&Order::Result(Outcome { fates, beaten: Some(side) }.into())).unwrap();
    }
}

#[test]
fn a_march_goes_on_by_day_and_at_night_only_on_a_fresh_order() {
    let mut trial = Trial::new(&[]);
    assert_eq!(trial.give("march able,baker Gap").at("able"), "Mill");
    assert_eq!(trial.give("end; end; end; end").at("able"), "Ford");
    trial.give("march baker Gap");
    assert_eq!((trial.at("able"), trial.at("baker")), ("Ford", "Gap"));
    assert_eq!((trial.unit("baker").condition.fatigue, trial.unit("baker").men()), (2, Men(1584)));
    assert_eq!(trial.give("end").unit("baker").station.status, Status::Exited);
}

#[test]
fn a_forced_march_goes_farther_but_no_train_makes_one_or_tires() {
    let mut trial = Trial::new(&[]);
    assert_eq!(trial.give("march able Ford forced").at("able"), "Ford");
    assert_eq!(trial.attempt("march wagons Ford forced"), Err(Refusal::TrainCannotForce));
    trial.give("end; end; end; end; march wagons Mill");
    assert_eq!((trial.at("wagons"), trial.unit("wagons").condition.fatigue), ("Mill", 0));
}

#[test]
fn those_who_march_together_keep_to_the_pace_of_the_slowest() {
    let mut trial = Trial::new(&[
        "campaign.train=4",
        "units.van.arrives=9",
        "units.main.arrives=9",
        "units.riders.arrives=9",
    ]);
    trial.give("march wagons,able,horse Gap together");
    for _ in 0..5 {
        assert_eq!([trial.at("able"), trial.at("horse")], [trial.at("wagons"); 2]);
        trial.give("end; end");
    }
    assert_eq!(trial.at("wagons"), "Ford");
}

#[test]
fn those_with_a_march_in_hand_set_out_before_they_are_crowded_off_the_road() {
    let mut trial =
        Trial::new(&["campaign.brigades=1", "units.able.dot=Church", "units.horse.dot=Church"]);
    trial.give("march able Gap; end; end; march horse Mill");
    assert_eq!((trial.at("able"), trial.unit("able").station.deployed), ("Ford", false));
}

#[test]
fn a_road_passes_only_so_many_brigades() {
    let mut trial = Trial::new(&["campaign.road=3"]);
    trial.give("march wagons,able,baker Mill");
    assert_eq!(["wagons", "able", "baker"].map(|unit| trial.at(unit)), ["Mill", "Mill", "Camp"]);
}

#[test]
fn those_already_at_a_dot_deploy_in_the_same_turn_as_a_fifth_brigade_comes() {
    for (limit, deploys) in [("campaign.brigades=4", true), ("campaign.brigades=5", false)] {
        let mut trial = Trial::new(&[limit, "units.able.dot=Mill", "units.able.brigades=3"]);
        assert!(!trial.give("march baker Mill").unit("able").station.deployed);
        trial.give("march wagons Mill");
        let deployed = ["able", "baker", "wagons"].map(|unit| trial.unit(unit).station.deployed);
        assert_eq!(deployed, [deploys, deploys, false]);
    }
}

#[test]
fn a_beaten_force_leaves_by_a_road_and_its_pinned_rearguard_gives_up_its_guns() {
    let mut trial = Trial::new(&[]);
    trial.give("rearguard able; end; march van,riders Camp; end").beat(Side::Union);
    assert_eq!(["able", "baker", "wagons"].map(|unit| trial.at(unit)), ["Mill"; 3]);

    for (order, status) in [("skedaddle", Status::Skedaddled), ("surrender", Status::Surrendered)] {
        let mut trial = Trial::new(&[]);
        trial.give(&format!("march horse Mill; rearguard able; {order} able; end"));
        trial.give("march van,riders Camp; end").beat(Side::Union);
        assert_eq!((trial.unit("able").station.status, trial.at("baker")), (status, "Mill"));
        assert_eq!(trial.unit("able").men() == Men::NONE, status == Status::Surrendered);
        let taken = trial.unit("van").strength.guns;
        trial.give("end; march van Rear; end; end; end; end; end");
        assert_eq!((taken, trial.unit("van").strength.guns, trial.at("van")), (4, 4, "Rear"));
    }
}

#[test]
fn a_force_whose_roads_are_all_blocked_gives_up_whole() {
    let mut trial = Trial::new(&["units.main.dot=Mill"]);
    trial.give("end; march van Camp; end").beat(Side::Union);
    assert_eq!(trial.now().on_map(Side::Union).count(), 0);
    assert_eq!(trial.unit("wagons").station.status, Status::Surrendered);
}

#[test]
fn a_result_cannot_make_men_or_use_a_closed_road() {
    let mut trial = Trial::new(&[]);
    trial.give("end; march van Camp; end");
    assert_eq!(trial.attempt("end"), Err(Refusal::BattleOpen));
    let rear = trial.now().country().named("Rear").unwrap();
    let changes: [fn(&mut Fate, _); 3] = [
        |fate, _| fate.fallen = Men(9999),
        |fate, _| fate.guns = 5,
        |fate, rear| fate.departure = Departure::By(rear),
    ];
    for change in changes {
        let units = trial.now().meeting().unwrap().units;
        let mut fates: Vec<_> = units.iter().map(|&id| Fate::untouched(trial.now(), id)).collect();
        change(&mut fates[1], rear);
        assert!(trial.0.apply(&Order::Result(Outcome { fates, beaten: None }.into())).is_err());
    }
}

#[test]
fn a_screen_falls_back_with_no_battle() {
    let mut trial = Trial::new(&[]);
    trial.give("march wagons,able,baker Mill; end; march van Camp; end");
    assert_eq!((trial.at("horse"), trial.now().meeting()), ("Mill", None));
}

#[test]
fn a_burned_bridge_stops_a_march_until_it_is_mended() {
    let mut trial =
        Trial::new(&["campaign.burning=1", "units.able.dot=Ford", "units.van.dot=Mill"]);
    trial.give("obstruct able Mill; march able Gap; end; march van Ford; end; end; end");
    assert_eq!(trial.at("van"), "Mill");
    assert_eq!(trial.give("end; end; end; end").at("van"), "Ford");
}

#[test]
fn the_hungry_lose_men_at_dawn_unless_they_reach_a_depot() {
    let mut trial = Trial::new(&["rations=0"]);
    trial.give("march able Mill; end; end; end; end; end; end");
    assert_eq!(["able", "baker"].map(|unit| trial.unit(unit).men()), [Men(2010), Men(1520)]);
}

#[test]
fn only_the_union_sails_and_it_refits_if_it_leaves_its_equipment() {
    let mut trial = Trial::new(&["units.able.dot=Wharf", "units.baker.dot=Wharf"]);
    trial.give("embark able without-equipment; end; end");
    let [able, baker] =
        ["able", "baker"].map(|unit| trial.unit(unit).shipping.passage.voyage.unwrap());
    assert!(able.refit_turns > 0 && trial.unit("able").strength.guns == 0);
    assert_eq!((baker.mode, baker.refit_turns), (Mode::WithEquipment, 0));

    let mut trial = Trial::new(&["withdrawing=confederate", "units.van.dot=Wharf"]);
    assert_eq!(trial.attempt("embark van with-equipment"), Err(Refusal::NoShips));
    assert!(trial.give("end; end").unit("van").on_map());
}

#[test]
fn under_fog_a_march_out_of_sight_is_not_told_and_leaves_a_marker() {
    let mut trial = Trial::new(&["fog=true", "units.riders.arrives=9"]);
    trial.give("march able Mill");
    let told = trial.0.events().iter().filter_map(|seen| seen.as_seen(Some(Side::Confederate)));
    assert!(!{ told }.any(|event| matches!(event, Event::Marched { .. })));
    let known = trial.now().seen_by(Side::Confederate);
    let able = &known[trial.id("able")];
    assert_eq!((able.station.status, &*known.country()[able.dot()].name), (Status::Hidden, "Camp"));
}
