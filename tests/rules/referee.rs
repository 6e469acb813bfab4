//! The referee's seats, through clients that hold only what was sent to them.

use serde::Serialize;
use serde::de::DeserializeOwned;
use skedaddle_ai::{Skill, fair_par};
use skedaddle_desk::Desk;
use skedaddle_files::{
    Assignment, Command, Players, Recipe, Record, ScenarioFile, Source, generate,
};
use skedaddle_referee::{Client, Denial, Referee, Request, Seat};
use skedaddle_rules::{Order, Side, Task, UnitId};
use skedaddle_testing::{Field, PLAIN, hex};

const SEED: u64 = 0x5eed_5eed_5eed;
const UNION: Seat = Seat::Side(Side::Union);

/// A player at the far end of a wire.
struct Remote {
    client: Client,
    /// All that has come down it.
    heard: String,
}

fn sent<T: Serialize + DeserializeOwned>(message: &T, wire: &mut String) -> T {
    let text = serde_json::to_string(message).unwrap();
    *wire += &text;
    serde_json::from_str(&text).unwrap()
}

impl Remote {
    fn sit(referee: &mut Referee, side: Side) -> Self {
        let mut heard = String::new();
        let client = Client::new(sent(&referee.sit(side), &mut heard));
        let mut remote = Self { client, heard };
        remote.listen(referee);
        remote
    }

    fn listen(&mut self, referee: &mut Referee) {
        self.client.apply(sent(&referee.update(self.client.side()), &mut self.heard));
    }

    fn ask(&mut self, referee: &mut Referee, request: impl Into<Request>) -> Result<(), Denial> {
        let request = sent(&request.into(), &mut String::new());
        referee.submit(Seat::Side(self.client.side()), request).map(|()| self.listen(referee))
    }
}

fn march(unit: UnitId, to: &str) -> Command {
    let tasks = vec![Task::march([hex(to)])];
    Command::Assign(Assignment { units: vec![unit], tasks, ..Assignment::default() })
}

#[test]
fn a_game_under_fog_is_played_by_clients_that_hold_only_their_own_updates() {
    let fog = ["fog=true".into()];
    for file in ["yorktown", "change-of-base"].map(|name| ScenarioFile::open(name, &fog).unwrap()) {
        let mut referee = Referee::new(Record::begin(&file, SEED, Players::default()));
        let mut remotes = Side::BOTH.map(|side| Remote::sit(&mut referee, side));
        let mut commanders = [1, 2].map(|seed| Skill::Veteran.commander(seed));
        while let Some(side) = remotes[0].client.to_act() {
            let view = remotes[side as usize].client.view();
            assert_eq!(view.snapshot(), referee.view(side).snapshot());
            let order = commanders[side as usize].order(view);
            remotes[side as usize].ask(&mut referee, order).unwrap();
            remotes[side.enemy() as usize].listen(&mut referee);
        }
        // They chose what they would have chosen at the referee's own elbow.
        let mut game = skedaddle_rules::Game::new(file.scenario.clone(), SEED);
        skedaddle_ai::play_out(
            &mut game,
            [1, 2].map(|seed| Skill::Veteran.commander(seed)),
            |_| (),
        );
        assert_eq!(game.position().snapshot(), referee.record().last());
        referee.record().verify("the game").unwrap();

        for Remote { client, heard } in remotes {
            assert_eq!(client.view().snapshot().score, game.position().snapshot().score);
            assert!(
                !heard.contains(&SEED.to_string())
                    && client.record().write(&mut Vec::new()).is_err()
            );
            for unseen in file.scenario.units().filter(|&unit| !client.view().knows(unit)) {
                assert!(!heard.contains(&format!("\"{}\"", file.scenario[unseen].id)));
            }
        }
    }
}

#[test]
fn two_games_that_differ_only_out_of_sight_send_a_side_the_same_bytes() {
    let heard = |enemy: &str, goal: &str| {
        let units = format!("a union infantry 0101 900; {enemy}");
        let field = Field::with(PLAIN, &units, &["fog=true", "sight.range=1"]);
        let mut referee = Referee::new(field.record);
        let mut union = Remote::sit(&mut referee, Side::Union);
        union.ask(&mut referee, march(UnitId(0), "0106")).unwrap();
        union.ask(&mut referee, Order::End).unwrap();
        let enemy = Seat::Side(Side::Confederate);
        referee.submit(enemy, march(UnitId(1), goal).into()).unwrap();
        referee.submit(enemy, Order::End.into()).unwrap();
        union.listen(&mut referee);
        union.heard
    };
    let first = heard("e csa infantry 0909 900 corps=A", "0901");
    assert_eq!(first, heard("f csa cavalry 0809 2000", "0709"));
}

#[test]
fn a_seat_is_not_sent_a_reckoned_par_nor_a_campaigns_rosters() {
    let text = generate(Recipe::from_seed(3));
    let file = ScenarioFile::read(Source::new("a", &text), &["fog=true".into()])
        .unwrap()
        .with_par(fair_par);
    let mut bytes = Vec::new();
    Record::begin(&file, 1, Players::default()).write(&mut bytes).unwrap();
    let mut referee = Referee::new(Record::read("a", &bytes[..]).unwrap());
    let par = format!("\"par\":{}", serde_json::json!(file.scenario.par()));
    assert!(String::from_utf8(bytes).unwrap().contains(&par));
    assert!(Side::BOTH.iter().all(|&side| !Remote::sit(&mut referee, side).heard.contains(&par)));

    let file = ScenarioFile::open("james-to-bull-run", &["fog=true".into()]).unwrap();
    let mut referee = Referee::new(Record::begin(&file, 1, Players::default()));
    assert!(!Remote::sit(&mut referee, Side::Union).heard.contains("Manassas"));
}

