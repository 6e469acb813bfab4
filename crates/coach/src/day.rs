//! The battle of the day.

use jiff::civil::Date;
use skedaddle_files::Recipe;

/// A date's battle, which is the same for everyone. Its seed is also that of the dice.
pub fn battle_of(date: Date) -> Recipe {
    let [year, month, day] = [date.year(), date.month().into(), date.day().into()]
        .map(|part: i16| u64::from(part.unsigned_abs()));
    // Small enough for a telephone and a spare quarter of an hour.
    Recipe { units: 7, ..Recipe::from_seed(year * 10_000 + month * 100 + day) }
}
