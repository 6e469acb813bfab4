//! What to play next.

use jiff::civil::Date;
use skedaddle_coach::Puzzle;
use skedaddle_files::ScenarioFile;

use super::library::Library;
use crate::app::settings::Settings;

/// The puzzles that go before each battle that is won.
const PUZZLES_A_BATTLE: usize = 3;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Suggestion {
    Lesson(usize),
    Puzzle(usize),
    Battle(usize),
    Day,
}

impl Suggestion {
    /// The lessons, unless he has won without them. Then a few puzzles and the smallest battle not
    /// yet won, by turns, and last the battle of the day.
    pub fn of(library: &Library, settings: &Settings, today: Date) -> Option<Self> {
        let progress = &settings.progress;
        let is_won = |file: &ScenarioFile| {
            settings
                .best
                .iter()
                .any(|best| best.battle == file.scenario.name && best.margin > 0.0 && !best.drawn)
        };
        let battles =
            library.battles.iter().enumerate().filter(|(_, file)| file.campaign().is_none());
        let (won, mut unwon): (Vec<_>, Vec<_>) = battles.partition(|(_, file)| is_won(file));
        unwon.sort_by_key(|(_, file)| file.scenario.formations.len());
        let lesson = library
            .lessons
            .iter()
            .position(|(lesson, _)| !progress.lessons.contains(&lesson.title));
        let puzzle =
            Puzzle::all().iter().position(|puzzle| !progress.puzzles.contains_key(&puzzle.name));
        let is_due = progress.puzzles.len() < (won.len() + 1) * PUZZLES_A_BATTLE;
        (lesson.filter(|_| won.is_empty()).map(Self::Lesson))
            .or(puzzle.filter(|_| is_due).map(Self::Puzzle))
            .or(unwon.first().map(|&(number, _)| Self::Battle(number)))
            .or((!progress.days.contains_key(&today)).then_some(Self::Day))
            .or(puzzle.map(Self::Puzzle))
    }

    pub fn words(self, library: &Library) -> String {
        match self {
            Self::Lesson(number) => format!("lesson {}", number + 1),
            Self::Puzzle(number) => format!("puzzle {}", number + 1),
            Self::Battle(number) => library.battles[number].scenario.name.clone(),
            Self::Day => "battle of the day".into(),
        }
    }
}
