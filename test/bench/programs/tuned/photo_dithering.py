"""Clean up a noisy greyscale photograph and dither it to black and white."""
import math
import random

WIDTH = 560
HEIGHT = 360
BAYER = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]]
SHADES = " .:-=+*#%@"

# A bright moon over a gradient, with some specks of dust.
random.seed(8)
photo = []
for y in range(HEIGHT):
    row = []
    for x in range(WIDTH):
        distance = math.sqrt((x - WIDTH // 3) ** 2 + (y - HEIGHT // 2) ** 2)
        value = 40 + 90 * x // WIDTH
        if distance < 110:
            value = 210 - int(distance)
        if random.random() < 0.03:
            value = random.choice((0, 255))
        row.append(value)
    photo.append(row)

# A median filter removes the dust.
clean = [row[:] for row in photo]
for y in range(1, HEIGHT - 1):
    for x in range(1, WIDTH - 1):
        window = [photo[y + dy][x + dx] for dy in (-1, 0, 1) for dx in (-1, 0, 1)]
        window.sort()
        clean[y][x] = window[4]

# Equalise the histogram.
histogram = [0] * 256
for row in clean:
    for value in row:
        histogram[value] += 1
levels = []
running = 0
for count in histogram:
    running += count
    levels.append(255 * running // (WIDTH * HEIGHT))
clean = [[levels[value] for value in row] for row in clean]

# Ordered dithering.
ordered_white = 0
for y, row in enumerate(clean):
    for x, value in enumerate(row):
        if value > BAYER[y % 4][x % 4] * 16 + 8:
            ordered_white += 1

# Floyd-Steinberg error diffusion.
pixels = [row[:] for row in clean]
for y in range(HEIGHT):
    for x in range(WIDTH):
        old = pixels[y][x]
        new = 255 if old >= 128 else 0
        pixels[y][x] = new
        error = old - new
        if x + 1 < WIDTH:
            pixels[y][x + 1] += error * 7 // 16
        if y + 1 < HEIGHT:
            if x > 0:
                pixels[y + 1][x - 1] += error * 3 // 16
            pixels[y + 1][x] += error * 5 // 16
            if x + 1 < WIDTH:
                pixels[y + 1][x + 1] += error // 16

print("white pixels:", ordered_white, "ordered,", sum(row.count(255) for row in pixels), "diffused")
band = HEIGHT // 5
for top in range(0, band * 5, band):
    line = ""
    for left in range(0, WIDTH, 14):
        block = sum(sum(row[left:left + 14]) for row in pixels[top:top + band])
        line += SHADES[block * len(SHADES) // (256 * 14 * band)]
    print("|" + line + "|")
