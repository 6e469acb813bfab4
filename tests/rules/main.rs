//! Files, records, campaigns, commanders, and the properties that hold in any game.

mod campaign;
mod commanders;
mod files;
mod fog;
mod plans;
mod properties;
mod records;
