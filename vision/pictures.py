"""Picture files, as cameras, phones and editors save them."""

import math
import struct
from functools import cache
from os import PathLike
from pathlib import Path
from typing import IO

import cv2
import numpy as np
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError
from PIL.GifImagePlugin import GifImageFile
from PIL.JpegImagePlugin import JpegImageFile, get_sampling

from vision.reading import Picture

MAX_MEGAPIXELS = 120
# A picture that is to be shrunk is decoded in about 120 MB. That is so many megapixels of most kinds, and of
# those whose decoder holds several copies. Only a JPEG in one scan can be decoded at a smaller size.
_USUAL_MEGAPIXELS, _COSTLY_MEGAPIXELS = 13, 4
# In pixels. Decoding and shrinking also take memory for each row and column.
_LONGEST_TO_SHRINK = 20_000
# A JPEG is decoded at a half, a quarter or an eighth of its size, if that is this share of the size wanted.
_NEAR_ENOUGH = 0.8
_STRIP_ROWS = 64
_START_OF_SCAN = 0xFFDA
_HALVED = 2  # Pillow's number for 4:2:0, which has colour at half the resolution
# Pillow would also hand some formats to outside programs; a camera writes none of those.
_FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "HEIF", "TIFF", "BMP", "GIF", "PPM")
_BEHIND_TRANSPARENCY = (128, 128, 128, 255)  # grey sets off light and dark dice alike


class PictureError(Exception):
    """A picture or clip can't be used. The message is a sentence that says why."""


class NotAPicture(PictureError):
    """The file is in no picture format. It may still be a clip."""


class PictureTooLarge(PictureError):
    """The picture has more than `megapixels`, the limit for its kind."""

    def __init__(self, megapixels: int) -> None:
        super().__init__(
            f"The picture is larger than the limit of {megapixels} megapixels. Use a smaller copy."
        )
        self.megapixels = megapixels


@cache
def _learn_heif() -> None:
    from pillow_heif import register_heif_opener  # 4 MB that a table with a live camera may never need

    register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)


def load_picture(path: Path | str | IO[bytes], *, longest: int | None = None) -> Picture:
    """Decodes a file upright and in 8-bit colour.

    Given `longest`, it is shrunk to at most so many pixels a side, and refused if it is costly to decode.
    """
    _learn_heif()
    try:
        with Image.open(path, formats=_FORMATS) as image:
            if isinstance(image, GifImageFile) and image.is_animated:
                raise NotAPicture("The file is an animation.")
            limit = _megapixels_to_shrink(image) if longest else MAX_MEGAPIXELS
            if image.width * image.height > limit * 1e6:
                raise PictureTooLarge(limit)
            if longest and max(image.size) > _LONGEST_TO_SHRINK:
                raise PictureError(
                    f"The picture is over {_LONGEST_TO_SHRINK} pixels long. Use a smaller copy."
                )
            longest, orientation = longest or max(image.size), ExifTags.Base.Orientation
            if not (is_heif := image.format == "HEIF" and image.mode == "RGB"):
                coloured = _shrunk_in_colour(image, longest)
                coloured.getexif()[orientation] = image.getexif().get(orientation, 1)
        del image  # its pixels, or its copy of the file
        if is_heif:
            return _shrunk_heif(path, longest)
        ImageOps.exif_transpose(coloured, in_place=True)
        return np.asarray(cv2.cvtColor(np.asarray(coloured), cv2.COLOR_RGB2BGR), np.uint8)
    except UnidentifiedImageError:
        raise NotAPicture("The file is not a picture in a known format, such as JPEG or PNG.") from None
    except Image.DecompressionBombError:
        raise PictureTooLarge(MAX_MEGAPIXELS) from None
    except (
        OSError,
        EOFError,
        SyntaxError,
        ValueError,
        TypeError,
        LookupError,
        RuntimeError,
        struct.error,
    ) as error:
        if isinstance(error, OSError) and error.errno:
            raise PictureError(f"The file can't be opened: {error.strerror}.") from None
        raise PictureError("The picture is damaged or cut short.") from error


