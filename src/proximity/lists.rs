//! Every sensor's occupants as of the last step.
//!
//! They stay in the buffers that the step wrote them to. Those are swapped with the ones for the next step.

#[derive(Clone, Copy, Default)]
struct Span {
    buffer: u32,
    start: u32,
    len: u32,
}

#[derive(Default)]
pub struct Lists {
    buffers: Vec<Vec<u32>>,
    spans: Vec<Span>,
}

impl Lists {
    pub fn grow(&mut self, sensors: usize) {
        self.spans.resize(sensors, Span::default());
    }

    #[inline]
    pub fn of(&self, sensor: u32) -> &[u32] {
        match self.spans.get(sensor as usize) {
            None | Some(Span { len: 0, .. }) => &[],
            Some(span) => &self.buffers[span.buffer as usize][span.start as usize..][..span.len as usize],
        }
    }

    /// Takes lists that lie end to end, with each one's sensor and length, and leaves a buffer with as much room.
    pub fn replace(&mut self, buffer: usize, lists: &mut Vec<u32>, lengths: impl Iterator<Item = (u32, u32)>) {
        if self.buffers.len() <= buffer {
            self.buffers.resize_with(buffer + 1, Vec::new);
        }
        let mut start = 0;
        for (sensor, len) in lengths {
            self.spans[sensor as usize] = Span { buffer: buffer as u32, start, len };
            start += len;
        }
        std::mem::swap(&mut self.buffers[buffer], lists);
        super::clear_with_room(lists, start as usize);
    }
}
