//! Draws a run from above, with +X to the right and +Z up. The picture brings its own background, so that it reads
//! the same on light and dark pages.

use area_triggers::EventKind;
use glam::DVec2;

use super::footprint::{Ring, footprint};
use super::{Figure, Mark, Track, from_above};

const WIDTH: f64 = 880.0;
const MARGIN: f64 = 32.0;
const MAP_HEIGHTS: (f64, f64) = (160.0, 760.0);
const LEGEND_HEIGHT: f64 = 48.0;
const LEGEND_AREAS: usize = 3;
const LEGEND_NAME_LENGTH: usize = 12;
/// With more events than this, the marks shrink and lose the body's outline.
const UNCROWDED_MARKS: usize = 120;

const BACKGROUND: &str = "#16202e";
const LEGEND_BACKGROUND: &str = "#1e2b3c";
const GRID: &str = "#202d3f";
const INK: &str = "#d5dfeb";
const ENTER: &str = "#6ee7a0";
const EXIT: &str = "#ffa05c";
const AREA_COLOURS: [&str; 4] = ["#3d9df2", "#b48cf2", "#f27fb4", "#3fc9cf"];

pub fn draw(title: &str, tracks: &[&Track], marks: &[Mark]) -> String {
    let (areas, bodies): (Vec<&Track>, Vec<&Track>) = tracks.iter().partition(|track| track.is_area);
    let mut canvas = Canvas::around(tracks);
    canvas.grid();
    for (area, colour) in areas.iter().zip(AREA_COLOURS.iter().cycle()) {
        canvas.area(area, colour);
    }
    for body in &bodies {
        canvas.body(body);
    }
    for mark in marks {
        canvas.mark(mark, marks.len() <= UNCROWDED_MARKS);
    }
    canvas.legend(&areas);

    let height = canvas.map_height + LEGEND_HEIGHT;
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}"
  viewBox="0 0 {WIDTH} {height}" role="img">
<title>{}</title>
<clipPath id="card"><rect width="{WIDTH}" height="{height}" rx="12"/></clipPath>
<g clip-path="url(#card)" fill="none" stroke-linejoin="round" stroke-linecap="round"
  font-size="14" font-family="system-ui, 'Segoe UI', Helvetica, Arial, sans-serif">
<rect width="{WIDTH}" height="{height}" fill="{BACKGROUND}"/>
{}
</g>
</svg>
"#,
        escape(title),
        canvas.elements.join("\n"),
    )
}

struct Canvas {
    center: DVec2,
    pixels_per_metre: f64,
    map_height: f64,
    elements: Vec<String>,
}

impl Canvas {
    fn around(tracks: &[&Track]) -> Self {
        let mut points: Vec<DVec2> = Vec::new();
        for track in tracks {
            points.extend([&track.first, &track.last].into_iter().flat_map(footprint).flatten().map(DVec2::from));
            // An area that stands still may lie far from its own position.
            points.extend(track.paths.iter().filter(|path| !track.is_area || path.len() > 1).flatten());
        }
        let low = points.iter().copied().reduce(DVec2::min).unwrap_or_default();
        let high = points.iter().copied().reduce(DVec2::max).unwrap_or_default();
        let size = if low == high { DVec2::ONE } else { high - low };
        let pixels_per_metre =
            ((DVec2::new(WIDTH, MAP_HEIGHTS.1) - 2.0 * MARGIN) / size.max(DVec2::splat(1e-3))).min_element();
        let map_height = (size.y * pixels_per_metre + 2.0 * MARGIN).round().max(MAP_HEIGHTS.0);
        Self { center: low.midpoint(high), pixels_per_metre, map_height, elements: Vec::new() }
    }

    fn pixel(&self, point: DVec2) -> DVec2 {
        DVec2::new(WIDTH, self.map_height) / 2.0 + (point - self.center) * DVec2::new(1.0, -1.0) * self.pixels_per_metre
    }

    /// The smallest of 1, 2 or 5 times a power of ten that makes a cell 40 pixels wide, in metres.
    fn cell_size(&self) -> f64 {
        let least = 40.0 / self.pixels_per_metre;
        let power = 10_f64.powf(least.log10().floor());
        [1.0, 2.0, 5.0].into_iter().map(|factor| factor * power).find(|&size| size >= least).unwrap_or(10.0 * power)
    }

