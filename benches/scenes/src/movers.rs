use glam::{Quat, Vec3};

pub(crate) const UNTURNED: [f32; 4] = Quat::IDENTITY.to_array();

/// Those of a scene's things that move, with their poses packed as a batch. A *slot* is a place in the batch.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Movers {
    /// For each slot, the index of its thing in the scene's list.
    pub indices: Vec<usize>,
    /// For each slot, where its thing is now.
    pub positions: Vec<[f32; 3]>,
    /// For each slot, how its thing is turned now; `None` if nothing turns.
    pub rotations: Option<Vec<[f32; 4]>>,
    velocities: Vec<Vec3>,
    spins: Vec<Quat>,
}

impl Movers {
    /// The position and rotation in one slot.
    pub fn pose(&self, slot: usize) -> ([f32; 3], [f32; 4]) {
        (self.positions[slot], self.rotations.as_ref().map_or(UNTURNED, |rotations| rotations[slot]))
    }

    /// From one item for each thing in the scene's list, picks one for each slot.
    pub fn select<T: Copy>(&self, items: &[T]) -> Vec<T> {
        self.indices.iter().map(|&index| items[index]).collect()
    }

    /// `velocity` and `spin` are per step. Either every mover has a spin, or none has.
    pub(crate) fn add(&mut self, index: usize, position: [f32; 3], velocity: Vec3, spin: Option<Quat>) {
        self.indices.push(index);
        self.positions.push(position);
        self.velocities.push(velocity);
        if let Some(spin) = spin {
            self.rotations.get_or_insert_default().push(UNTURNED);
            self.spins.push(spin);
        }
    }

    /// Moves in straight lines, bouncing so that no coordinate passes `edge` or `-edge`.
    pub(crate) fn advance(&mut self, edge: f32) {
        for (position, velocity) in self.positions.iter_mut().zip(&mut self.velocities) {
            let from = Vec3::from(*position);
            let leaves = (from + *velocity).abs().cmpgt(Vec3::splat(edge));
            *velocity = Vec3::select(leaves, -*velocity, *velocity);
            *position = (from + *velocity).into();
        }
        for (rotation, spin) in self.rotations.iter_mut().flatten().zip(&self.spins) {
            *rotation = (*spin * Quat::from_array(*rotation)).normalize().into();
        }
    }
}
