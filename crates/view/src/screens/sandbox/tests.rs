use skedaddle_files::ScenarioFile;
use skedaddle_rules::Terrain;

use super::file::Save;
use super::state::{Sandbox, Tool};
use super::work::Work;
use crate::actions::Action;
use crate::input::{Pointer, Spot};
use crate::navigation::Launch;
use crate::testing::{Player, hex};

#[test]
fn the_sandbox_rules_on_a_retreat_edits_undoes_saves_and_reloads() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("position.toml");
    let units = "units = [{ id = 'a', side = 'union', arm = 'infantry', hex = 102, men = 900 }, { id = 'e', side = 'csa', arm = 'infantry', hex = 101, men = 900 }]";
    std::fs::write(
        &path,
        format!("format = 1 # mine\n{units}\n[map]\nterrain = \"..\\n..\\n..\\n..\"\n"),
    )
    .unwrap();
    let mut player =
        Player::new(Launch::Sandbox(ScenarioFile::open(&path, &[]).unwrap(), Some(path.clone())));
    let surrenders = |player: &Player| {
        player.get::<Sandbox>().ruling().unwrap().fates()[0].1 == skedaddle_rules::Fate::Surrenders
    };
    player.click(hex("0101"));
    player.click(hex("0102"));
    assert!(!surrenders(&player));

    player.send(Work::Tool(Tool::Terrain(Terrain::Sea)));
    let stroke = [
        Pointer::Grab(Spot { hex: hex("0103"), unit: None }),
        Pointer::Drag(hex("0202")),
        Pointer::Drop(hex("0202")),
    ];
    for pointer in stroke {
        player.send(pointer);
    }
    assert!(surrenders(&player));
    player.press(Action::Undo);
    assert_eq!(player.get::<Sandbox>().can_undo_and_redo(), (false, true), "a stroke is one step");
    player.press(Action::Redo);
    player.send(Save::Keep(None));
    let saved = std::fs::read_to_string(&path).unwrap();
    assert!(saved.contains("# mine") && saved.contains(".~\n~."), "{saved}");

    std::fs::write(&path, saved.replace("900", "1234")).unwrap();
    player.until(
        "the reload",
        |player| player.get::<Sandbox>().file.scenario.formations[0].men.0 == 1234,
        Player::idle,
    );
}