    fn grid(&mut self) {
        let spacing = self.cell_size() * self.pixels_per_metre;
        let origin = self.pixel(DVec2::ZERO);
        let lines = |through: f64, end: f64| {
            (0..)
                .map(move |line| through.rem_euclid(spacing) + f64::from(line) * spacing)
                .take_while(move |&at| at < end)
        };
        let columns = lines(origin.x, WIDTH).map(|x| format!("M{x:.1} 0v{}", self.map_height));
        let data: String =
            columns.chain(lines(origin.y, self.map_height).map(|y| format!("M0 {y:.1}h{WIDTH}"))).collect();
        self.elements.push(format!(r#"<path d="{data}" stroke="{GRID}"/>"#));
    }

    fn area(&mut self, area: &Track, colour: &str) {
        let (first, last) = (footprint(&area.first), footprint(&area.last));
        if first != last {
            let dashed = format!(r#"stroke="{colour}" stroke-dasharray="4 5""#);
            self.rings(&first, &dashed, &area.name);
            self.paths(area, &dashed);
        }
        self.rings(&last, &area_style(colour), &area.name);
    }

    fn body(&mut self, body: &Track) {
        self.paths(body, &format!(r#"stroke="{INK}" stroke-opacity=".6" stroke-width="1.3""#));
        self.rings(&footprint(&body.last), &format!(r#"fill="{INK}" fill-opacity=".35" stroke="{INK}""#), &body.name);
        self.dot(self.place(&body.last), 2.0, &format!(r#"fill="{INK}""#), &body.name);
    }

    fn mark(&mut self, mark: &Mark, is_uncrowded: bool) {
        if is_uncrowded {
            let style = format!(r#"stroke="{}" stroke-opacity=".7""#, mark_colour(mark.kind));
            self.rings(&footprint(&mark.figure), &style, &mark.caption);
        }
        self.symbol(mark.kind, self.place(&mark.figure), if is_uncrowded { 4.5 } else { 2.5 }, &mark.caption);
    }

    /// A disc for an Enter and a cross for an Exit: they differ without colour, and both show on one spot.
    fn symbol(&mut self, kind: EventKind, at: DVec2, radius: f64, caption: &str) {
        let colour = mark_colour(kind);
        if kind == EventKind::Enter {
            self.dot(at, radius, &format!(r#"fill="{colour}""#), caption);
        } else {
            let (DVec2 { x, y }, side) = (at - 0.75 * radius, 1.5 * radius);
            let data = format!("M{x:.1} {y:.1}l{side} {side}m0 -{side}l-{side} {side}");
            self.path(&data, &format!(r#"stroke="{colour}" stroke-width="{}""#, radius / 2.0), caption);
        }
    }

    fn legend(&mut self, areas: &[&Track]) {
        let (top, y) = (self.map_height, self.map_height + LEGEND_HEIGHT / 2.0);
        self.elements.push(format!(r#"<path d="M0 {top}h{WIDTH}v{LEGEND_HEIGHT}H0z" fill="{LEGEND_BACKGROUND}"/>"#));
        let line = format!(r#"stroke="{INK}" stroke-width="1.3""#);
        let mut x = MARGIN;
        if areas.len() <= LEGEND_AREAS {
            for (area, colour) in areas.iter().zip(AREA_COLOURS) {
                self.path(&format!("M{x} {}h18v12h-18z", y - 6.0), &area_style(colour), &area.name);
                x = self.label(x + 26.0, y, &shorten(&area.name));
            }
        }
        self.path(&format!("M{x} {y}h18"), &line, "path");
        x = self.label(x + 26.0, y, "path");
        for (kind, word) in [(EventKind::Enter, "Enter"), (EventKind::Exit, "Exit")] {
            self.symbol(kind, DVec2::new(x + 5.0, y), 4.5, word);
            x = self.label(x + 18.0, y, word);
        }

        let metres = self.cell_size();
        let (length, right) = (metres * self.pixels_per_metre, WIDTH - MARGIN);
        self.path(&format!("M{right} {}v6h-{length:.1}v-6", y - 3.0), &line, "one cell of the grid");
        self.text(right - length - 8.0, y, "end", &format!("{} m", metres as f32));
    }

    /// Returns where the next entry of the legend starts. The reader's font is unknown, so the width is a guess.
    fn label(&mut self, x: f64, y: f64, text: &str) -> f64 {
        self.text(x, y, "start", text);
        x + 7.5 * text.chars().count() as f64 + 24.0
    }

    fn text(&mut self, x: f64, middle: f64, anchor: &str, text: &str) {
        let (y, text) = (middle + 5.0, escape(text));
        self.elements.push(format!(r#"<text x="{x:.1}" y="{y}" text-anchor="{anchor}" fill="{INK}">{text}</text>"#));
    }

    fn place(&self, figure: &Figure) -> DVec2 {
        self.pixel(from_above(figure.position))
    }

    fn paths(&mut self, track: &Track, style: &str) {
        let moves = track.paths.iter().filter(|path| path.len() > 1);
        let data: String = moves.map(|path| self.line_through(path.iter().copied())).collect();
        self.path(&data, style, &track.name);
    }

    fn rings(&mut self, rings: &[Ring], style: &str, caption: &str) {
        let rings = rings.iter().filter(|ring| !ring.is_empty());
        let data: String = rings.map(|ring| self.line_through(ring.iter().copied().map(DVec2::from)) + "z").collect();
        self.path(&data, style, caption);
    }

    fn line_through(&self, points: impl Iterator<Item = DVec2>) -> String {
        let pixels = points.map(|point| self.pixel(point)).map(|DVec2 { x, y }| format!("{x:.1},{y:.1}"));
        format!("M{}", pixels.collect::<Vec<_>>().join(" "))
    }

    fn path(&mut self, data: &str, style: &str, caption: &str) {
        if !data.is_empty() {
            self.elements.push(format!(r#"<path d="{data}" {style}><title>{}</title></path>"#, escape(caption)));
        }
    }

    fn dot(&mut self, DVec2 { x, y }: DVec2, radius: f64, style: &str, caption: &str) {
        let title = escape(caption);
        self.elements
            .push(format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius}" {style}><title>{title}</title></circle>"#));
    }
}

fn area_style(colour: &str) -> String {
    format!(r#"fill="{colour}" fill-opacity=".38" stroke="{colour}" stroke-width="1.5""#)
}

fn mark_colour(kind: EventKind) -> &'static str {
    if kind == EventKind::Enter { ENTER } else { EXIT }
}

fn shorten(name: &str) -> String {
    match name.char_indices().nth(LEGEND_NAME_LENGTH) {
        Some((end, _)) => format!("{}…", &name[..end]),
        None => name.to_owned(),
    }
}

/// Also blanks the characters that XML has no way to hold.
fn escape(text: &str) -> String {
    let is_forbidden = |character: char| character.is_control() || matches!(character, '\u{FFFE}' | '\u{FFFF}');
    text.replace(is_forbidden, " ").replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
