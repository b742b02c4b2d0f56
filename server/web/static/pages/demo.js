// The demo's page: the live table, and the simulated box beside it.

import "../table/screen.js";
import "../demo/simulator.js";
