//! Short ways to set up a world and to read it.

use area_triggers::{BodyDef, ExitReason, Handle, OccluderDef, Part, SensorDef, Shape, World, WorldDef};

/// The watcher, the body, and the reason if it is an Exit.
pub type Report = (Handle, Handle, Option<ExitReason>);

pub const ORIGIN: [f32; 3] = [0.0; 3];

/// A definition with its defaults, and then an edit.
pub fn with<T: Default>(edit: impl FnOnce(&mut T)) -> T {
    let mut def = T::default();
    edit(&mut def);
    def
}

pub fn world() -> World {
    World::new(&WorldDef::default()).unwrap()
}

pub fn ball(radius: f32) -> Part {
    Part::new(Shape::new_sphere(radius).unwrap())
}

pub trait Stage {
    fn point(&mut self, position: [f32; 3]) -> Handle;
    /// A body at the origin, and its sensor, which has a radius of 5 unless it is edited.
    fn guard(&mut self, edit: impl FnOnce(&mut SensorDef)) -> (Handle, Handle);
    /// A slab across the Z axis, 2 m square.
    fn wall(&mut self, z: f32, layer: u32) -> Handle;
    fn put(&mut self, thing: Handle, position: [f32; 3]);
    fn reports(&mut self) -> Vec<Report>;
    fn sorted_occupants(&self, watcher: Handle) -> Vec<Handle>;
}

impl Stage for World {
    fn point(&mut self, position: [f32; 3]) -> Handle {
        self.create_body(&with(|def: &mut BodyDef| def.position = position)).unwrap()
    }

    fn guard(&mut self, edit: impl FnOnce(&mut SensorDef)) -> (Handle, Handle) {
        let (body, mut def) = (self.point(ORIGIN), with(|def: &mut SensorDef| def.radius = 5.0));
        edit(&mut def);
        (body, self.create_sensor(&def, body).unwrap())
    }

    fn wall(&mut self, z: f32, layer: u32) -> Handle {
        let parts = vec![Part::new(Shape::new_box([2.0, 2.0, 0.2]).unwrap())];
        let def = with(|def: &mut OccluderDef| (def.parts, def.position, def.layer) = (parts, [0.0, 0.0, z], layer));
        self.create_occluder(&def).unwrap()
    }

    fn put(&mut self, thing: Handle, position: [f32; 3]) {
        self.set_poses(&[thing], &[position], None).unwrap();
    }

    fn reports(&mut self) -> Vec<Report> {
        self.step().unwrap();
        self.poll_events().map(|event| (event.subject, event.object, event.reason)).collect()
    }

    fn sorted_occupants(&self, watcher: Handle) -> Vec<Handle> {
        let mut occupants: Vec<_> = self.occupants(watcher).unwrap().collect();
        occupants.sort();
        occupants
    }
}
