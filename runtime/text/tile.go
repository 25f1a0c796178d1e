package text

// Tile fills out with copies of unit.
func Tile(out []byte, unit string) {
	const few = 16
	if len(unit) == 1 && len(out) <= few {
		for i := range out {
			out[i] = unit[0]
		}
		return
	}
	for done := copy(out, unit); done < len(out); {
		done += copy(out[done:], out[:done])
	}
}
