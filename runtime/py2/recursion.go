package py2

import (
	"slices"
	"strings"

	"obtype/runtime/bytecode"
	"obtype/runtime/object"
)

const (
	tooDeep = "maximum recursion depth exceeded"
	inCall  = " while calling a Python object"
)

// tooDeepMessage ends the message as 2.7 would. That counts a level of recursion for each frame, and one more
// for each call that C makes on the way to it, and names the kind of level that went past the limit.
func tooDeepMessage(t *thread, message string) string {
	if message != tooDeep {
		return strings.Replace(message, " in comparison", " in cmp", 1)
	}
	var frames []*object.Frame
	for f := t.Frame; f != nil; f = f.Back {
		frames = append(frames, f)
	}
	depth := 0
	for _, f := range slices.Backward(frames) {
		for _, level := range append(levelsBefore(f), "") {
			if depth++; depth > t.RecursionLimit {
				return tooDeep + level
			}
		}
	}
	return tooDeep
}

// levelsBefore lists the levels that 2.7 enters between a frame and the one that called it.
func levelsBefore(f *object.Frame) []string {
	if f.Back == nil || f.Generator != nil || f.Code.Flags&bytecode.Optimized == 0 {
		return nil
	}
	calls := func(n int) []string { return slices.Repeat([]string{inCall}, n) }
	op, name := bytecode.Op(f.Back.Code.Code.Code[f.Back.Offset()]), f.Code.Name
	isClassic := f.Code.ArgCount > 0 && isInstance(f.Registers[0])
	switch {
	case name == "__init__" && !namesMethod(f):
		return calls(3) // the class, the method, the function
	case name == "__str__" && !namesMethod(f):
		return append(calls(pick(op == bytecode.Call, 1, 0)), " while getting the str of an object", inCall, inCall)
	case name == "__get__", isClassic && strings.HasSuffix(name, "attr__"):
		return calls(1)
	case strings.HasPrefix(name, "__") && strings.HasSuffix(name, "__"):
		return calls(2) // the method and the function, or for __new__ the class and the function
	case op != bytecode.Call:
		return calls(1) // a property, or a call with * or **
	}
	return nil
}

// namesMethod reports whether the caller of a special method spells its name out, as in "Base.__init__(self)".
func namesMethod(f *object.Frame) bool { return slices.Contains(f.Back.Code.Names, f.Code.Name) }
