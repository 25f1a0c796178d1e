// Package stack spares a goroutine the growing of its stack in small steps.
//
// At each step Go moves every frame, and so reads its tables for each function on the stack.
// Those are megabytes of the executable that a short script or an idle kernel would not otherwise load.
package stack

// Reserve grows the caller's stack to 128 KB. Call it where the stack is shallow.
// Only what is then used takes memory, and the collector gives back the rest.
//
//go:noinline
func Reserve() { reserve(-1) }

//go:noinline
func reserve(at int) byte {
	if at < 0 {
		return 0
	}
	var room [100 << 10]byte // the frame has it whether or not this runs
	room[at] = 1
	return room[at/2]
}
