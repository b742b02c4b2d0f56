"""Network cameras on loopback: motion JPEG over HTTP, and MPEG-2 over RTSP."""

import re
import socketserver
import struct
import threading
import time
from contextlib import contextmanager, suppress
from itertools import count, cycle

import cv2

_RTP_PAYLOAD = 7 * 188  # whole packets of an MPEG transport stream
_SDP = "v=0\r\no=- 0 0 IN IP4 127.0.0.1\r\ns=dice\r\nc=IN IP4 0.0.0.0\r\nt=0 0\r\nm=video 0 RTP/AVP 33\r\n"


@contextmanager
def _serving(answer):
    class Handler(socketserver.StreamRequestHandler):
        def handle(self):
            with suppress(ConnectionError):
                while request := b"".join(iter(lambda: self.rfile.readline().strip(b"\r\n"), b"")):
                    if not answer(request.decode(), self.wfile):
                        return

    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Handler) as server:
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield f"127.0.0.1:{server.server_address[1]}"
        finally:
            server.shutdown()


def motion_jpeg(next_jpeg, stated_length=len):
    """Sends what `next_jpeg` returns, 30 times a second, until that is None."""

    def answer(_request, out):
        out.write(b"HTTP/1.0 200 OK\r\nContent-Type: multipart/x-mixed-replace; boundary=frame\r\n\r\n")
        for jpeg in iter(next_jpeg, None):
            head = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n" % stated_length(jpeg)
            out.write(head + jpeg + b"\r\n")
            time.sleep(1 / 30)

    return _serving(answer)


def one_file(content):
    def answer(_request, out):
        out.write(b"HTTP/1.0 200 OK\r\nContent-Length: %d\r\n\r\n%s" % (len(content), content))

    return _serving(answer)


def refusing(asked):
    """Adds the path of each request to `asked`."""

    def answer(request, out):
        asked.append(request.split()[1])
        out.write(b"HTTP/1.0 404 Not Found\r\n\r\n")

    return _serving(answer)


def rtsp(picture, folder):
    """Shows `picture` for ever, interleaved on the connection that asked for it."""
    clip = folder / "scene.ts"
    writer = cv2.VideoWriter(
        str(clip), cv2.CAP_FFMPEG, cv2.VideoWriter.fourcc(*"mpg2"), 30, picture.shape[1::-1]
    )
    for _ in range(30):
        writer.write(picture)
    writer.release()
    stream = clip.read_bytes()
    pieces = [stream[start : start + _RTP_PAYLOAD] for start in range(0, len(stream), _RTP_PAYLOAD)]

    def answer(request, out):
        body = _SDP if request.startswith("DESCRIBE") else ""
        sequence = re.search(r"CSeq: (\d+)", request)[1]
        head = f"RTSP/1.0 200 OK\r\nCSeq: {sequence}\r\nSession: 1\r\nContent-Length: {len(body)}\r\n"
        if request.startswith("SETUP"):
            head += "Transport: RTP/AVP/TCP;unicast;interleaved=0-1\r\n"
        out.write(f"{head}\r\n{body}".encode())
        if request.startswith("PLAY"):
            for number, piece in zip(count(), cycle(pieces)):
                packet = struct.pack(">BBHII", 0x80, 33, number % 2**16, number * 90, 1) + piece
                out.write(struct.pack(">cBH", b"$", 0, len(packet)) + packet)
                time.sleep(1 / len(pieces))
        return True

    return _serving(answer)
