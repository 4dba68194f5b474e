"""A loopback server with NASA's global surveys, under their names and at their sizes. It works out the pixels that
are asked for from a formula. Run alone, it prints its address and serves until it is killed."""

import array
import http.server
import math
import re
import threading

from harness import LOLA, RADIUS, cylindrical, hills, pds_label

SLDEM = {"SAMPLE_TYPE": "PC_REAL", "SAMPLE_BITS": 32, "UNIT": "KILOMETER", "SCALING_FACTOR": 1, "OFFSET": 1737.4}


def rugged(lat, lon):
    """The fine surveys. Half a pixel's shift changes it by metres."""
    return hills(lat, lon) + 0.1 * hills(lat, lon, 2000)


class Image:
    def __init__(self, name, size, keywords, projection, place, function):
        self.label = pds_label(f"{name.upper()}.IMG", size, keywords, projection).encode()
        self.kind, self.unit, self.step = ("f", 1000, 4) if keywords is SLDEM else ("h", 0.5, 2)
        self.width, self.place, self.function = size[0], place, function
        self.size = size[0] * size[1] * self.step

    def read(self, start, end, rise):
        first = start // self.step
        values = ((self.function(*self.place(i % self.width + 0.5, i // self.width + 0.5)) + rise) / self.unit
                  for i in range(first, -(-end // self.step)))
        pixels = array.array(self.kind, values if self.kind == "f" else map(round, values)).tobytes()
        return pixels[start - first * self.step:end - first * self.step]


def cylinder(name, bounds, per_degree, keywords, function):
    size = (bounds[2] - bounds[0]) * per_degree, (bounds[3] - bounds[1]) * per_degree
    return Image(name, size, keywords, cylindrical(bounds, per_degree),
                 lambda x, y: (bounds[3] - y / per_degree, bounds[0] + x / per_degree), function)


def cap(name, sign, side=31040, pixel_m=60):
    """By the formulas of LOLA's DSMAP_POLAR.CAT."""
    def place(x, y):
        east, up = (x - side / 2) * pixel_m, (side / 2 - y) * pixel_m
        return (sign * (90 - 2 * math.degrees(math.atan(math.hypot(east, up) / 2 / RADIUS))),
                math.degrees(math.atan2(east, -sign * up)))
    projection = {"MAP_PROJECTION_TYPE": '"POLAR STEREOGRAPHIC"', "CENTER_LATITUDE": f"{90 * sign} <deg>",
                  "CENTER_LONGITUDE": "0 <deg>", "MAP_SCALE": f"{pixel_m} <m/pix>",
                  "MAXIMUM_LATITUDE": f"{max(60 * sign, 90 * sign)} <deg>", "WESTERNMOST_LONGITUDE": "'N/A'",
                  "MINIMUM_LATITUDE": f"{min(60 * sign, 90 * sign)} <deg>", "EASTERNMOST_LONGITUDE": "'N/A'",
                  "LINE_PROJECTION_OFFSET": f"{side / 2 - 0.5} <pix>", "SAMPLE_PROJECTION_OFFSET": f"{side / 2 - 0.5} <pix>"}
    return Image(name, (side, side), LOLA, projection, place, rugged)


def surveys(fine_per_degree=512, surround_per_degree=4):
    images = {"ldem_60n_60m": cap("ldem_60n_60m", 1), "ldem_60s_60m": cap("ldem_60s_60m", -1),
              "ldem_128": cylinder("ldem_128", (0, -90, 360, 90), surround_per_degree, LOLA, hills)}
    for south, band in (-60, "60s_30s"), (-30, "30s_00s"), (0, "00n_30n"), (30, "30n_60n"):
        for west in range(0, 360, 45):
            name = f"sldem2015_512_{band}_{west:03}_{west + 45:03}_float"
            images[name] = cylinder(name, (west, south, west + 45, south + 30), fine_per_degree, SLDEM, rugged)
    return images


class Handler(http.server.BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass

    def setup(self):
        super().setup()
        self.server.connections.append(self.client_address)

    def begin(self, status, length, **headers):
        self.send_response(status)
        for name, value in {"Content-Length": length, **headers}.items():
            self.send_header(name.replace("_", "-"), str(value))
        self.end_headers()

    def do_GET(self):
        if self.path.startswith("/moved/"):
            self.server.redirects.append(self.path)
            return self.begin(302, 0, Location=self.path[6:])
        name, _, extension = self.path.split("/")[-1].lower().rpartition(".")
        image = self.server.images.get(name)
        if not image or f"{name}.{extension}" in self.server.missing:
            return self.begin(404, 0)
        if extension == "lbl":
            return self.send_file(len(image.label), lambda start, end: image.label[start:end], None)
        with self.server.lock:
            self.server.requests.append(name)
            fault = self.server.before(len(self.server.requests))
            rise = self.server.rise
        if isinstance(fault, int):
            return self.begin(fault, 0, Retry_After=1)

        def read(start, end):
            self.server.sent.append(end - start)
            return image.read(start, end, rise)
        return self.send_file(image.size, read, fault, **({"ETag": f'"{rise}"'} if self.server.tags else {}))

    def send_file(self, size, read, fault, **headers):
        ranges = [(int(a), int(b) + 1) for a, b in re.findall(r"(\d+)-(\d+)", self.headers.get("Range", ""))]
        if len(ranges) > self.server.most_ranges:
            if self.server.too_many == "refuse":
                return self.begin(416, 0)
            ranges = ranges[:1] if self.server.too_many == "first" else []
        if not ranges:
            self.begin(200, size, **headers)
            for start in range(0, size, 1 << 14):
                self.wfile.write(read(start, min(start + (1 << 14), size)))
            return None
        shift = 4 if fault == "shifted" else 0
        parts = [(f"bytes {a - shift}-{b - shift - 1}/{size}", read(a - shift, b - shift)) for a, b in ranges]
        if len(parts) == 1:
            headers["Content_Range"], body = parts[0]
        else:
            headers["Content_Type"] = "multipart/byteranges; boundary=B"
            body = b"".join(f"\r\n--B\r\nContent-Type: image/x\r\ncontent-range: {where}\r\n\r\n".encode() + part
                            for where, part in parts) + b"\r\n--B--\r\n"
        self.begin(206, len(body), **headers)
        self.close_connection = fault == "cut"
        return self.wfile.write(body[:len(body) // 2] if fault == "cut" else body)


class SurveyServer(http.server.ThreadingHTTPServer):
    """`before` is called with the number of each request for an image, and may return a fault or an HTTP status.
    `rise` is the version of the images: metres added to every height."""

    def __init__(self, images=None, before=lambda _: None, tags=True, most_ranges=200, too_many="whole", missing=()):
        super().__init__(("127.0.0.1", 0), Handler)
        self.images, self.before, self.tags, self.missing = images or surveys(), before, tags, missing
        self.most_ranges, self.too_many, self.rise, self.lock = most_ranges, too_many, 0, threading.Lock()
        self.connections, self.requests, self.sent, self.redirects = [], [], [], []
        self.url = f"http://127.0.0.1:{self.server_port}"

    def handle_error(self, *_):
        """A client that has had enough hangs up."""


if __name__ == "__main__":
    alone = SurveyServer()
    print(alone.url, flush=True)
    alone.serve_forever()