#[test]
fn a_seat_speaks_only_for_its_own_side_and_in_its_turn() {
    let field = Field::new(PLAIN, "a union infantry 0101 900; e csa infantry 0909 900");
    let (enemy, lose) = (Seat::Side(Side::Confederate), field.order("lose e 100"));
    let mut referee = Referee::umpired(field.record, true);
    let cancel = Command::Cancel { side: Side::Confederate, units: Vec::new() };
    let wrong: [(Seat, Request); 7] = [
        (enemy, Order::End.into()),
        (enemy, march(UnitId(1), "0901").into()),
        (enemy, march(UnitId(0), "0901").into()),
        (UNION, march(UnitId(9), "0901").into()),
        (UNION, march(UnitId(0), "9999").into()),
        (UNION, cancel.into()),
        (UNION, lose.clone().into()),
    ];
    for (seat, request) in wrong {
        assert!(referee.submit(seat, request.clone()).is_err(), "{request:?}");
    }
    assert!(referee.record().entries().is_empty());
    referee.submit(Seat::Umpire, lose.into()).unwrap();
}

#[test]
fn undo_takes_a_standing_order_back_and_redo_gives_it_again() {
    let mut referee = Referee::new(Field::new(PLAIN, "a union infantry 0501 900").record);
    let mut union = Remote::sit(&mut referee, Side::Union);
    union.ask(&mut referee, march(UnitId(0), "0509")).unwrap();
    let given = (union.client.standing().clone(), union.client.view().snapshot().clone());
    union.ask(&mut referee, Request::Undo(0)).unwrap();
    assert!(
        union.client.standing().orders.is_empty() && union.client.record().entries().is_empty()
    );
    union.ask(&mut referee, Request::Redo).unwrap();
    assert_eq!((union.client.standing(), union.client.view().snapshot()), (&given.0, &given.1));
    assert_eq!(union.ask(&mut referee, Request::Redo), Err(Denial::NothingToRedo));
}

#[test]
fn an_order_given_at_the_desk_goes_on_at_a_seat_and_the_other_way_round() {
    let mut field =
        Field::new(PLAIN, "a union train 0501 900; b union train 0501 900; e csa infantry 0909 9");
    field.play("A marches to 0507");
    let mut referee = Referee::new(field.record);
    referee.submit(UNION, march(UnitId(1), "0508").into()).unwrap();
    for side in [Side::Union, Side::Confederate, Side::Union, Side::Confederate] {
        referee.submit(Seat::Side(side), Order::End.into()).unwrap();
    }
    let mut field = Field { record: referee.finish() };
    assert_eq!(field.at("a"), "0505");
    field.play("end;end;end;end;end;end;end;end;end;end;end");
    assert_eq!([field.at("a"), field.at("b")], ["0507", "0508"]);
}

#[test]
fn posts_that_wait_for_a_choice_go_on_once_it_is_made_at_a_seat() {
    let units = "a union infantry 0504 9000; b union infantry 0101 900; e csa infantry 0505 3000";
    let mut record = Field::new(PLAIN, units).record;
    let post =
        Source::new("post", "A attacks E and advances if successful\nB marches to 0102\nend");
    let desk = Desk { dice: vec![4, 4], asks: true, ..Desk::default() };
    desk.adjudicate(&mut record, &[post]).unwrap();
    let mut referee = Referee::new(record);
    let answer = referee.game().view().default_order();
    assert!(answer.is_answer());
    referee.submit(Seat::Side(Side::Confederate), answer.into()).unwrap();
    let field = Field { record: referee.finish() };
    assert_eq!([field.at("a"), field.at("b")], ["0505", "0102"]);
    assert_eq!(field.position().clock().side, Side::Confederate);
}

#[test]
fn a_record_cut_in_the_middle_of_ending_a_half_does_not_end_it_unasked() {
    let units = "a union train 0501 900; b union train 0502 900; e csa infantry 0909 9";
    let mut field = Field::new(PLAIN, units);
    field.play("A and B march to 0509;end;end;end;end");
    for cut in 0..field.record.entries().len() {
        let mut record = field.record.clone();
        record.truncate(cut);
        let mut referee = Referee::new(record);
        referee.resume();
        assert_eq!(referee.record().entries().len(), cut);
    }
}

#[test]
fn undo_under_fog_takes_back_only_a_sides_own_word() {
    let units = "a union infantry 0101 900; e csa infantry 0909 900";
    let fogged = || Field::with(PLAIN, units, &["fog=true", "sight.range=1"]);
    for unseen in [
        "lose e 100",
        "Confederate:;If attacked, E retreats toward 0901",
        "If trapped, A surrenders",
    ] {
        let mut field = fogged();
        field.play(unseen);
        let (entries, standing) = (field.record.entries().len(), field.record.standing(usize::MAX));
        let mut referee = Referee::new(field.record);
        let mut union = Remote::sit(&mut referee, Side::Union);
        let told = union.client.record().entries().len();
        let cancel = Command::Cancel { side: Side::Union, units: Vec::new() };
        union.ask(&mut referee, cancel).unwrap();
        union.ask(&mut referee, march(UnitId(0), "0102")).unwrap();
        union.ask(&mut referee, Request::Undo(told)).unwrap();
        assert_eq!(referee.record().entries().len(), entries, "{unseen}");
        assert_eq!(referee.standing(), &standing, "{unseen}");
    }
}
