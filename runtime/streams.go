package runtime

import (
	"bufio"
	"io"
	"os"

	"obtype/runtime/object"
	"obtype/runtime/types/exceptions"
)

type stream struct {
	object.Header
	out io.Writer
	in  *bufio.Reader
}

var streamType = object.Declare[stream]("obtype.Stream", nil)

func init() {
	streamType.Define(func(b *object.Builder) {
		b.Method("write($self, text, /)", "Write text.", func(t *object.Thread, self object.Value, args object.Args) (object.Value, error) {
			if args[0].Kind() != object.KindStr {
				return object.Nil, t.ArgumentError("write", "argument", "str", args[0])
			}
			_, err := io.WriteString(object.As[stream](self).out, args[0].Str().S)
			return t.Int(args[0].Str().Len()), exceptions.FromOS(t, err)
		})
		b.Method("flush($self, /)", "Do nothing.", func(*object.Thread, object.Value, object.Args) (object.Value, error) { return object.None, nil })
		b.Method("readline($self, /)", "Read a line.", func(t *object.Thread, self object.Value, _ object.Args) (object.Value, error) {
			line, _ := object.As[stream](self).in.ReadString('\n')
			return t.Str(line), nil
		})
	})
}

func openStreams(t *object.Thread, options Options) error {
	writers := []io.Writer{io.Discard, options.Stdout, options.Stderr}
	for i, name := range []string{"stdin", "stdout", "stderr"} {
		s := object.Make[stream](t, streamType)
		if s.out, s.in = writers[i], bufio.NewReader(os.Stdin); s.out == nil {
			s.out = []*os.File{1: os.Stdout, 2: os.Stderr}[i]
		}
		t.Sys.SetString(t, name, s.Value())
		t.Sys.SetString(t, "__"+name+"__", s.Value())
	}
	return nil
}
