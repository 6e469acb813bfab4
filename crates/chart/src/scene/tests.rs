use skedaddle_rules::{Event, Position, RetreatKind, Side, Trap};
use skedaddle_testing::{COAST, Field, PLAIN, RIVER, hex};

use super::retreat::LEG;
use super::*;
use crate::castings::{Arms, Casting, Legs};
use crate::drawing::geometry::at;

const FIGURES: Layers = Layers { threats_to: None, barred: false, figures: true };

fn count(scene: &Scene, wanted: impl Fn(Casting) -> bool) -> usize {
    scene.figures.iter().filter(|figure| wanted(figure.mould.casting)).count()
}

fn soldiers(scene: &Scene, position: &Position, at: &str) -> usize {
    let is_there = |figure: &&Figure| (figure.at - centre(position.map(), hex(at))).length() < 45.0;
    let there = scene.figures.iter().filter(is_there);
    there.filter(|figure| matches!(figure.mould.casting, Casting::Soldier(..))).count()
}

/// The animation of all that some orders cause.
fn playing(field: &mut Field, orders: &str) -> Animation {
    let (before, entries) = (field.position(), field.record.entries().len());
    field.play(orders);
    Animation::new(before, field.record.events()[entries..].concat())
}

fn shows(animation: &Animation, wanted: impl Fn(Casting) -> bool + Copy) -> bool {
    let times = (0..40u8).map(|step| animation.length() * f32::from(step) / 40.0);
    times.into_iter().any(|time| count(&animation.scene(time, FIGURES), wanted) > 0)
}

#[test]
fn figures_go_by_strength_and_each_unit_has_one_flag() {
    let units = "a union infantry 0202 8000; b union infantry 0505 4000; c csa infantry 0808 20";
    let position = Field::new(PLAIN, units).position();
    let scene = Scene::still(&position, FIGURES);
    assert_eq!(["0202", "0505", "0808"].map(|at| soldiers(&scene, &position, at)), [16, 8, 3]);
    assert_eq!(count(&scene, |it| matches!(it, Casting::Soldier(.., Arms::Colours(..)))), 3);
    assert!(Scene::still(&position, Layers::default()).figures.is_empty());
}

#[test]
fn under_fog_figures_tell_no_more_than_the_estimate() {
    let seen = |men: u32| {
        let units = format!("a union infantry 0505 1000; e csa infantry 0503 {men}");
        let view = Field::with(PLAIN, &units, &["fog=true"]).position().seen_by(Side::Union);
        (view[skedaddle_rules::UnitId(1)].men(), Scene::still(&view, FIGURES))
    };
    let all: Vec<_> = (500..1300).step_by(40).map(seen).collect();
    let alike: Vec<_> = all.windows(2).filter(|pair| pair[0].0 == pair[1].0).collect();
    assert!(alike.len() > 5 && alike.iter().all(|pair| pair[0].1 == pair[1].1));
    assert_ne!(all[0].1.figures, all[all.len() - 1].1.figures);
}

#[test]
fn each_deed_has_its_castings() {
    let units = "a union infantry 0504 4000; g union artillery 0303 240 guns=12; \
        w union train 0707 300; e csa infantry 0101 4000";
    let field = &mut Field::new(PLAIN, units);
    let march = playing(field, "march g 0305");
    assert!(shows(&march, |it| matches!(it, Casting::Team(Some(_), Some(_)))));
    let post = playing(field, "rearguard a");
    assert!(shows(&post, |it| matches!(it, Casting::Soldier(_, Legs::Kneel, Arms::Aim(_)))));
    assert!(shows(&playing(field, "burn w"), |it| matches!(it, Casting::Blaze(_))));
    assert_eq!(count(&Scene::still(&field.position(), FIGURES), |it| it == Casting::Wreck), 2);

    let field = &mut Field::new(PLAIN, "a union infantry 0504 4000; e csa infantry 0503 4000");
    let attack = playing(field, "attack a 0503");
    assert!(shows(&attack, |it| it == Casting::Flash));
    assert!(
        count(&attack.scene(attack.length(), FIGURES), |it| matches!(it, Casting::Smoke(_))) > 0
    );

    let units = "r union infantry 0504 900 rearguard=true; h csa cavalry 0503 900";
    let surrender = playing(&mut Field::new(PLAIN, units), "surrender r");
    assert!(shows(&surrender, |it| matches!(it, Casting::Soldier(.., Arms::Raised))));

    let field = &mut Field::new(COAST, "a union infantry 0204 900; e csa infantry 0701 900");
    let sailing = playing(field, "embark a\nend\nend");
    assert!(shows(&sailing, |it| matches!(it, Casting::Ship(Some(_)))));
}

