//! The tests of each section, on positions small enough to be sure of.

mod threat {
    mod tests;
}
mod turn {
    mod tests;
}
mod march {
    mod tests;
}
mod combat {
    mod tests;
}
mod bombardment {
    mod tests;
}
mod retreat {
    mod tests;
}
mod stacking {
    mod tests;
}
mod embarkation {
    mod tests;
}
mod rearguard {
    mod tests;
}
mod guns {
    mod tests;
}
mod sight {
    mod tests;
}
mod victory {
    mod tests;
}
mod umpire {
    mod tests;
}
