"""Recovers the Moon's heights from a map of its slopes, by least squares on the sphere.

Usage: integrate_slopes.py NORMALS.png COARSE.jpg HEIGHTS.png

Slopes give the short waves, and coarse heights the long ones. All three maps run from -180 to 180 degrees, north
first. data/CREDITS.md says where the first two come from.
"""
import sys

import numpy as np
from PIL import Image

RADIUS_M = 1737400.0
COARSE_STEP_M, COARSE_LOWEST_M = 77.072, -9032.7
STEP_M, LOWEST_M = 8, -10000  # of the result, as tools/builtin/main.c reads it
CROSSOVER_M = 400e3  # slopes decide the shorter waves, which keeps the coarse map's steps off the plains
FITTED_WAVES_M = 40e3, 400e3  # both maps hold these well


def latitudes(rows):
    return np.pi * (0.5 - (np.arange(rows) + 0.5) / rows)


def spectrum(grid, parity):
    """Of a map continued over the poles, which makes it periodic. Slopes change sign there: their parity is -1."""
    return np.fft.rfft2(np.vstack([grid, parity * np.roll(grid[::-1], grid.shape[1] // 2, axis=1)]))


def from_spectrum(waves):
    return np.fft.irfft2(waves)[:len(waves) // 2]


def wavenumbers(rows):
    """Southward and eastward, in radians per pixel."""
    return 2 * np.pi * np.fft.fftfreq(2 * rows)[:, None], 2 * np.pi * np.fft.rfftfreq(2 * rows)[None, :]


def read_slopes(path):
    """Eastward and southward. Red and green hold twice the unit normal's east and north parts."""
    normal = (np.asarray(Image.open(path).convert("RGB"))[..., :2] / 127.5 - 1) / 2
    normal -= normal.mean(axis=(0, 1))  # the bias of rounding down
    up = np.sqrt(1 - (normal**2).sum(axis=2))
    return -normal[..., 0] / up, normal[..., 1] / up


def read_coarse(path, rows):
    """Interpolated to the centres of finer pixels."""
    coarse = np.asarray(Image.open(path).convert("L")) * COARSE_STEP_M + COARSE_LOWEST_M
    few, scale = len(coarse), rows / len(coarse)
    waves, padded = spectrum(coarse, 1), np.zeros((2 * rows, rows + 1), complex)
    padded[:few, :few], padded[-few:, :few] = waves[:few, :few], waves[few:, :few]
    south, east = wavenumbers(rows)
    return from_spectrum(padded * scale**2 * np.exp(-0.5j * (scale - 1) * (south + east)))


def fit_shift(east_slope, south_slope, heights):
    """How many pixels south and east of the pixels' centres the slopes were sampled, from the phase between them
    and the slopes of the heights."""
    rows = len(heights)
    south, east = np.broadcast_arrays(*wavenumbers(rows))
    narrowing = np.cos(latitudes(rows))[:, None]

    def tapered(grid):  # not continued over the poles, where a shift to the south would turn into its opposite
        return np.fft.rfft2(grid * narrowing**2, (2 * rows, 2 * rows))

    cross = (tapered(east_slope * narrowing) * east + tapered(south_slope) * south) * np.conj(1j * tapered(heights))
    cycles_per_m = np.hypot(south, east) / (2 * np.pi) / (np.pi * RADIUS_M / rows)
    band = (cycles_per_m < 1 / FITTED_WAVES_M[0]) & (cycles_per_m > 1 / FITTED_WAVES_M[1])
    weight = np.sqrt(np.abs(cross[band]))
    terms = np.stack([south[band], east[band]], axis=1) * weight[:, None]
    return np.linalg.lstsq(terms, np.angle(cross[band]) * weight, rcond=None)[0]


def solve_tridiagonal(diagonal, beside, right):
    """One symmetric system for each column, by Thomas's algorithm."""
    diagonal, right = diagonal.copy(), right.copy()
    for row in range(1, len(right)):
        factor = beside[row - 1] / diagonal[row - 1]
        diagonal[row] -= factor * beside[row - 1]
        right[row] -= factor * right[row - 1]
    right[-1] /= diagonal[-1]
    for row in reversed(range(len(right) - 1)):
        right[row] = (right[row] - beside[row] * right[row + 1]) / diagonal[row]
    return right


def integrate(east_slope, south_slope, coarse, shift):
    """Minimises the integral over the sphere of |grad h - slopes|^2 + (2 pi / crossover)^2 (h - coarse)^2.
    Each wave along the parallels is a tridiagonal system of its own."""
    rows = len(coarse)
    pixel_m = np.pi * RADIUS_M / rows
    south, east = wavenumbers(rows)
    # A pixel is the mean of its square, which weakens each wave by this much.
    averaging = np.sinc(south / (2 * np.pi)) * np.sinc(east / (2 * np.pi))
    # The shortest waves are mostly aliases, and moving them would make the plains ring.
    taper = np.cos(np.pi / 2 * (south / np.pi)**6) * np.cos(np.pi / 2 * (east / np.pi)**6)
    centred = np.exp(-1j * (south * shift[0] + east * shift[1])) * pixel_m * taper / averaging
    along = from_spectrum(spectrum(east_slope, -1) * centred)
    to_next_row = np.sinc(south / (2 * np.pi)) * np.exp(0.5j * south)
    down = from_spectrum(spectrum(south_slope, -1) * centred * to_next_row)[:-1]

    area = np.cos(latitudes(rows))[:, None]
    between = np.cos(latitudes(rows)[:-1] - np.pi / (2 * rows))[:, None]
    pull = (2 * np.pi * pixel_m / CROSSOVER_M)**2
    diagonal = east**2 / area + pull * area
    diagonal[:-1] += between
    diagonal[1:] += between
    right = -1j * east * np.fft.rfft(along) + pull * area * np.fft.rfft(coarse)
    flow = between * np.fft.rfft(down)
    right[:-1] -= flow
    right[1:] += flow
    return np.fft.irfft(solve_tridiagonal(diagonal, -between, right))


def main(normals_path, coarse_path, heights_path):
    slopes = read_slopes(normals_path)
    coarse = read_coarse(coarse_path, len(slopes[0]))
    shift = fit_shift(*slopes, coarse)
    print(f"The slopes lie {shift[1]:.2f} pixels east and {-shift[0]:.2f} north of their places.")
    steps = np.round((integrate(*slopes, coarse, shift) - LOWEST_M) / STEP_M)
    Image.fromarray(steps.astype(np.uint16)).save(heights_path, optimize=True)


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])
