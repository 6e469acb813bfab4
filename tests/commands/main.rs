//! The commands, run as a user would run them.

mod basics;
mod bots;
mod campaign;
mod desk;
mod faults;
mod fog;
mod golden;
mod laboratory;
mod manual;
mod release;
mod shell;
mod tabletop;
mod warnings;
