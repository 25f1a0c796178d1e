package object

import (
	"fmt"
	"path"
	"runtime"
	"strings"
)

// panicPlace names the Go functions where the panic being recovered began.
func panicPlace() string {
	const shown = 4
	var callers [32]uintptr
	frames := runtime.CallersFrames(callers[:runtime.Callers(3, callers[:])])
	var places []string
	for more := true; more && len(places) < shown; {
		var frame runtime.Frame
		frame, more = frames.Next()
		if !strings.HasPrefix(frame.Function, "runtime.") {
			places = append(places, fmt.Sprintf("%s:%d", path.Base(frame.File), frame.Line))
		}
	}
	return " (" + strings.Join(places, " < ") + ")"
}
