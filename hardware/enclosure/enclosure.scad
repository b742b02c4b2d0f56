// The box. Open this file to see it; `part` picks a flat part to export instead.
include <parts.scad>
use <optics.scad>

part = "both"; // [both, bottom, side, front, divider, back, mask, top]

check_optics();

module board() color("burlywood") linear_extrude(sheet) children();
module across(y) translate([sheet, y + sheet, 0]) rotate([90, 0, 0]) board() children();
module along(x) translate([x, 0, 0]) rotate([90, 0, 90]) board() children();

module lights(turns) color("white") for (turn = turns)
    translate([axis.x, axis.y, light_height]) rotate(turn) translate([0, (chamber - light_standoff) / 2, 0])
        cube([light_length, light_standoff, light_width], center = true);

module electronics() {
    color("green") translate([axis.x - 12.5, axis.y - 9.5, 6]) cube([25, 24, 1]);
    color("black") translate([axis.x, axis.y, 7]) cylinder(d = 10, h = lens_height - 7);
    color("green") translate([pi_corner.x - 3.5, pi_corner.y - 3.5, 6]) cube([85, 56, 2]);
    color("silver") translate([pi_corner.x + 62, pi_corner.y - 1, 8]) cube([21, 51, 15]);
}

module button(place, colour) color(colour) translate(place) cylinder(d = button_hole + 3, h = 5);

module lid() translate([0, 0, height]) {
    board() mask();
    translate([0, 0, sheet]) board() top();
    translate([0, 0, 2 * sheet]) {
        for (place = faces) button(place, "white");
        for (i = [0:2]) button(answers[i], ["gold", "forestgreen", "firebrick"][i]);
    }
    color("lightblue", 0.45) translate([axis.x, axis.y, 1.5 * sheet + 0.05])
        cube([glass_side, glass_side, sheet], center = true);
}

module shell() {
    translate([0, 0, -sheet]) board() bottom();
    along(0) side();
    across(cross_walls[0]) front();
    across(cross_walls[1]) divider();
    across(cross_walls[2]) back();
    color("black") translate([width / 2, 0, power_height]) rotate([90, 0, 0]) cylinder(d = power_hole + 3, h = 3);
    electronics();
}

module closed() {
    shell();
    along(width - sheet) side();
    lights([0, 90, 180, 270]);
    lid();
}

// Without its right side and with the lid raised. The cone is what the camera sees of the window.
module opened() {
    shell();
    lights([0, 90, 180]);
    color("deepskyblue", 0.3) translate([axis.x, axis.y, lens_height])
        cylinder(d1 = 1, d2 = window, h = lens_depth - sheet);
    translate([0, 0, 110]) lid();
}

if (part == "both") {
    closed();
    translate([width + 120, length / 2 + 130, 0]) opened();
} else offset(delta = kerf / 2) {
    if (part == "bottom") bottom();
    if (part == "side") side();
    if (part == "front") front();
    if (part == "divider") divider();
    if (part == "back") back();
    if (part == "mask") mask();
    if (part == "top") top();
}
