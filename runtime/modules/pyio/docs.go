package pyio

import (
	"strings"

	"obtype/runtime/object"
)

// method adds a method that means the same on every kind of stream. One with no parameters is given by its name alone.
func method(b *object.Builder, signature string, f object.Native) {
	name, _, hasParameters := strings.Cut(signature, "(")
	if !hasParameters {
		signature += "($self, /)"
	}
	b.Method(signature, docOf(name), f)
}

func docOf(method string) string {
	switch method {
	case "close":
		return "Flush and close the stream. Closing it again does nothing."
	case "detach":
		return "Return the stream underneath, leaving this one unusable."
	case "fileno":
		return "Return the file descriptor, or raise OSError if there is none."
	case "flush":
		return "Pass on whatever has been written but is still held back."
	case "getvalue":
		return "Return everything that the stream holds."
	case "getbuffer":
		return "Return a writable view of everything that the stream holds."
	case "isatty":
		return "Tell whether the stream is a terminal."
	case "peek":
		return "Return some of the next bytes without moving past them."
	case "read":
		return "Read at most size items, or all that are left. At the end the result is empty."
	case "read1":
		return "Read at most size bytes, asking the stream underneath at most once."
	case "readable":
		return "Tell whether the stream can be read."
	case "readall":
		return "Read all the bytes that are left."
	case "readinto", "readinto1":
		return "Read bytes into a writable buffer, and return how many."
	case "readline":
		return "Read one line with its ending, but at most size items."
	case "readlines":
		return "Return the remaining lines, stopping once their total length passes a given size."
	case "reconfigure":
		return "Flush the stream and change the settings that are given."
	case "seek":
		return "Move to a position counted from the start (whence 0), from here (1) or from\nthe end (2), and return the new position."
	case "seekable":
		return "Tell whether seek, tell and truncate work."
	case "tell":
		return "Return the position."
	case "truncate":
		return "Cut the stream at a size, by default the position, and return that size."
	case "writable":
		return "Tell whether the stream can be written."
	case "write":
		return "Write the argument, and return how many of its items were written."
	case "writelines":
		return "Write each item of an iterable. No line endings are added."
	}
	return ""
}
