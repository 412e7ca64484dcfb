//! The output: aligned on a terminal, tab-separated otherwise. Each row appears as soon as it is measured.

use std::io::{Result, Write};
use std::time::Duration;

use crate::timing::Measurement;

enum Align {
    Left(usize),
    Right(usize),
}

const COLUMNS: [(&str, Align); 10] = [
    ("scene", Align::Left(12)),
    ("system", Align::Left(12)),
    ("threads", Align::Right(7)),
    ("mean µs", Align::Right(9)),
    ("p99 µs", Align::Right(9)),
    ("counts", Align::Left(48)),
    ("push µs", Align::Right(8)),
    ("step µs", Align::Right(9)),
    ("poll µs", Align::Right(7)),
    ("ratio", Align::Right(7)),
];

pub struct Row<'a> {
    pub scene: &'a str,
    pub system: &'a str,
    pub threads: u32,
    pub measurement: &'a Measurement,
    /// The mean over that of the scene's first system, with as many threads.
    pub ratio: f64,
}

pub struct Table<W> {
    output: W,
    aligned: bool,
}

impl<W: Write> Table<W> {
    /// Writes the headings.
    pub fn start(output: W, aligned: bool) -> Result<Self> {
        let mut table = Self { output, aligned };
        table.write_cells(COLUMNS.map(|(heading, _)| heading.to_owned()))?;
        Ok(table)
    }

    pub fn write(&mut self, row: &Row) -> Result<()> {
        let [push, step, poll] = row.measurement.mean_phases().map(microseconds);
        self.write_cells([
            row.scene.to_owned(),
            row.system.to_owned(),
            row.threads.to_string(),
            microseconds(row.measurement.mean()),
            microseconds(row.measurement.p99()),
            row.measurement.counts.to_string(),
            push,
            step,
            poll,
            format!("{:.2}", row.ratio),
        ])
    }

    fn write_cells(&mut self, mut cells: [String; COLUMNS.len()]) -> Result<()> {
        if self.aligned {
            for (cell, (_, align)) in cells.iter_mut().zip(COLUMNS) {
                *cell = match align {
                    Align::Left(width) => format!("{cell:<width$}"),
                    Align::Right(width) => format!("{cell:>width$}"),
                };
            }
        }
        writeln!(self.output, "{}", cells.join(if self.aligned { "  " } else { "\t" }))
    }
}

fn microseconds(time: Duration) -> String {
    format!("{:.1}", time.as_secs_f64() * 1e6)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::counts::Counts;

    #[test]
    fn piped_rows_are_tab_separated_without_padding() {
        let steps = vec![[1500, 20_000, 300].map(Duration::from_nanos)];
        let measurement = &Measurement { steps, counts: Counts(vec![("enters", 7), ("exits", 3)]) };
        let mut table = Table::start(Vec::new(), false).unwrap();
        table.write(&Row { scene: "rivers", system: "ours", threads: 2, measurement, ratio: 1.0 }).unwrap();
        assert_eq!(
            String::from_utf8(table.output).unwrap(),
            "scene\tsystem\tthreads\tmean µs\tp99 µs\tcounts\tpush µs\tstep µs\tpoll µs\tratio\n\
             rivers\tours\t2\t21.8\t21.8\tenters=7 exits=3\t1.5\t20.0\t0.3\t1.00\n"
        );
    }
}
