//! Fog keeps its secrets: two games that give a side the same view tell it the same in every way.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use skedaddle_ai::{Commander, Skill};
use skedaddle_chart::{Animation, Format, Layers, Style};
use skedaddle_files::{Markup, Players, Recipe, Record, ScenarioFile, SideRecord};
use skedaddle_files::{Source, generate, position_json};
use skedaddle_rules::{Event, Game, Hex, Order, Position, Side, Status, UnitId};
use skedaddle_story::{Story, reel};

/// One of two games that differ only in some enemies that `side` has not seen.
struct Twin {
    start: Record,
    record: Record,
    game: Game,
    commander: Box<dyn Commander>,
    orders: String,
}

impl Twin {
    fn new(file: &ScenarioFile, skill: Skill, seed: u64) -> Self {
        let record = Record::begin(file, seed, Players::default());
        let game = record.game();
        Self {
            start: record.clone(),
            record,
            game,
            commander: skill.commander(seed),
            orders: String::new(),
        }
    }

    fn give(&mut self, order: &Order) -> bool {
        let done = self.record.apply(&mut self.game, order, Vec::new()).is_ok();
        if done {
            self.orders += &(order.write(self.record.scenario()) + "\n");
        }
        done
    }

    /// All that a bot or a player is offered, and what he is told if he aims at each hex near him.
    fn offers(&self, side: Side) -> String {
        let truth = self.game.position();
        let marches: Vec<_> = truth.on_map(side).map(|unit| truth.marches(unit, true)).collect();
        let probes = truth.on_map(side).take(3).flat_map(|unit| {
            let near =
                truth.map().hexes().filter(move |&hex| truth.distance(hex, truth[unit].hex()) <= 3);
            near.flat_map(move |hex| {
                [
                    Order::March { unit, to: hex, forced: false },
                    Order::Bombard { unit, hex },
                    Order::Attack { units: vec![unit], hex },
                ]
            })
        });
        let refusals: Vec<_> = probes.map(|order| self.game.view().check(&order)).collect();
        format!("{} {:?} {marches:?} {refusals:?}", position_json(self.game.view()), truth.orders())
    }

    /// The umpire's report for the side, and its picture.
    fn told(&self, side: Side) -> (String, Vec<u8>, Vec<Vec<Event>>) {
        let mut record = self.start.clone();
        let desk = skedaddle_testing::adjudicate(&mut record, &self.orders, &[]);
        let seen = self.record.seen_by(side);
        let mut picture = Vec::new();
        for figures in [false, true] {
            let (all, style) = (0..seen.entries().len(), Style { figures, tracks: true });
            reel(&seen).export(all, style, Format::Svg, &mut picture, &|_| ()).unwrap();
        }
        Story::default().export(&seen, true, Format::Svg, &mut picture, &|_| ()).unwrap();
        let report = desk.report_for(&record, side).render(Markup::Text);
        (report, picture, seen.events().into_iter().map(<[Event]>::to_vec).collect())
    }
}

/// A battle under fog, and the same with some unseen enemies changed in every way and one added.
fn twins(
    seed: u64,
    side: Side,
    rng: &mut Xoshiro256PlusPlus,
) -> Option<([ScenarioFile; 2], Vec<UnitId>)> {
    let text = generate(Recipe { units: 14, ..Recipe::from_seed(seed) });
    let mut settings = vec!["fog=true".to_owned()];
    let first = ScenarioFile::read(Source::new("twin", &text), &settings).unwrap();
    let (scenario, truth) = (&first.scenario, Position::opening(first.scenario.clone()));
    let sees = truth.sight_of(side);
    let far = |hex: Hex| truth.on_map(side).all(|id| truth.distance(truth[id].hex(), hex) > 5);
    let free = scenario.map.hexes().filter(|&hex| {
        !sees(hex) && far(hex) && truth.holder(hex).is_none() && !scenario.map.links(hex).is_empty()
    });
    let mut free = free.sample(rng, 5).into_iter();

    let secret =
        scenario.army(side.enemy()).filter(|&id| truth.sighting(id).is_none()).sample(rng, 2);
    // In the first game too they are moved out of the way, or they would soon be seen.
    for &unit in &secret {
        settings.push(format!("units.{}.hex={}", scenario[unit].id, free.next()?));
    }
    let moved = ScenarioFile::read(Source::new("twin", &text), &settings).ok()?;
    for &unit in &secret {
        let changes = [
            ("hex", free.next()?.to_string()),
            ("men", "777".into()),
            ("morale", "militia".into()),
            ("name", "Secret".into()),
        ];
        settings.extend(
            changes.map(|(key, value)| format!("units.{}.{key}={value}", scenario[unit].id)),
        );
    }
    let extra = format!(
        "{text}\n[[units]]\nid = 'extra'\nside = '{}'\narm = 'infantry'\nmen = 900\nhex = '{}'\narrives = {}\n",
        side.enemy(),
        free.next()?,
        rng.random_range(1..=2)
    );
    let second = ScenarioFile::read(Source::new("twin", &extra), &settings).ok()?;
    let secret = secret.into_iter().chain([UnitId(scenario.formations.len() as u16)]).collect();
    Some(([moved, second], secret))
}

/// Judged on the truth: the secret units have never been seen, and have made no difference to others.
fn are_alike([a, b]: &[Twin; 2], side: Side, secret: &[UnitId]) -> bool {
    let (a, b) = (a.game.position(), b.game.position());
    let alike = |id: UnitId| match a.scenario()[id].side {
        _ if secret.contains(&id) => a.sighting(id).is_none(),
        own if own == side => a[id] == b[id],
        _ => a[id] == b[id] && a.sighting(id) == b.sighting(id),
    };
    a.scenario().units().all(alike)
        && secret.iter().all(|&id| b.sighting(id).is_none())
        && (a.clock(), a.to_act(), &a.snapshot().guns)
            == (b.clock(), b.to_act(), &b.snapshot().guns)
        && a.decision().is_some() == b.decision().is_some()
        && !a.clock().over
}

