//! A Bevy schedule for each kind of step. A battle and a campaign on dots both run on these.

use std::any::TypeId;
use std::ops::Deref;

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{LogLevel, ScheduleBuildSettings, ScheduleLabel, SingleThreadedExecutor};
use bevy_ecs::system::{ScheduleSystem, SystemParam};

/// The parts of one step, in order.
#[derive(SystemSet, Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Phase {
    /// What a unit gives up by acting, such as its place in a queue.
    Prepare,
    /// The step itself.
    Resolve,
    /// What it costs: casualties, fatigue, guns left behind.
    Aftermath,
}

/// The step that a system is running for.
#[derive(SystemParam)]
pub(crate) struct Current<'w, S: Send + Sync + 'static>(Res<'w, Slot<S>>);

/// It is empty until the first step of its kind.
#[derive(Resource)]
struct Slot<S: Send + Sync + 'static>(Option<S>);

impl<S: Send + Sync> Deref for Current<'_, S> {
    type Target = S;

    #[inline]
    fn deref(&self) -> &S {
        self.0.0.as_ref().expect("a system is added to the step that it asks for")
    }
}

#[derive(ScheduleLabel, Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct Label(&'static str);

#[derive(Default)]
pub(crate) struct Steps(Vec<StepSchedule>);

struct StepSchedule {
    kind: TypeId,
    add_slot: fn(&mut World),
    schedule: Box<Schedule>,
}

impl Steps {
    /// Runs systems in one phase of every step of the kind `S`.
    pub fn add<S: Send + Sync + 'static, M>(
        &mut self,
        phase: Phase,
        systems: impl IntoScheduleConfigs<ScheduleSystem, M>,
    ) -> &mut Self {
        let place = self.place_of::<S>().unwrap_or_else(|| {
            let mut schedule = schedule(std::any::type_name::<S>());
            schedule.configure_sets((Phase::Prepare, Phase::Resolve, Phase::Aftermath).chain());
            self.0.push(StepSchedule {
                kind: TypeId::of::<S>(),
                add_slot: |world| world.insert_resource(Slot::<S>(None)),
                schedule: Box::new(schedule),
            });
            self.0.len() - 1
        });
        self.0[place].schedule.add_systems(systems.in_set(phase));
        self
    }

    /// Readies a world for the steps that have been added.
    pub fn install(&self, world: &mut World) {
        self.0.iter().for_each(|step| (step.add_slot)(world));
    }

    pub fn has<S: 'static>(&self) -> bool {
        self.place_of::<S>().is_some()
    }

    #[inline]
    fn place_of<S: 'static>(&self) -> Option<usize> {
        self.0.iter().position(|step| step.kind == TypeId::of::<S>())
    }

    #[inline]
    pub fn run<S: Send + Sync + 'static>(&mut self, step: S, world: &mut World) {
        let place = self.place_of::<S>().expect("a plugin gives every step a system");
        world.resource_mut::<Slot<S>>().0 = Some(step);
        self.0[place].schedule.run(world);
    }
}

fn schedule(name: &'static str) -> Schedule {
    let mut schedule = Schedule::new(Label(name));
    schedule
        // The window's features would make the default executor a threaded one.
        .set_executor(SingleThreadedExecutor::new())
        .set_build_settings(ScheduleBuildSettings {
            ambiguity_detection: LogLevel::Error,
            ..ScheduleBuildSettings::default()
        })
        // Nothing is spawned after loading, so there are never commands to apply.
        .set_apply_final_deferred(false);
    schedule
}
