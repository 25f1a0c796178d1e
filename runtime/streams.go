package runtime

import (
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
