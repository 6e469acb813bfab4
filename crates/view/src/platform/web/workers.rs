//! What a worker does with the jobs that are posted to it.

use crate::jobs::Job;
use crate::playback::export::Export;
use crate::playback::forecast::ProjectScore;
use crate::playback::review::ReviewGame;
use crate::screens::battle::{Advise, Think};
use crate::screens::campaign::{Fight, Plan};
use crate::screens::editor::{Search, Trial};
use crate::screens::menu::ReckonPar;

/// Does a job that was posted, and gives the reply.
pub fn work(name: &str, job: &str, progress: &dyn Fn(usize)) -> Result<String, String> {
    fn run<E: Job>(job: &str, progress: &dyn Fn(usize)) -> serde_json::Result<String> {
        serde_json::to_string(&serde_json::from_str::<E>(job)?.run(progress))
    }
    let reply = match name {
        Advise::NAME => run::<Advise>(job, progress),
        ReviewGame::NAME => run::<ReviewGame>(job, progress),
        Fight::NAME => run::<Fight>(job, progress),
        Plan::NAME => run::<Plan>(job, progress),
        Export::NAME => run::<Export>(job, progress),
        ProjectScore::NAME => run::<ProjectScore>(job, progress),
        ReckonPar::NAME => run::<ReckonPar>(job, progress),
        Search::NAME => run::<Search>(job, progress),
        Trial::NAME => run::<Trial>(job, progress),
        Think::NAME => run::<Think>(job, progress),
        _ => return Err(format!("no job is called {name}")),
    };
    reply.map_err(|error| error.to_string())
}
