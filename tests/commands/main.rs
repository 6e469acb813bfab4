//! The commands, run as a user would run them.

mod basics;
mod bots;
mod campaign;
mod desk;
mod door;
mod dots;
mod faults;
mod fog;
mod golden;
mod laboratory;
mod manual;
mod probe;
mod release;
mod review;
mod rosters;
mod secrets;
mod server;
mod shell;
mod tabletop;
mod warnings;
mod week;
