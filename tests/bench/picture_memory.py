"""Sends the real server the largest picture of each kind that it takes: python -m tests.bench.picture_memory

Meanwhile it watches the largest frames that it takes, and holds the largest solution of a game. Linux only.
"""

import sys
import tempfile
import time
from io import BytesIO
from pathlib import Path

import cv2
import numpy as np
from PIL import Image
from pillow_heif import register_heif_opener

from tests.bench.table.process import Refused, TableProcess, megabytes
from vision.pictures import to_jpeg

MOST_MEGABYTES = 350
QUICK_HEIC = {"enc_params": {"preset": "ultrafast"}}
PICTURES = [
    ("jpeg", "RGB", (12_600, 9_500), {}),
    ("jpeg", "RGB", (6_550, 6_550), {}),  # the largest that is decoded at half size
    ("jpeg", "RGB", (4_160, 3_120), {"progressive": True, "subsampling": "4:4:4"}),
    ("png", "RGBA", (4_160, 3_120), {"compress_level": 1}),
    ("heif", "RGB", (4_160, 3_120), QUICK_HEIC),
    ("heif", "RGBA", (2_300, 1_730), QUICK_HEIC | {"chroma": 444}),
    ("webp", "RGBA", (2_300, 1_730), {"method": 0}),
    ("avif", "RGBA", (2_300, 1_730), {"speed": 10, "subsampling": "4:4:4"}),
    ("png", "1", (12_600, 9_500), {}),  # past the limit
]
FRAME_SIZE = 1920, 1090


def frame(seed):
    return to_jpeg(
        cv2.resize(np.random.default_rng(seed).integers(0, 256, (60, 80, 3), np.uint8), FRAME_SIZE)
    )


def answer(table, path, upload):
    try:
        table.visit(path, upload)
    except Refused as refusal:
        return refusal.status
    return 200


def main():
    register_heif_opener()
    with tempfile.TemporaryDirectory() as folder, TableProcess(Path(folder), camera="browser") as table:
        table.first_page()
        table.post("/api/games", {"kind": "yatzy", "players": ["Anna", "Béla"]})
        table.post("/api/actions", {"type": "throw", "faces": [1, 2, 3, 4, 6]})
        while b'"options"' not in table.visit("/api/coach"):
            time.sleep(1)
        for seed, (kind, mode, size, options) in enumerate(PICTURES):
            Image.new(mode, size).save(upload := BytesIO(), kind, **options)
            still = frame(seed)
            for _ in range(8):
                table.visit("/api/camera/frames?sender=bench", still)
                time.sleep(0.1)
            before, started = table.megabytes(), time.perf_counter()
            status = answer(table, "/api/photo", upload.getvalue())
            seconds, peak = time.perf_counter() - started, megabytes(table.process.pid, "VmHWM")
            print(kind, mode, size, f"answered {status} in {seconds:.2f} s")
            print(f"  {before:.0f} MB before it, and {peak:.0f} MB at most so far")
    sys.exit(peak > MOST_MEGABYTES)


if __name__ == "__main__":
    main()
