# The first call of a library's function leaves no more objects for the collector to track.
import colorsys, gc
gc.disable()
def growth(f, *args):
    before = len(gc.get_objects())
    f(*args)
    return len(gc.get_objects()) - before
kept = []
print(growth(colorsys.rgb_to_hsv, 0.1, 0.2, 0.3), growth(lambda: kept.append([])))
gc.enable()
