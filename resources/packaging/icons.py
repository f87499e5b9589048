"""Makes every form of the icon from app.svg. Run it after changing that file, to renew app.png."""

import struct
from pathlib import Path

from PySide6.QtCore import QBuffer
from PySide6.QtGui import QImage, QImageWriter, QPainter
from PySide6.QtSvg import QSvgRenderer

ICONS = Path(__file__).resolve().parent.parent / "icons"


def png(size: int) -> bytes:
    image = QImage(size, size, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(ICONS / "app.svg")).render(painter)
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image)
    return bytes(buffer.data().data())


def windows_icon() -> bytes:
    sizes = (16, 24, 32, 48, 64, 256)
    directory, images = struct.pack("<3H", 0, 1, len(sizes)), b""
    for size in sizes:
        image, start = png(size), 6 + 16 * len(sizes) + len(images)
        directory += struct.pack("<4B2H2I", size % 256, size % 256, 0, 0, 1, 32, len(image), start)
        images += image
    return directory + images


def macos_icon() -> bytes:
    def chunk(kind: bytes, body: bytes) -> bytes:
        return kind + struct.pack(">I", 8 + len(body)) + body

    sizes = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512, b"ic10": 1024}
    return chunk(b"icns", b"".join(chunk(kind, png(size)) for kind, size in sizes.items()))


if __name__ == "__main__":
    (ICONS / "app.png").write_bytes(png(256))
