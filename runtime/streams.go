package runtime

import (
	"cmp"
	"strings"

	"obtype/runtime/modules/pyio"
	"obtype/runtime/object"
)

// openStreams binds sys.stdin, sys.stdout and sys.stderr. A writer from the
// options gets everything at once, so that its owner sees output in order.
func openStreams(t *object.Thread, options Options) error {
	for _, s := range [...]pyio.Standard{
		{Name: "stdin", Fd: 0, Reader: options.Stdin},
		{Name: "stdout", Fd: 1, Writer: options.Stdout},
		{Name: "stderr", Fd: 2, Writer: options.Stderr, Errors: "backslashreplace", LineBuffered: true},
	} {
		s.Unbuffered = options.Unbuffered || s.Writer != nil
		stream, err := pyio.NewStandardStream(t, s)
		if err != nil {
			return err
		}
		t.Sys.SetString(t, s.Name, stream)
		t.Sys.SetString(t, "__"+s.Name+"__", stream)
	}
	return nil
}

// setStreamEncoding applies $PYTHONIOENCODING, which is "encoding:errors" with either part optional.
func setStreamEncoding(t *object.Thread, setting string) error {
	if setting == "" {
		return nil
	}
	encoding, handler, _ := strings.Cut(setting, ":")
	for _, name := range [...]string{"stdin", "stdout", "stderr"} {
		if name == "stderr" {
			handler = "backslashreplace"
		}
		if set := t.Dialect.SetEncoding; set != nil {
			set(t.Sys.GetString(name), encoding, handler)
			continue
		}
		choices := t.NewDict()
		choices.SetString(t, "encoding", t.Str(cmp.Or(encoding, "utf-8")))
		choices.SetString(t, "errors", t.Str(cmp.Or(handler, "strict")))
		reconfigure, err := t.GetAttrString(t.Sys.GetString(name), "reconfigure")
		if err == nil {
			_, err = t.CallDict(reconfigure, nil, choices)
		}
		if err != nil {
			return err
		}
	}
	return nil
}
