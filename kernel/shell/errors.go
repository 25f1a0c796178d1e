package shell

import (
	"errors"
	"slices"
	"strings"

	"obtype/runtime/object"
	"obtype/runtime/stdio"
	"obtype/runtime/traceback"
)

// usageError carries a magic's complaint through the Python code that called the magic.
var usageError = object.DeclareException("UsageError", object.ExceptionType)

// raise turns whatever a magic returned into an exception.
func raise(t *object.Thread, err error) error {
	if e, ok := errors.AsType[*object.Exception](err); ok {
		return e
	} else if err != nil {
		return t.Errorf(usageError, "%v", err)
	}
	return nil
}

// hold keeps an exception, and the frames in its traceback, from being finalised until Release.
func (s *Shell) hold(err error) int {
	if e, ok := errors.AsType[*object.Exception](err); ok {
		return s.t.Hold(e.Value())
	}
	return s.t.Hold(object.None)
}

// showError shows a traceback, and under it the view that explains it, if there is one.
func (h *host) showError(err error) *Error {
	if other, ok := errors.AsType[shownError](err); ok {
		return other.shown
	}
	defer h.t.Release(h.hold(err))
	failure := h.describe(err)
	h.front.Error(failure)
	if err := h.t.Protect(func() error { h.magics.Explain(h, err); return nil }); err != nil {
		complain(h.t, err)
	}
	return failure
}

// describe returns CPython's traceback, in colour.
func (s *Shell) describe(err error) *Error {
	err = raise(s.t, err)
	// A second press of stop, or the memory limit again, must not spoil the report of the first.
	for s.t.Poll() != nil {
	}
	report := s.in.Report(err)
	if s.t.Matches(err, usageError) {
		report = &traceback.Report{Name: report.Name, Message: report.Message}
	}
	for r := report; r != nil; r = r.Earlier {
		for i := 0; i < len(r.Frames); i++ {
			if !isEscape(r.Frames[i].Source) {
				continue
			}
			r.Frames[i].Carets = "" // they point into the call that the line became
			if i+1 < len(r.Frames) && r.Frames[i+1].File == "<string>" {
				r.Frames = slices.Delete(r.Frames, i+1, i+2) // the magic's argument, which the line shows
			}
		}
	}
	return &Error{
		Name:      report.Name[strings.LastIndex(report.Name, ".")+1:],
		Value:     report.Message,
		Traceback: strings.Split(strings.TrimSuffix(report.Render(paint), "\n"), "\n"),
	}
}

func isEscape(line string) bool {
	return strings.IndexAny(line, "%!?") == 0 || strings.HasSuffix(line, "?") || strings.Contains(line, "= %") || strings.Contains(line, "= !")
}

// complain reports an error that does not end the cell.
func complain(t *object.Thread, err error) {
	stdio.Complain(t, traceback.Describe(t, err.(*object.Exception)).Text())
}

// paint keeps to what can be read on the red of Jupyter's errors, light or dark.
func paint(role traceback.Role, text string) string {
	var colour string
	switch role {
	case traceback.RoleFile, traceback.RoleLine, traceback.RoleFunction:
		colour = "1"
	case traceback.RoleCarets, traceback.RoleName:
		colour = "31"
	default:
		return text
	}
	return "\x1b[" + colour + "m" + text + "\x1b[0m"
}
