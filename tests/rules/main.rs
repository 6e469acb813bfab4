//! Files, records, campaigns, commanders, and the properties that hold in any game.

mod campaign;
mod commanders;
mod files;
mod fog;
mod forecast;
mod plans;
mod properties;
mod records;
