//! Each section of the rulebook, on positions small enough to be sure of.

mod bombardment;
mod combat;
mod dots;
mod embarkation;
mod fatigue;
mod guns;
mod leaders;
mod march;
mod obstacles;
mod rearguard;
mod retreat;
mod sight;
mod stacking;
mod threat;
mod turn;
mod umpire;
mod victory;
