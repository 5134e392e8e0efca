"""Makes a film whose hard cuts are known, with what is often taken for one between them."""

from fractions import Fraction

import av
import numpy as np

EVENTS = (
    *("still", "flash", "pan", "fade", "whip", "dark", "lamp", "shake"),
    *("dissolve", "strobe", "crossing", "twos", "alike", "brief", "lightning", "letterbox"),
)
_WIDTH, _HEIGHT = 320, 180


def make_film(path, events=EVENTS, *, size=(320, 180), rate=24, seed=0, grain=0, **encoding):
    """Each event is one shot. Returns the number of the first frame of each, but the first."""
    random, cuts, count = np.random.default_rng(seed), [], 0
    specks = random.normal(0, grain, (size[1] * 2, size[0])).astype(np.int16)
    with av.open(str(path), "w") as container:
        stream = container.add_stream(encoding.pop("codec", "mpeg4"), Fraction(rate), encoding)
        stream.codec_context.width, stream.codec_context.height = size
        colours = None
        for event in events:
            cuts.append(count)
            if event != "alike" or colours is None:  # A reverse angle has the same colours.
                colours = random.uniform(70, 170, 3), random.uniform(15, 45, (3, 1, 1))
            for picture in _shot(event, colours, random):
                pixels = np.ascontiguousarray(picture.clip(0, 255).astype(np.uint8))
                frame = av.VideoFrame.from_ndarray(pixels, "rgb24").reformat(*size, "yuv420p")
                if grain:
                    planes, top = frame.to_ndarray().copy(), random.integers(size[1])
                    luma = planes[: size[1]]
                    luma[:] = (luma + specks[top : top + size[1]]).clip(0, 255)
                    frame = av.VideoFrame.from_ndarray(planes, "yuv420p")
                frame.pts, count = count, count + 1
                container.mux(stream.encode(frame))
        container.mux(stream.encode(None))
    return cuts[1:]


def _scenery(colours, random):
    """Like a photograph, it has less detail the finer that is. It wraps around."""
    rows, columns = np.fft.fftfreq(2 * _HEIGHT)[:, None], np.fft.rfftfreq(4 * _WIDTH)
    falloff = 1 / np.maximum(np.hypot(rows, columns), 1 / _WIDTH) ** 1.4
    phases = np.exp(2j * np.pi * random.random((4, *falloff.shape)))
    fields = np.fft.irfft2(falloff * phases)
    fields /= fields.std()
    mean, contrast = colours
    return (mean + (contrast * (fields[0] + 0.4 * fields[1:])).transpose(1, 2, 0)).astype("f4")


def _shot(event, colours, random):
    scenery = _scenery(colours, random)
    other = _scenery(colours, random) if event in ("dissolve", "fade", "crossing") else scenery
    length = 10 if event == "brief" else int(random.integers(30, 42))
    left = top = 0
    for at in range(length):
        since = at - length // 2
        left += {"pan": 22, "whip": 90 * np.exp(-(since**2) / 18), "still": 0}.get(event, 1)
        if event == "twos":
            left = at // 2 * 24
        if event == "shake":
            left, top = random.integers(0, 24), random.integers(0, 14)
        picture = _view(scenery, int(left), top)
        if event == "fade":
            picture = (_view(other, at, 0) if since > 0 else picture) * min(1, abs(since) / 7)
        elif event == "dissolve":
            share = np.clip(since / 12 + 0.5, 0, 1)
            picture = picture * (1 - share) + _view(other, at, 0) * share
        elif event == "crossing":  # Somebody walks past, close to the lens.
            edge = (since + 5) * 45
            hidden = slice(max(0, edge - 130), max(0, edge))
            picture[:, hidden] = _view(other, -edge, 0)[:, hidden] * 0.4
        elif event == "letterbox":
            picture[:23] = picture[-23:] = 0
        yield _lit(picture, event, since)


def _lit(picture, event, since):
    if event == "flash" and since in (0, 1):
        return picture * 0.2 + 215
    if event == "strobe" and abs(since) < 9 and since % 4 == 0:
        return picture + 110
    if event == "lightning" and since >= 0:
        return picture + 150 * 0.55**since
    if event == "lamp" and since < 0:
        return picture * 0.45
    return picture * 0.25 if event == "dark" else picture


def _view(scenery, left, top):
    return scenery[top : top + _HEIGHT].take(range(left, left + _WIDTH), axis=1, mode="wrap")
