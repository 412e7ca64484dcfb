//! An SVG that plays the frames in a loop. Viewers that do not animate show one of them.

use glam::Vec2;

use super::{Frame, POND_SIZE, ROCKS};

const PIXELS_PER_METRE: f32 = 10.0;
const MARGIN: f32 = 20.0;
const STILL_FRAME: usize = 90;
const FISH_COLOURS: [&str; 3] = ["#ffe07a", "#ffc861", "#fff1bd"];

pub fn animate(frames: &[Frame], seconds_per_frame: f32) -> String {
    let Vec2 { x: pond_width, y: pond_height } = POND_SIZE * PIXELS_PER_METRE;
    let (width, height) = (pond_width + 2.0 * MARGIN, pond_height + 2.0 * MARGIN);
    let seconds = seconds_per_frame * (frames.len() - 1) as f32;
    let fish = 0..frames[0].len();
    let rocks: String = ROCKS.into_iter().map(rock).collect();
    let still: String = fish.clone().map(|fish| still_fish(frames, fish)).collect();
    let swimming: String = fish.map(|fish| swimming_fish(frames, fish, seconds)).collect();
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}"
  viewBox="0 0 {width} {height}" role="img">
<title>Scattered fish form a school, which parts around rocks and joins again</title>
<rect width="{width}" height="{height}" rx="12" fill="#16202e"/>
<rect x="{MARGIN}" y="{MARGIN}" width="{pond_width}" height="{pond_height}" fill="#1b3a5a" stroke="#3d9df2"/>
{rocks}<g><set attributeName="display" to="none"/>
{still}</g>
<g visibility="hidden"><set attributeName="visibility" to="visible"/>
{swimming}</g>
</svg>
"##
    )
}

fn rock((center, radius): (Vec2, f32)) -> String {
    let (Vec2 { x, y }, radius) = (pixel(center), radius * PIXELS_PER_METRE);
    format!(r##"<circle cx="{x}" cy="{y}" r="{radius}" fill="#56657a" stroke="#8b9bb0"/>"##) + "\n"
}

fn still_fish(frames: &[Frame], fish: usize) -> String {
    let [at, next] = [STILL_FRAME, STILL_FRAME + 1].map(|frame| pixel(frames[frame][fish]));
    let degrees = (next - at).to_angle().to_degrees();
    format!(r#"<path {} transform="translate({:.0} {:.0})rotate({degrees:.0})"/>"#, outline(fish), at.x, at.y) + "\n"
}

fn swimming_fish(frames: &[Frame], fish: usize, seconds: f32) -> String {
    let places = frames.iter().map(|frame| pixel(frame[fish])).map(|Vec2 { x, y }| format!("{x:.0},{y:.0}"));
    let timing = format!(r#"dur="{seconds:.1}s" repeatCount="indefinite" calcMode="linear" rotate="auto""#);
    let values = places.collect::<Vec<_>>().join(";");
    format!(r#"<path {}><animateMotion {timing} values="{values}"/></path>"#, outline(fish)) + "\n"
}

/// An arrowhead that points along +X.
fn outline(fish: usize) -> String {
    format!(r#"d="M5 0-4 3-2 0-4-3z" fill="{}""#, FISH_COLOURS[fish % FISH_COLOURS.len()])
}

fn pixel(place: Vec2) -> Vec2 {
    (place * Vec2::new(1.0, -1.0) + POND_SIZE / 2.0) * PIXELS_PER_METRE + MARGIN
}
