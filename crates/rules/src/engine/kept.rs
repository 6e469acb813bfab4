//! A quick way to read a resource from outside a system.

use bevy_ecs::prelude::*;

/// `World::resource` hashes a type to find its entity, and an order would do that twenty times. A
/// resource is a component, so a query that is kept for it finds it in a third of the time.
pub(super) struct Kept<R: Resource> {
    query: QueryState<&'static R>,
    entity: Entity,
}

impl<R: Resource> Kept<R> {
    pub fn new(world: &mut World) -> Self {
        let entity = world.query_filtered::<Entity, With<R>>().single(world);
        Self { query: world.query(), entity: entity.expect("it is there from the load") }
    }

    #[inline]
    pub fn get<'w>(&self, world: &'w World) -> &'w R {
        self.query.get_manual(world, self.entity).expect("nothing is removed after the load")
    }
}
