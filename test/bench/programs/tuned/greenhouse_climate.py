"""Compare thermostat settings for a greenhouse over a whole year."""

import math

DAYS = 365


def outside_weather(day, hour, *, mean=11.0, seasonal=9.0, daily=5.0):
    season = -math.cos(2 * math.pi * day / 365)
    daylight = -math.cos(2 * math.pi * hour / 24)
    return mean + seasonal * season + daily * daylight, max(daylight, 0.0)


def clamp(value, *, low=0.0, high=1.0):
    return max(low, min(high, value))


def heater_level(temperature, target=18.0, gain=0.4, limit=1.0):
    return clamp((target - temperature) * gain, high=limit)


def vent_opening(temperature, humidity, *, open_at=25.0, damp_at=0.8):
    for_heat = clamp((temperature - open_at) / 5)
    for_damp = clamp((humidity - damp_at) * 4, high=0.5)
    return max(for_heat, for_damp)


def next_temperature(inside, outside, *, sun=0.0, heater=0.0, vent=0.0, leak=0.15):
    return inside + (outside - inside) * (leak + 0.5 * vent) + 3 * sun + 3.5 * heater


def growth(*, temperature, sun, best=23.0, tolerance=10.0):
    comfort = 1 - abs(temperature - best) / tolerance
    return clamp(comfort, low=0.0, high=1.0) * (0.2 + sun)


def run_season(*, day_target=20.0, night_target=14.0, leak=0.15, **vent_options):
    inside, humidity = 15.0, 0.6
    fuel = crop = 0.0
    for day in range(DAYS):
        for hour in range(24):
            outside, sun = outside_weather(day, hour=hour, mean=10.5)
            target = day_target if 6 <= hour < 20 else night_target
            heater = heater_level(inside, target=target, gain=0.3)
            vent = vent_opening(inside, humidity=humidity, **vent_options)
            inside = next_temperature(
                inside, outside, sun=sun, heater=heater, vent=vent, leak=leak
            )
            humidity = clamp(humidity + 0.02 - 0.15 * vent, low=0.3)
            fuel += heater
            crop += growth(temperature=inside, sun=sun)
    return {"fuel": fuel, "crop": crop}


def describe(label, *, fuel, crop):
    return f"{label}: crop {crop:.0f}, fuel {fuel:.0f}"


def main():
    glazing = {"single": {"leak": 0.2}, "double": {"leak": 0.11}}
    for name, options in glazing.items():
        trials = [
            run_season(day_target=day, night_target=night, open_at=vent, **options)
            for day in (19.0, 22.0)
            for night in (12.0, 16.0)
            for vent in (23.0, 25.0, 28.0)
        ]
        best = max(trials, key=lambda trial: trial["crop"] - 0.3 * trial["fuel"])
        print(describe(f"best with {name} glazing", **best))
        fuel = sum(trial["fuel"] for trial in trials)
        crop = sum(trial["crop"] for trial in trials)
        print(describe("  all trials", crop=crop, fuel=fuel))


if __name__ == "__main__":
    main()
