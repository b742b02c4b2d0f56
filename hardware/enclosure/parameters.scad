// Every size of the box, in millimetres. After a change, run `make -C hardware`.

// Material. The glass lies flush with the top sheet, so the two are equally thick.
sheet = 4;
kerf = 0.15;
glass_side = 150;
glass_index = 1.52;
window = 120;

// The dark chamber under the window, and the bay in front of it for the Pi and the panel.
chamber = 220;
bay = 130;

// Camera Module 3, standard lens, on 6 mm standoffs. The angles are in degrees.
lens_depth = 180;     // from the top of the glass
lens_height = 15;     // from the floor
view_narrow = 41;
view_wide = 66;
aim_error = 1.5;      // how far off vertical the camera may point

// The LED strips' diffusers, on the chamber's four walls.
light_depth = 55;     // of their middle, from the top of the glass
light_width = 18;
light_standoff = 10;  // from the wall
light_length = 180;

// Buttons. Rows are measured from the front of the bay.
button_hole = 24;
button_pitch = 36;
face_row = 108;
answer_row = 41;
power_hole = 12;
