//go:build !linux

package runtime

import "math"

// capacity is unbounded where the system pages to disk rather than end a process.
func capacity() int { return math.MaxInt }
