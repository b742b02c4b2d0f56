"""Sends the real server the largest picture of each kind that it takes: python -m tests.bench.picture_memory

Each is padded to the largest size of a file. Meanwhile the server watches the largest frames that it takes,
and holds the largest solution of a game. Linux only.
"""

import sys
import tempfile
import time
from copy import deepcopy
from io import BytesIO
from pathlib import Path

import cv2
import numpy as np
from PIL import Image
from pillow_heif import register_heif_opener

from server.web.camera import PHOTO_KIB
from tests.bench.table.process import Refused, TableProcess, megabytes
from vision.pictures import to_jpeg

MOST_MEGABYTES = 350
QUICK_HEIC = {"enc_params": {"preset": "ultrafast"}}
PICTURES = [
    ("jpeg", "RGB", (12_600, 9_500), {}),
    ("jpeg", "RGB", (6_550, 6_550), {}),  # the largest that is decoded at half size
    ("jpeg", "RGB", (4_160, 3_120), {"progressive": True}),
    ("jpeg", "CMYK", (2_300, 1_730), {"progressive": True}),
    ("png", "RGBA", (4_160, 3_120), {"compress_level": 1}),
    ("heif", "RGB", (4_160, 3_120), QUICK_HEIC),
    ("heif", "RGBA", (2_300, 1_730), QUICK_HEIC | {"chroma": 444}),
    ("webp", "RGBA", (2_300, 1_730), {"method": 0}),
    ("avif", "RGBA", (2_300, 1_730), {"speed": 10, "subsampling": "4:4:4"}),
]
FRAME_SIZE, FRAMES = (1920, 1090), 8
NO_DICE = 409


def speckles(seed):
    return np.random.default_rng(seed).integers(0, 256, (60, 80, 3), np.uint8)


def answer(table, path, upload):
    try:
        table.visit(path, upload)
    except Refused as refusal:
        return refusal.status
    return 200


def upload_of(seed, kind, mode, size, options):
    picture = Image.fromarray(speckles(seed)).convert(mode).resize(size, Image.Resampling.NEAREST)
    picture.save(upload := BytesIO(), kind, **deepcopy(options))  # the HEIC encoder changes them
    return upload.getvalue().ljust(PHOTO_KIB * 1024, b"\0")


def peak_of(uploads, frames):
    """The most megabytes of a fresh table that is sent these, each after so many frames."""
    camera = "browser" if frames else "none"
    with tempfile.TemporaryDirectory() as folder, TableProcess(Path(folder), camera=camera) as table:
        table.first_page()
        table.post("/api/games", {"kind": "yatzy", "players": ["Anna", "Béla"]})
        table.post("/api/actions", {"type": "throw", "faces": [1, 2, 3, 4, 6]})
        while b'"options"' not in table.visit("/api/coach"):
            time.sleep(1)
        for seed, upload in enumerate(uploads):
            still = to_jpeg(cv2.resize(speckles(seed), FRAME_SIZE))
            for _ in range(frames):
                table.visit("/api/camera/frames?sender=bench", still)
                time.sleep(0.1)
            if (status := answer(table, "/api/photo", upload)) != NO_DICE:
                sys.exit(f"Picture {seed} was not read: the answer was {status}.")
        return megabytes(table.process.pid, "VmHWM")


def main():
    register_heif_opener()
    uploads = [upload_of(seed, *picture) for seed, picture in enumerate(PICTURES)]
    peaks = {
        f"{kind} {mode} {size}, while watching": peak_of([upload], FRAMES)
        for (kind, mode, size, _), upload in zip(PICTURES, uploads, strict=True)
    }
    peaks["all of them twice, with no camera"] = peak_of(uploads * 2, 0)
    peaks["all of them twice, while watching"] = peak_of(uploads * 2, FRAMES)
    for name, peak in peaks.items():
        print(f"{name:48}{peak:5.0f} MB{', MISSED' * (peak > MOST_MEGABYTES)}")
    sys.exit(max(peaks.values()) > MOST_MEGABYTES)


if __name__ == "__main__":
    main()
