"""Play a tune on synthesizer voices built from closures and decorators."""

import math
from functools import cache, wraps

RATE = 8000
TUNE = [60, 62, 64, 67, 69, 67, 64, 62, 57, 60, 64, 72] * 5
VOICES = {}


def voice(factory):
    VOICES[factory.__name__] = factory
    return factory


def effect(make_processor, *settings):
    def decorate(factory):
        @wraps(factory)
        def build(*args, **kwargs):
            source = factory(*args, **kwargs)
            process = make_processor(*settings)
            return lambda moment: process(source(moment))

        return build

    return decorate


def low_pass(amount):
    level = 0.0

    def process(sample):
        nonlocal level
        level += amount * (sample - level)
        return level

    return process


def echo(delay, feedback):
    history = [0.0] * delay
    position = 0

    def process(sample):
        nonlocal position
        history[position] = mixed = sample + feedback * history[position]
        position = (position + 1) % delay
        return mixed

    return process


def overdrive(boost):
    return lambda sample: boost * sample / (1 + abs(boost * sample))


def sine(pitch):
    return lambda moment: math.sin(math.tau * pitch * moment)


def saw(pitch):
    return lambda moment: 2 * (pitch * moment % 1) - 1


def blend(first, second, share):
    return lambda moment: share * first(moment) + (1 - share) * second(moment)


def fading(source, speed):
    return lambda moment: source(moment) / (1 + speed * moment)


@cache
def frequency(note):
    return 440 * 2 ** ((note - 69) / 12)


@voice
@effect(echo, 400, 0.4)
def bell(pitch):
    return fading(blend(sine(pitch), sine(pitch * 2.76), 0.7), 12)


@voice
@effect(low_pass, 0.2)
@effect(overdrive, 4)
def guitar(pitch):
    return fading(saw(pitch), 6)


@voice
@effect(echo, 650, 0.3)
@effect(low_pass, 0.35)
def strings(pitch):
    return blend(saw(pitch), saw(pitch * 1.01), 0.5)


def main():
    for name, factory in VOICES.items():
        samples = []
        for note in TUNE:
            sound = factory(frequency(note))
            samples.extend(sound(tick / RATE) for tick in range(RATE // 2))
        loudness = math.sqrt(sum(s * s for s in samples) / len(samples))
        peak = max(map(abs, samples))
        print(f"{name}: {len(samples)} samples, rms {loudness:.4f}, peak {peak:.3f}")


if __name__ == "__main__":
    main()
