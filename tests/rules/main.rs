//! Files, records, campaigns, commanders, and the properties that hold in any game.

mod campaign;
mod coach;
mod commanders;
mod dots;
mod dots_desk;
mod editing;
mod files;
mod fog;
mod forecast;
mod ground;
mod imports;
mod intentions;
mod online;
mod plans;
mod posting;
mod posts;
mod properties;
mod records;
mod referee;
mod shortcuts;
mod standing;
mod story;
mod training;
