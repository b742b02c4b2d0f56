"""Stands in for rpicam-vid. What it does and sees is set by files in the folder named first."""

import argparse
import itertools
import json
import os
import sys
import time
from pathlib import Path

folder = Path(sys.argv.pop(1))
parser = argparse.ArgumentParser(allow_abbrev=False)
for flag in "-n", "--flush", "--list-cameras":
    parser.add_argument(flag, action="store_true")
options_with_values = """-t -v -o --codec --framerate --mode --width --height --exposure --ev --shutter --gain
    --awbgains --lens-position --autofocus-mode --autofocus-range --metadata"""
for option in options_with_values.split():
    parser.add_argument(option)
options = parser.parse_args()
camera = json.loads((folder / "camera.json").read_text())

if options.list_cameras:
    print(f"Available cameras\n-----------------\n0 : {camera['sensor']} [4608x2592 10-bit RGGB]")
    sys.exit()
(folder / "last-run.json").write_text(json.dumps(vars(options) | {"pid": os.getpid()}))
if not camera["plugged_in"]:
    sys.exit("ERROR: *** no cameras available ***")
if options.metadata:
    chosen = {"ExposureTime": 20000, "AnalogueGain": 2.0, "ColourGains": [1.9, 1.7], "LensPosition": 5.5}
    Path(options.metadata).write_text(json.dumps([{"ExposureTime": 1}, chosen]))
    sys.exit()

jpegs = [path.read_bytes() for path in sorted(folder.glob("*.jpg"))]
for jpeg in itertools.cycle(jpegs) if camera["then"] == "repeat" else jpegs:
    sys.stdout.buffer.write(jpeg)
    sys.stdout.buffer.flush()
    time.sleep(camera["interval"])
if camera["then"] == "stall":
    time.sleep(60)
sys.exit("ERROR: *** Device timeout detected ***")
