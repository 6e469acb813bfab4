//! The lessons, followed as they are written.

use super::super::guide::Guide;
use super::*;
use crate::app::lessons::Lesson;

#[test]
fn every_lesson_can_be_followed_to_its_end_and_allows_nothing_else() {
    for Lesson { number, pages, .. } in Lesson::all().filter(|lesson| lesson.opponent.is_none()) {
        let mut player = Player::new(Go::Lesson(number));
        for (place, page) in pages.iter().enumerate() {
            player.press(Action::Play);
            if page.order.as_deref() != Some("end") {
                player.press(Action::EndTurn);
            }
            let battle = player.get::<Battle>();
            assert_eq!(
                (player.get::<Lesson>().page, &battle.trouble()),
                (place, &None),
                "lesson {number}"
            );
            let written =
                page.order.as_ref().map(|order| Order::read(order, battle.record().scenario()));
            player.send(match written.map(Result::unwrap) {
                Some(Order::Retreat { .. }) | None => Command::Choose(None),
                Some(Order::March { to, .. }) if battle.position().holder(to).is_some() => {
                    panic!("lesson {number}: a click on {to} would select a friend, and not march")
                }
                Some(order) => Command::Give(order),
            });
        }
    }
}

#[test]
fn the_lesson_on_command_is_won_by_doing_as_it_says() {
    let number = Lesson::all().position(|lesson| lesson.opponent.is_some()).unwrap();
    let mut player = Player::new(Go::Lesson(number));
    let steps = [
        Command::ReadOn,
        Command::SelectCorps,
        Command::Leave(Mode::WithEquipment),
        Command::EndTurn(Finish::ByStaff),
        Command::EndTurn(Finish::ByStaff),
        Command::EndTurn(Finish::ToTheEnd),
    ];
    player.send(Command::Select(UnitId(0)));
    for (page, step) in steps.into_iter().enumerate() {
        assert_eq!(player.get::<Guide>().page, page);
        player.send(step);
        player.wait();
        player.until(
            "an answer",
            |player| player.position().decision().is_none(),
            |player| player.play_on(Action::Choose),
        );
    }
    assert!(player.get::<Guide>().is_last_page());
    assert_eq!(player.position().snapshot().score.winner, Some(Side::Union));
}

#[test]
fn the_leader_in_the_lesson_on_bridges_is_late_and_then_spent_as_it_says() {
    let lesson = Lesson::all().find(|lesson| lesson.title == "The bridge").unwrap();
    let mut game = crate::testing::battle(lesson.record()).game();
    for order in [Order::End, Order::March { unit: UnitId(3), to: hex("0204"), forced: false }] {
        game.apply(&order).unwrap();
    }
    assert!(game.position().is_late(UnitId(3)));
    let forced = Order::March { unit: UnitId(3), to: hex("0204"), forced: true };
    for order in [Order::End, Order::End, forced] {
        game.apply(&order).unwrap();
    }
    assert!(game.position().is_spent(UnitId(3)));
}

#[test]
fn a_lesson_takes_no_order_that_only_begins_as_its_own() {
    let mut player = Player::new(Go::Lesson(0));
    player.send(Command::Give(Order::March { unit: UnitId(0), to: hex("0604"), forced: true }));
    assert!(player.orders().is_empty() && player.get::<Notice>().0.is_some());
}
