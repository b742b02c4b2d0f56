import io
import struct
import warnings

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ExifTags, Image
from pillow_heif import register_heif_opener

from vision.cameras import BrowserCamera, CameraError, usable_frames
from vision.frames import Frame
from vision.pictures import NotAPicture, PictureError, PictureTooLarge, load_picture

register_heif_opener()  # to write them

pytestmark = pytest.mark.filterwarnings("ignore:::PIL")  # it warns of huge and damaged files

ORANGE = Image.new("RGB", (6, 4), (250, 120, 0))


@pytest.mark.parametrize("suffix", ["png", "jpg", "webp", "avif", "heic", "tiff", "bmp", "gif", "ppm"])
def test_a_picture_loads_as_blue_green_red_whatever_its_name(tmp_path, suffix):
    ORANGE.save(tmp_path / f"a.{suffix}")
    renamed = (tmp_path / f"a.{suffix}").rename(tmp_path / "kocká 100%.dat")
    assert np.allclose(load_picture(renamed), np.full((4, 6, 3), (0, 120, 250)), atol=6)


@pytest.mark.parametrize("name", ["a.jpg", "a.heic"])
def test_a_phone_photo_is_turned_upright(tmp_path, name):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    ORANGE.save(tmp_path / name, exif=exif.tobytes())
    assert load_picture(tmp_path / name).shape == (6, 4, 3)


@pytest.mark.parametrize("kind", ["jpeg", "png", "heif"])
@pytest.mark.parametrize(("longest", "shape"), [(150, (100, 150, 3)), (9000, (400, 600, 3))])
def test_an_upload_is_shrunk_but_never_enlarged(kind, longest, shape):
    ORANGE.resize((600, 400)).save(upload := io.BytesIO(), kind)
    assert load_picture(upload, longest=longest).shape == shape


@pytest.mark.parametrize(
    ("mode", "colour", "level"),
    [("L", 77, 77), ("1", 1, 255), ("I;16", 0x4D00, 77), ("LA", (77, 255), 77), ("RGBA", (9, 9, 9, 0), 128)],
)
def test_grey_deep_and_transparent_pictures_become_8_bit_colour(tmp_path, mode, colour, level):
    Image.new(mode, (1, 1), colour).save(tmp_path / "a.png")
    assert load_picture(tmp_path / "a.png").tolist() == [[[level] * 3]]


@pytest.mark.parametrize("side", [11_000, 60_000])
def test_a_huge_picture_is_refused_from_its_header(tmp_path, side):
    (tmp_path / "a.pgm").write_text(f"P5 {side} {side} 255\n")
    with pytest.raises(PictureError, match="limit of 120 megapixels"):
        load_picture(tmp_path / "a.pgm")


def test_each_failure_names_its_cause(tmp_path):
    with pytest.raises(PictureError, match="No such file"):
        load_picture(tmp_path / "a.png")
    (tmp_path / "a.png").write_text("not a picture")
    with pytest.raises(NotAPicture):
        load_picture(tmp_path / "a.png")
    Image.effect_noise((99, 99), 50).save(tmp_path / "a.jpg")
    (tmp_path / "a.jpg").write_bytes((tmp_path / "a.jpg").read_bytes()[:2000])
    with pytest.raises(PictureError, match="cut short"):
        load_picture(tmp_path / "a.jpg")


@given(st.sampled_from(["png", "jpeg", "webp", "avif", "heif", "tiff", "bmp", "gif"]), st.data())
def test_a_damaged_file_loads_or_is_refused_in_a_sentence(tmp_path_factory, kind, data):
    ORANGE.save(buffer := io.BytesIO(), kind)
    whole = buffer.getvalue()
    start = data.draw(st.integers(0, len(whole)))
    patch = data.draw(st.binary(max_size=4))
    path = tmp_path_factory.getbasetemp() / "damaged"
    path.write_bytes(whole[:start] + (patch and patch + whole[start + len(patch) :]))
    try:
        picture = load_picture(path)
    except PictureError as error:
        assert str(error).endswith(".")
    else:
        assert (picture.dtype, picture.shape[2]) == (np.uint8, 3)


def saved(kind, size, mode="RGB", **options):
    Image.new(mode, size).save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def jpeg_header(width, height, **options):
    """A small JPEG that claims this size."""
    small = struct.pack(">BHH", 8, 24, 40)
    return saved("jpeg", (40, 24), **options).replace(small, struct.pack(">BHH", 8, height, width))


ALL_COLOURS_IN_A_SCAN, ONE_COLOUR_IN_A_SCAN = b"\xff\xda\x00\x0c\x03", b"\xff\xda\x00\x0c\x01"


@pytest.mark.parametrize(
    ("make", "limit"),
    [
        (lambda: saved("png", (4000, 3300), "1")[:200], 13),
        (lambda: saved("webp", (2400, 1700), lossless=True, method=0, quality=0), 4),
        (lambda: jpeg_header(8000, 6000, progressive=True), 13),
        (lambda: jpeg_header(4000, 3000, progressive=True, subsampling="4:4:4"), 4),
        (lambda: jpeg_header(8000, 6000).replace(ALL_COLOURS_IN_A_SCAN, ONE_COLOUR_IN_A_SCAN), 13),
        (lambda: jpeg_header(12_000, 11_000), 120),
    ],
    ids=["png", "webp", "progressive", "progressive in full colour", "a scan for each colour", "jpeg"],
)
def test_an_upload_that_would_take_much_memory_is_refused_with_its_limit(make, limit):
    with pytest.raises(PictureTooLarge, match=f"limit of {limit} megapixels. Use a smaller"):
        load_picture(io.BytesIO(make()), longest=2048)


def test_a_48_megapixel_jpeg_is_taken():
    upload = io.BytesIO(saved("jpeg", (8000, 6000), "L"))
    assert load_picture(upload, longest=1000).shape == (750, 1000, 3)


def test_an_upload_that_is_one_long_line_is_refused():
    with pytest.raises(PictureError, match="20000 pixels long"):
        load_picture(io.BytesIO(saved("png", (1, 30_000))), longest=2048)


def test_shrinking_in_strips_leaves_no_seams():
    noise = Image.effect_noise((700, 901), 60).convert("RGB")
    noise.save(upload := io.BytesIO(), "png")
    assert np.allclose(load_picture(upload, longest=400), noise.resize((311, 400)), atol=2)


def test_loading_leaves_the_warning_filters_alone():
    seen = []

    class Upload(io.BytesIO):
        def read(self, *size):
            seen.append(list(warnings.filters))
            return super().read(*size)

    load_picture(Upload(saved("png", (6, 4))))
    assert seen and all(filters == warnings.filters for filters in seen)


@pytest.mark.parametrize("size", [(1920, 1), (100, 500), (3840, 2160)])
def test_frames_that_would_take_much_memory_to_watch_are_refused(size):
    frames = (Frame(0, jpeg_header(*size)) for _ in range(1))
    with pytest.raises(CameraError, match=f"{size[0]} by {size[1]} pixels.*Set the camera"):
        next(usable_frames(frames))
    with pytest.raises(PictureError, match="at most 1920"):
        BrowserCamera().receive("phone", jpeg_header(*size))