/// Plays both games in step for as long as they are alike, and gives the orders that were compared.
fn play_in_step(seed: u64, side: Side, skill: Skill, most: usize) -> usize {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let Some((files, secret)) = twins(seed, side, &mut rng) else { return 0 };
    let mut twins = files.each_ref().map(|file| Twin::new(file, skill, seed));
    let mut enemy = Skill::Veteran.commander(seed);
    let mut last_alike = None;
    let mut compared = 0;

    while compared < most && are_alike(&twins, side, &secret) {
        if twins[0].game.position().decision().is_none() {
            last_alike =
                Some(twins.each_ref().map(|twin| (twin.record.entries().len(), twin.orders.len())));
        }
        let order = if twins[0].game.position().to_act() == Some(side) {
            assert_eq!(twins[0].offers(side), twins[1].offers(side));
            // He is handed the truth, and must not look at it.
            let orders = twins.each_mut().map(|twin| twin.commander.order(twin.game.position()));
            assert_eq!(orders[0], orders[1], "{skill}");
            compared += 1;
            orders[0].clone()
        } else {
            // The secret units stand still in one game, and wander in the other.
            let unit = *secret.choose(&mut rng).unwrap();
            let marches = twins[1].game.view().marches(unit, false);
            let truth = twins[1].game.position();
            let lonely = |to: &Hex| {
                truth
                    .snapshot()
                    .units
                    .iter()
                    .all(|other| *other == truth[unit] || truth.distance(other.hex(), *to) > 4)
            };
            let roomy = marches.into_iter().filter(lonely);
            if let Some(to) = roomy.choose(&mut rng).filter(|_| rng.random_ratio(1, 8)) {
                twins[1].give(&Order::March { unit, to, forced: false });
                continue;
            }
            // A commander would repeat an order that was not carried out, so he is not shown them.
            let mut shown = twins[0].game.view().snapshot().clone();
            let own =
                secret.iter().filter(|unit| unit.index() < files[0].scenario.formations.len());
            own.for_each(|unit| shown.units[unit.index()].place.status = Status::Exited);
            let view = twins[0].game.view();
            enemy.order(&Position::of_view(view.scenario().clone(), shown, view.viewer()))
        };
        if !twins.iter_mut().all(|twin| twin.give(&order)) {
            break;
        }
    }

    if let Some(lengths) = last_alike {
        for (twin, (entries, letters)) in twins.iter_mut().zip(lengths) {
            twin.record.truncate(entries);
            twin.orders.truncate(letters);
        }
        let [first, second] = twins.each_ref().map(|twin| twin.told(side));
        assert_eq!((first.0, first.2), (second.0, second.2));
        assert!(first.1 == second.1, "the pictures differ");
    }
    compared
}

#[test]
fn two_games_with_the_same_view_give_the_same_text_json_picture_offers_and_orders() {
    for (skill, seeds, most) in [
        (Skill::Random, 12, 60),
        (Skill::Recruit, 16, 60),
        (Skill::Volunteer, 12, 60),
        (Skill::Veteran, 24, 100),
        (Skill::General, 8, 12),
    ] {
        let seeds = (0..seeds).map(|seed| seed + 100 * skill as u64);
        let compared: usize =
            seeds.map(|seed| play_in_step(seed, Side::BOTH[seed as usize % 2], skill, most)).sum();

        assert!(compared > most * 3 / 2, "only {compared} of {skill}'s orders were compared");
    }
}

proptest! {
    #![proptest_config(Config { cases: 48, rng_seed: RngSeed::Fixed(1862), failure_persistence: None, ..Config::default() })]

    #[test]
    fn an_account_names_only_the_known_and_its_events_lead_to_its_views(seed: u64, skill in 0..4usize) {
        let file = crate::properties::fogged(seed);
        let mut record = Record::begin(&file, seed, Players::default());
        let mut game = record.game();
        let mut records = Side::BOTH.map(|side| SideRecord::of(&record, side).unwrap());
        let mut commanders = Side::BOTH.map(|_| Skill::ALL[skill].commander(seed));

        while let Some(side) = game.position().to_act() {
            let order = commanders[side as usize].order(game.view());
            record.apply(&mut game, &order, Vec::new()).unwrap();
            for (seen, side) in records.iter_mut().zip(Side::BOTH) {
                let before = seen.record().entries().len();
                seen.follow(&record);
                let seen = seen.record();
                let Some(entry) = seen.entries().get(before) else { continue };
                let view = game.position().seen_by(side);
                prop_assert_eq!(seen.last(), view.snapshot());
                prop_assert!(entry.events.iter().flat_map(Event::units).all(|unit| view.knows(unit)), "{entry:?}");

                let animation = Animation::new(seen.position(before), entry.events.clone());
                let scene = animation.scene(animation.length() + 1.0, Layers::usual(&view));
                let mut shown: Vec<_> = scene.counters.iter().map(|counter| (counter.unit, counter.hex)).collect();
                shown.sort_unstable();
                let there: Vec<_> = file.scenario.units().filter(|&id| view[id].on_map()).map(|id| (id, view[id].hex())).collect();
                prop_assert_eq!(shown, there, "{} {:?}", side, entry.events);
            }
        }

        let mut bytes = Vec::new();
        record.write(&mut bytes).unwrap();
        Record::read("fog", &bytes[..]).unwrap().verify("fog").unwrap();
        prop_assert!(records[0].record().write(&mut bytes).is_err());
    }
}
