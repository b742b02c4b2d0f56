"""Picture files, as cameras, phones and editors save them."""

import struct
import warnings
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError
from PIL.GifImagePlugin import GifImageFile

from vision.reading import Picture

MAX_MEGAPIXELS = 120
# Pillow would also hand some formats to outside programs; a camera writes none of those.
_FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "TIFF", "BMP", "GIF", "PPM")
_BEHIND_TRANSPARENCY = (128, 128, 128, 255)  # grey sets off light and dark dice alike


class PictureError(Exception):
    """A picture or clip can't be used. The message is a sentence that says why."""


class NotAPicture(PictureError):
    """The file is in no picture format. It may still be a clip."""


def load_picture(path: Path | str) -> Picture:
    """Decodes a file upright and in 8-bit colour, whatever its depth and channels."""
    too_large = PictureError(f"The picture is larger than the limit of {MAX_MEGAPIXELS} megapixels.")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_FORMATS) as image:
            if image.width * image.height > MAX_MEGAPIXELS * 1e6:
                raise too_large
            if isinstance(image, GifImageFile) and image.is_animated:
                raise NotAPicture("The file is an animation.")
            ImageOps.exif_transpose(image, in_place=True)
            return np.asarray(cv2.cvtColor(np.asarray(_in_colour(image)), cv2.COLOR_RGB2BGR), np.uint8)
    except UnidentifiedImageError:
        raise NotAPicture("The file is not a picture in a known format, such as JPEG or PNG.") from None
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, SyntaxError, ValueError, TypeError, LookupError, RuntimeError, struct.error) as error:
        if isinstance(error, OSError) and error.errno:
            raise PictureError(f"The file can't be opened: {error.strerror}.") from None
        raise PictureError("The picture is damaged or cut short.") from error


def _in_colour(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16-bit grey, which Pillow would clip instead of scaling
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        backdrop = Image.new("RGBA", image.size, _BEHIND_TRANSPARENCY)
        image = Image.alpha_composite(backdrop, image.convert("RGBA"))
    return image.convert("RGB")


def to_jpeg(picture: Picture, quality: int = 85) -> bytes:
    return cv2.imencode(".jpg", picture, (cv2.IMWRITE_JPEG_QUALITY, quality))[1].tobytes()
