package shell

import (
	"strings"

	"obtype/kernel/cell"
	"obtype/magics"
	"obtype/runtime/object"
	"obtype/runtime/py2"
)

func python2Magics(registry *magics.Registry) []*magics.Magic {
	return []*magics.Magic{{
		Name: "py2", Summary: "Run the cell as Python 2.7.", Usage: []string{"%%py2"},
		Details: "Python 2.7 has variables of its own, which last from one such cell to the next.",
		Example: "%%py2\nclass Old: pass\nprint type(Old), 7 / 2", Cell: handle((*host).runPython2),
	}, registry.CompareMagic(runBoth)}
}

// A tap is a stream whose text can be kept back.
type tap struct {
	stream
	kept *strings.Builder
}

func (t *tap) Write(text []byte) (int, error) {
	if t.kept != nil {
		return t.kept.Write(text)
	}
	return t.stream.Write(text)
}

// A shownError ended a cell in the other shell, which has shown it.
type shownError struct{ shown *Error }

func (e shownError) Error() string { return e.shown.Name + ": " + e.shown.Value }

// inPython2 calls run with the body of a cell magic, and a host in the shell of 2.7.
func (h *host) inPython2(source string, run func(old *host, body cell.Cell) error) error {
	body := h.parseBody(source)
	other := h.python2.Load()
	if other == nil {
		var err error
		if other, err = New(h.front, Options{Dialect: py2.Dialect(), MemoryLimit: h.t.MemoryLimit}); err != nil {
			return err
		}
		h.python2.Store(other)
	}
	defer other.enter()()
	other.ClearInterrupt()
	other.in.Remember(h.name, body.Text)
	old := &host{Shell: other, name: h.name}
	err := other.t.Protect(func() error { return run(old, body) })
	if _ = other.in.Flush(); err == nil {
		return nil
	}
	if other.t.Matches(err, object.KeyboardInterrupt) {
		h.ClearInterrupt()
	}
	return shownError{old.showError(err)}
}

func (h *host) runPython2(c *magics.Call) error {
	if py2.Speaks(h.t) {
		return h.Exec(c.Body)
	} else if c.Args != "" {
		return magics.UsageError("%%py2 takes no argument: write the code on the lines under it.")
	}
	return h.inPython2(c.Body, func(old *host, body cell.Cell) error {
		result, err := old.run(body)
		if _ = old.in.Flush(); err != nil || result.IsNilOrNone() {
			return err
		}
		display, err := represent(old.t, result)
		if err == nil {
			h.front.Result(h.Count(), display)
		}
		return err
	})
}

func runBoth(in magics.Host, source string) (old, modern magics.Run, err error) {
	h := in.(*host)
	err = h.inPython2(source, func(other *host, body cell.Cell) (err error) {
		old, err = other.record(body)
		return err
	})
	if err == nil {
		modern, err = h.record(h.parseBody(source))
	}
	return old, modern, err
}

// record runs code and keeps what it would have shown. Only an interrupt is returned as an error.
func (h *host) record(body cell.Cell) (run magics.Run, _ error) {
	var printed strings.Builder
	_ = h.in.Flush()
	h.stdout.kept = &printed
	defer func() { h.stdout.kept = nil }()
	result, err := h.run(body)
	if err == nil && !result.IsNilOrNone() {
		var shown *object.Str
		if shown, err = h.t.Repr(result); err == nil {
			run.Result = h.t.Readable(shown)
		}
	}
	if _ = h.in.Flush(); h.t.Matches(err, object.KeyboardInterrupt) {
		return run, err
	} else if err != nil {
		run.Error = strings.TrimSuffix(shownError{h.describe(err)}.Error(), ": ")
	}
	run.Printed, run.Classes = strings.ToValidUTF8(printed.String(), "\uFFFD"), magics.ClassesMadeIn(h, h.name)
	return run, nil
}