def as_picture(source: Picture | PathLike[str] | str) -> Picture:
    """The picture in a file, or in an 8-bit array of grey, BGR or BGRA."""
    if isinstance(source, str | PathLike):
        return load_picture(Path(source))
    if not isinstance(source, np.ndarray):
        raise TypeError(f"A picture is a path or a NumPy array, not {type(source).__name__}.")
    if source.dtype != np.uint8:
        raise PictureError(f"The array holds {source.dtype}, but a picture holds uint8, from 0 to 255.")
    if source.ndim < 2 or source.shape[2:] not in ((), (1,), (3,), (4,)) or not source.size:
        raise PictureError(f"An array of shape {source.shape} is not rows of grey, BGR or BGRA pixels.")
    if source.shape[0] * source.shape[1] > MAX_MEGAPIXELS * 1e6:
        raise PictureTooLarge(MAX_MEGAPIXELS)
    if source.shape[2:] == (3,):
        return source
    if source.shape[2:] == (4,):  # cameras and screen grabbers leave the fourth byte at any value
        return np.asarray(cv2.cvtColor(source, cv2.COLOR_BGRA2BGR), np.uint8)
    return np.asarray(cv2.cvtColor(source, cv2.COLOR_GRAY2BGR), np.uint8)


def _megapixels_to_shrink(image: Image.Image) -> int:
    if isinstance(image, JpegImageFile) and _is_in_one_scan(image):
        return MAX_MEGAPIXELS
    is_rich_heif = image.format == "HEIF" and (image.has_transparency_data or image.info.get("chroma") != 420)
    is_rich_jpeg = isinstance(image, JpegImageFile) and image.layers > 1 and get_sampling(image) != _HALVED
    is_costly = is_rich_heif or is_rich_jpeg or image.format in ("WEBP", "AVIF", "TIFF")
    return _COSTLY_MEGAPIXELS if is_costly else _USUAL_MEGAPIXELS


def _is_in_one_scan(image: JpegImageFile) -> bool:
    """Whether the first scan is whole, with every colour. If not, the decoder keeps them all at full size."""
    if image.info.get("progressive") or image.fp is None:
        return False
    marker, length, colours, at = 0xFFD8, 0, 0, 0
    while marker != _START_OF_SCAN and 0xFFC0 <= marker < 0xFFFF:
        image.fp.seek(at := at + 2 + length)
        marker, length, colours = struct.unpack(">HHB", image.fp.read(5))
    return marker == _START_OF_SCAN and colours == image.layers


def _shrunk_heif(path: Path | str | IO[bytes], longest: int) -> Picture:
    """Shrinks the decoder's own pixels, which it has turned upright. Pillow would first copy them."""
    from pillow_heif import open_heif

    heif = open_heif(path, bgr_mode=True, remove_stride=True)
    scale = min(longest / max(heif.size), 1)
    size = [max(round(length * scale), 1) for length in heif.size]
    return np.asarray(cv2.resize(np.asarray(heif), size, interpolation=cv2.INTER_AREA), np.uint8)


def _shrunk_in_colour(image: Image.Image, longest: int) -> Image.Image:
    """Works strip by strip, since each step would copy the whole picture."""
    scale = min(longest * _NEAR_ENOUGH / max(image.size), 1) if longest < max(image.size) else 1
    image.draft(None, (math.ceil(image.width * scale), math.ceil(image.height * scale)))
    image.load()
    scale = min(longest / max(image.size), 1)
    width, height = (max(round(length * scale), 1) for length in image.size)
    shrunk, step = Image.new("RGB", (width, height)), image.height / height
    for top in range(0, height, _STRIP_ROWS):
        rows = min(_STRIP_ROWS, height - top)
        # The filter reaches two rows of the result past each end.
        first, last = max(int((top - 2) * step), 0), min(math.ceil((top + rows + 2) * step), image.height)
        strip = _in_colour(image.crop((0, first, image.width, last)))
        box = 0, top * step - first, image.width, min((top + rows) * step, last) - first
        shrunk.paste(strip.resize((width, rows), Image.Resampling.BICUBIC, box), (0, top))
    return shrunk


def _in_colour(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16-bit grey, which Pillow would clip instead of scaling
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        backdrop = Image.new("RGBA", image.size, _BEHIND_TRANSPARENCY)
        image = Image.alpha_composite(backdrop, image.convert("RGBA"))
    return image.convert("RGB")


def to_jpeg(picture: Picture, quality: int = 85) -> bytes:
    return cv2.imencode(".jpg", picture, (cv2.IMWRITE_JPEG_QUALITY, quality))[1].tobytes()
