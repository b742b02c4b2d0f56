// Refuses sizes with which the camera would miss part of the window, or see a light in it.
// Radii are from the lens's axis. Only the lowest face of the glass needs checking for glints:
// the top face and the dice mirror the lights further out.
include <parameters.scad>

lens_to_glass = lens_depth - sheet;

// Where a ray that leaves the lens at `angle` comes out on top of the glass.
function reach(angle) = lens_to_glass * tan(angle) + sheet * tan(asin(sin(angle) / glass_index));

// Dice are seen only through the mask, which lies against the underside of the glass.
window_radius = reach(atan(window / 2 / lens_to_glass));
seen_radius = reach(view_narrow / 2 - aim_error);

// The glass mirrors the point of a light that is nearest the axis and deepest closest to the middle.
light_offset = chamber / 2 - light_standoff;
light_to_glass = light_depth + light_width / 2 - sheet;
glint_radius = light_offset * lens_to_glass / (lens_to_glass + light_to_glass);

// How far out the camera sees at the height of the lights' upper edge.
view_at_lights = (lens_depth - light_depth + light_width / 2) * tan(view_wide / 2 + aim_error);

module check_optics() {
    echo(window_radius = window_radius, seen_radius = seen_radius, glint_radius = glint_radius,
         view_at_lights = view_at_lights, light_offset = light_offset);
    assert(seen_radius > window_radius, "The camera misses the window's edge: raise lens_depth.");
    assert(glint_radius > window / 2, "The lights glint in the window: widen chamber or lessen light_depth.");
    assert(view_at_lights < light_offset, "The camera sees the lights: widen chamber.");
}
