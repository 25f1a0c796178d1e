class Particle:
    def __init__(self, x, y):
        self.x, self.y = x, y
        self.dx = self.dy = 0.0

    def step(self, dt):
        self.dx -= self.x * dt
        self.dy -= self.y * dt
        self.x += self.dx * dt
        self.y += self.dy * dt

def simulate(particles, steps):
    for _ in range(steps):
        for p in particles:
            p.step(0.01)
    return sum(p.x * p.x + p.y * p.y for p in particles)

print(round(simulate([Particle(i * 0.5, 1.0 - i) for i in range(100)], 25_000), 3))
