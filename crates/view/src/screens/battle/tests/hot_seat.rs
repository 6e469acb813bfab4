//! Two people at one screen.

use super::super::Autopilot;
use super::*;

#[test]
fn in_hot_seat_under_fog_the_screen_is_cleared_for_each_hand_over() {
    let mut player = yorktown(Players::default());
    let mut hand_overs = 0;
    player.until("the end", Player::is_over, |player| {
        let battle = player.get::<Battle>();
        if battle.is_curtained() {
            let (next, length) = (battle.to_act(), battle.truth().entries().len());
            player.press(Action::EndTurn);
            assert!(player.get::<Shown>().scenario.is_none());
            assert_eq!(player.get::<Battle>().truth().entries().len(), length);
            player.press(Action::Choose);
            assert_eq!(Some(player.get::<Battle>().viewer()), next);
            player.press(Action::Cancel);
            hand_overs += 1;
        } else if player.get::<Playback>().is_behind(battle.record()) {
            player.press(Action::Play);
        } else {
            shows_only_what_is_known(player);
            let deciding = player.position().decision().is_some();
            player.press(if deciding { Action::Choose } else { Action::Staff });
        }
    });
    assert!(hand_overs > 10);
}

#[test]
fn in_hot_seat_running_on_and_the_staff_play_only_their_own_players_halves() {
    for finish in [Finish::RunOn, Finish::ToTheEnd] {
        for mut player in [yorktown(Players::default()), lane(FAR_APART)] {
            let settle = |player: &mut Player| {
                for _ in 0..4 {
                    let is_curtained = player.get::<Battle>().is_curtained();
                    player.send(if is_curtained { Command::Choose(None) } else { Command::Skip });
                    player.idle();
                }
            };
            let clock = |player: &Player| player.get::<Battle>().truth().last().clock;
            settle(&mut player);
            let first = clock(&player);
            let has_ended = |player: &Player| clock(player) != first;
            player
                .until("the half's end", has_ended, |player| player.send(Command::EndTurn(finish)));
            settle(&mut player);
            assert_eq!(
                (clock(&player).turn, clock(&player).side),
                (first.turn, first.side.enemy())
            );
            assert!(player.get::<Autopilot>().awaits_player(player.get()));
        }
    }
}

#[test]
fn command_is_taken_back_from_the_staff_at_the_hand_over() {
    let mut player = yorktown(Players::default());
    let is_curtained = |player: &Player| player.get::<Battle>().is_curtained();
    for finish in [Finish::ToTheEnd, Finish::ByStaff] {
        player.send(Command::Choose(None));
        player.until("the hand-over", is_curtained, |player| player.send(Command::EndTurn(finish)));
    }
    player.send(Command::Cancel);
    player.idle();
    assert!(!is_curtained(&player) && player.get::<Autopilot>().awaits_player(player.get()));
}

#[test]
fn neither_board_lies_behind_the_report_of_a_campaign_under_fog() {
    let fog = ["fog=true".parse().unwrap()];
    let file = ScenarioFile::open("james-to-bull-run", &fog).unwrap();
    let mut record = Record::begin(&file, 1, Players::default());
    let mut game = record.game();
    while !game.position().clock().over {
        let order = game.view().default_order();
        record.apply(&mut game, &order, Vec::new()).unwrap();
    }
    let mut player = Player::new(Launch::play(record));
    player.send(Command::Choose(None));
    player.idle();
    assert!(
        player.get::<Battle>().is_curtained() && *player.get::<State<Dialog>>() == Dialog::Report
    );
}

#[test]
fn an_obstacle_can_be_undone_but_not_a_leaders_roll_and_both_outlast_a_reload() {
    for (side, fog) in Side::BOTH.into_iter().flat_map(|side| [(side, false), (side, true)]) {
        let [ours, theirs] = if side == Side::Union { ["union", "csa"] } else { ["csa", "union"] };
        let text = format!(
            "format = 1\nfog = {fog}\nwithdrawing = '{ours}'\nclock.first = '{ours}'
            map.terrain = '..............'
            map.roads = [['0101', '0201', '0301']]\nmap.exits.{ours} = ['0101']
            leaders = [{{ name = 'Slow', corps = 'I', rating = 1 }}]
            units = [{{ id = 'a', side = '{ours}', arm = 'infantry', hex = 201, men = 900 }},
                {{ id = 'b', side = '{theirs}', arm = 'infantry', corps = 'I', hex = 1401, men = 900 }}]"
        );
        let file = ScenarioFile::read(Source::new("road", &text), &[]).unwrap();
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.jsonl");
        let sit_down = |player: &mut Player| {
            for _ in 0..4 {
                let is_curtained = player.get::<Battle>().is_curtained();
                player.send(if is_curtained { Command::Choose(None) } else { Command::Skip });
                player.press(Action::Cancel);
            }
        };
        let open = |record| {
            let mut player = Player::new(Launch::Play { record, file: Some(path.clone()) });
            sit_down(&mut player);
            player
        };
        let is_closed =
            |player: &Player| player.position().obstacle(hex("0201"), hex("0301")).is_some();

        let mut player = open(Record::begin(&file, 1, Players::default()));
        player.send(Command::Give(Order::Obstruct { unit: UnitId(0), to: hex("0301") }));
        assert!(is_closed(&player));
        player.press(Action::Undo);
        assert!(!is_closed(&player));
        player.press(Action::Redo);
        player.send(Command::Give(Order::End));
        sit_down(&mut player);
        let march = Order::March { unit: UnitId(1), to: hex("1301"), forced: false };
        player.send(Command::Give(march));
        player.send(Command::Skip);

        for mut player in [open(Record::open(&path).unwrap()), player] {
            player.press(Action::Undo);
            assert!(player.get::<Notice>().0.as_ref().unwrap().contains("last die roll"));
            assert!(is_closed(&player) && player.position().is_late(UnitId(1)), "{ours} {fog}");
        }
    }
}
