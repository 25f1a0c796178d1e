"""Follow the inner planets round the Sun with the leapfrog method."""
import math

GM = 4 * math.pi * math.pi  # astronomical units, years and solar masses
STEP = 0.0005
YEARS = 54

planets = [
    {"name": "Mercury", "axis": 0.387, "eccentricity": 0.206},
    {"name": "Venus", "axis": 0.723, "eccentricity": 0.007},
    {"name": "Earth", "axis": 1.000, "eccentricity": 0.017},
    {"name": "Mars", "axis": 1.524, "eccentricity": 0.093},
]


def acceleration(x, y):
    r = math.sqrt(x * x + y * y)
    pull = -GM / (r * r * r)
    return pull * x, pull * y


def energy(x, y, vx, vy):
    return 0.5 * (vx * vx + vy * vy) - GM / math.sqrt(x * x + y * y)


tracks = {}
for planet in planets:
    # Start at perihelion.
    x = planet["axis"] * (1 - planet["eccentricity"])
    y = 0.0
    vx = 0.0
    vy = math.sqrt(GM * (1 + planet["eccentricity"]) / x)
    first_energy = energy(x, y, vx, vy)
    ax, ay = acceleration(x, y)
    farthest = 0.0
    crossings = []
    track = []

    for step in range(1, round(YEARS / STEP) + 1):
        previous_y = y
        vx += 0.5 * STEP * ax
        vy += 0.5 * STEP * ay
        x += STEP * vx
        y += STEP * vy
        ax, ay = acceleration(x, y)
        vx += 0.5 * STEP * ax
        vy += 0.5 * STEP * ay

        farthest = max(farthest, math.hypot(x, y))
        if previous_y < 0 <= y:
            crossings.append(step * STEP)
        if step % 5 == 0:
            track.append((x, y))

    tracks[planet["name"]] = track
    days = 365.25 * crossings[-1] / len(crossings)
    drift = abs(energy(x, y, vx, vy) / first_energy - 1)
    print("%-8s year %6.1f days, aphelion %.3f AU, energy kept: %s"
          % (planet["name"], days, farthest, drift < 1e-3))

# Which planet is Earth's nearest neighbour most of the time?
nearest = {name: 0 for name in tracks if name != "Earth"}
for i, earth in enumerate(tracks["Earth"]):
    best_name = None
    best_distance = math.inf
    for name in nearest:
        distance = math.dist(earth, tracks[name][i])
        if distance < best_distance:
            best_name = name
            best_distance = distance
    nearest[best_name] += 1

samples = len(tracks["Earth"])
print("nearest to Earth:", ", ".join(f"{name} {n / samples:.0%}" for name, n in nearest.items()))
