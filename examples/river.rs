//! A swimmer crosses both arms of a U-shaped river, as in `river.c`: `cargo run --example river`.

use area_triggers::{AreaDef, BodyDef, EventKind, Part, Result, Shape, World, WorldDef};

fn main() -> Result<()> {
    let mut world = World::new(&WorldDef::default())?;

    let outline =
        [[0.0, 0.0], [12.0, 0.0], [12.0, 10.0], [9.0, 10.0], [9.0, 3.0], [3.0, 3.0], [3.0, 10.0], [0.0, 10.0]];
    let mut river = AreaDef::default();
    river.parts = vec![Part::new(Shape::new_prism(&outline, &[], -2.0, 0.0)?)];
    let river = world.create_area(&river)?;

    let mut swimmer = BodyDef::default();
    swimmer.parts = vec![Part::new(Shape::new_sphere(0.5)?)];
    let swimmer = world.create_body(&swimmer)?;

    for x in -2..=14 {
        world.set_poses(&[swimmer], &[[x as f32, -1.0, 6.0]], None)?;
        world.step()?;
        for event in world.poll_events() {
            let verb = if event.kind == EventKind::Enter { "enters" } else { "leaves" };
            println!("step {}: the swimmer {verb} the river", event.step);
        }
    }
    println!("the river had {} visits", world.visits(river)?);
    Ok(())
}