#[test]
fn a_retreat_costs_each_step_as_it_is_made_and_numbers_it_in_its_own_hex() {
    let units = "a union infantry 0505 4000; e csa infantry 0504 9000; \
        f csa infantry 0306 900; g csa infantry 0707 900; h csa infantry 0407 900; i csa infantry 0606 900";
    let field = Field::new(skedaddle_testing::OPEN, units);
    let (position, unit) = (field.position(), field.id("a"));
    let retreat = position.retreat(hex("0505"), hex("0504"), RetreatKind::Retreat).unwrap();
    let route = retreat.routes(unit, false, None).remove(0);
    let event = retreat.event(&[unit], &route, false, skedaddle_rules::Detail::Full);
    let animation = Animation::new(position.clone(), [event]);
    let mut men = 4000;
    assert!(route.legs()[0].loss_steps > 0);
    for (step, leg) in (0u8..).zip(route.legs()) {
        let strength = |part: f32| {
            let scene = animation.scene((f32::from(step) + part) * LEG, Layers::default());
            let counter = scene.counters.iter().find(|counter| counter.unit == unit).unwrap();
            counter.face.men
        };
        assert_eq!(strength(0.3), men);
        men -= u32::from(leg.loss_steps) * 500;
        assert_eq!(strength(0.9), men);
    }
    // The stack is standing in that hex.
    let scene = animation.scene(0.95 * LEG, Layers::default());
    assert!(scene.labels.iter().any(|label| label.words == "Attacker: e"));
    let scene = scene.lettered(position.map(), Area::of_map(position.map()), 1.0);
    let badge = scene.over.last().unwrap().bounds().unwrap().middle();
    let nearest = position
        .map()
        .hexes()
        .min_by_key(|&hex| (centre(position.map(), hex) - badge).length() as u32);
    assert_eq!(nearest, Some(route.legs()[0].hex));
}

#[test]
fn a_skedaddle_frames_and_names_its_cause_even_if_these_rules_would_not_trap_it() {
    // The first stands on the way out, and the second is now too small to block a road.
    for (enemy, at) in [("0509 900", "0509"), ("0508 20", "0508")] {
        let field = Field::new(
            PLAIN,
            &format!("r union infantry 0502 4000 rearguard=true; e csa infantry {enemy}"),
        );
        let (position, unit) = (field.position(), field.id("r"));
        let events = [Event::Skedaddled { units: vec![(unit, skedaddle_rules::Men(40))], die: 2 }];
        let animation = Animation::new(position.clone(), events);
        assert!(animation.area().unwrap().contains(centre(position.map(), hex(at))));
        assert!(animation.scene(1.0, Layers::default()).caption.contains("blocked, by e."));
        assert_eq!(Cause::of(&position, &[unit], None).trap, Trap::CutOff);
    }
}

#[test]
fn a_place_name_hides_no_sign_however_crowded_it_is() {
    let map = format!(
        "{RIVER}\nplaces = {{ 0203 = 'A Long Name for a Mill' }}\nbridges = [{{ between = ['0203', '0204'], units = 1 }}]"
    );
    let position = Field::new(&map, "a union infantry 0203 900").position();
    let (map, sheet) = (position.map(), Area::of_map(position.map()));
    let limit =
        Area::about(crate::ground::limit_sign(map, &map.survey().bridges[0]), at(18.0, 18.0));
    let mut scene = Scene::still(&position, Layers::default());
    let mut names = 0;
    // Each time, a marker is put where the name went.
    while let Some(name) = scene.lettered(map, sheet, 1.0).under.pop() {
        let name = name.bounds().unwrap().grown(-1.5);
        assert!(scene.signs.iter().chain([&limit]).all(|sign| sign.overlap(name).is_none()));
        scene.signs.push(Area::about(name.middle(), at(46.0, 44.0)));
        names += 1;
    }
    assert!(names > 2);
}
