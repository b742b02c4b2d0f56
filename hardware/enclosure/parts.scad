// The flat parts. x runs left to right, y front to back, from the box's outer front left corner.
include <parameters.scad>

$fn = 64;
tab = 24;
width = chamber + 2 * sheet;
length = bay + chamber + 3 * sheet;
height = lens_height + lens_depth - 2 * sheet;  // from the floor up to the mask
axis = [width / 2, length - sheet - chamber / 2];
cross_walls = [0, sheet + bay, length - sheet];
light_height = lens_height + lens_depth - light_depth;
power_height = 40;

faces = [for (i = [0:5]) [width / 2 + (i - 2.5) * button_pitch, sheet + face_row]];
answers = [for (i = [0:2]) [width / 2 + (i - 1) * 2 * button_pitch, sheet + answer_row]];

// The camera's lens lies between one pair of its four screws; its ribbon leaves towards the bay.
camera_screws = [for (x = [-10.5, 10.5], y = [0, 12.5]) axis + [x, y]];
pi_corner = [width / 2 - 29, sheet + 40];
pi_screws = [for (x = [0, 58], y = [0, 49]) pi_corner + [x, y]];
zero_screws = [for (x = [0, 58]) pi_corner + [x, 23]];

module holes(places, diameter) for (place = places) translate(place) circle(d = diameter);

module tabs_along(edge) for (at = [1, 3, 5]) translate([at * edge / 6 - tab / 2, 0]) square([tab, sheet]);
module tabs_up(edge) mirror([1, -1]) tabs_along(edge);

// Holes for the screws of a light's channel, which also mark its height.
module light_screws(middle) holes([for (x = [-60, 60]) [middle + x, light_height]], 3);

module deck() difference() {
    square([width, length]);
    for (x = [0, width - sheet]) translate([x, 0]) tabs_up(length);
    for (y = cross_walls) translate([sheet, y]) tabs_along(chamber);
}

module wall(edge) {
    square([edge, height]);
    for (y = [-sheet, height]) translate([0, y]) tabs_along(edge);
}

module cross_wall() {
    wall(chamber);
    for (x = [-sheet, chamber]) translate([x, 0]) tabs_up(height);
}

module bottom() difference() {
    deck();
    holes(camera_screws, 2.2);
    holes(concat(pi_screws, zero_screws), 2.7);
}

module side() difference() {
    wall(length);
    for (x = cross_walls) translate([x, 0]) tabs_up(height);
    light_screws(axis.y);
    // Cables and air get into the bay only, so the chamber stays dark.
    hull() holes([for (x = [-15, 15]) [sheet + bay / 2 + x, 24]], 24);
    for (x = [-3:3]) hull() holes([for (y = [0.5, 0.75]) [sheet + bay / 2 + 12 * x, y * height]], 4);
}

module front() difference() {
    cross_wall();
    holes([[chamber / 2, power_height]], power_hole);
}

module back() difference() {
    cross_wall();
    light_screws(chamber / 2);
}

module divider() difference() {
    back();
    translate([chamber / 2 - 10, 6]) square([20, 3]);  // the camera's ribbon
    holes([[10, light_height]], 6);                    // the lights' wires
}

// Carries the glass. It is open under the panel, because snap-in buttons grip only one sheet.
module mask() difference() {
    deck();
    holes([axis], window);
    holes(concat(faces, answers), button_hole + 9);
}

module top() difference() {
    square([width, length]);
    translate(axis) square(glass_side + 1, center = true);
    holes(concat(faces, answers), button_hole);
}
