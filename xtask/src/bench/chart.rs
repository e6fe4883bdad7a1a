//! Draws the times of `rewrite` as a bar chart.

use super::is_large;
use super::rewrite::Comparison;

const LABEL_WIDTH: f64 = 120.0;
const BAR_WIDTH: f64 = 480.0;
const COLORS: [&str; 2] = ["#9aa3ad", "#1f6feb"];

/// Returns an SVG document with one panel for each titled list of comparisons. Each panel has its own scale.
pub fn draw(panels: &[(&str, &[Comparison])]) -> String {
    let (mut shapes, mut y) = (String::new(), 0);
    for (title, comparisons) in panels {
        let [grey, blue] = COLORS;
        y += 30;
        shapes += &format!(
            "<text x='10' y='{y}' font-size='14'><tspan font-weight='bold'>{title}: </tspan>\
             <tspan fill='{blue}'>irgraft with two passes</tspan> and <tspan fill='{grey}'>opt 22 with none</tspan></text>\n"
        );
        y += 14;
        let longest = comparisons.iter().map(|comparison| comparison.opt.seconds).fold(0.0, f64::max);
        for comparison in comparisons.iter().filter(|comparison| is_large(comparison.megabytes)) {
            shapes += &format!(
                "<text x='{}' y='{}' text-anchor='end'>{}</text>\n",
                LABEL_WIDTH - 8.0,
                y + 17,
                comparison.name
            );
            for (seconds, color) in [comparison.opt.seconds, comparison.irgraft.seconds].into_iter().zip(COLORS) {
                let width = BAR_WIDTH * seconds / longest;
                shapes += &format!(
                    "<rect x='{LABEL_WIDTH}' y='{y}' width='{width:.1}' height='12' fill='{color}'/>\
                     <text x='{:.1}' y='{}' font-size='11'>{:.0} ms</text>\n",
                    LABEL_WIDTH + width + 5.0,
                    y + 10,
                    seconds * 1e3
                );
                y += 13;
            }
            y += 8;
        }
    }
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='680' height='{}' font-family='sans-serif' font-size='12'>\n\
         <rect width='100%' height='100%' fill='white'/>\n{shapes}</svg>\n",
        y + 10
    )
}
