// Package interaction adds to builtins what talks to the user: print, input, help and exit.
package interaction

import (
	"errors"
	"io"
	"strings"

	"obtype/runtime/importer"
	"obtype/runtime/object"
	"obtype/runtime/stdio"
)

func init() {
	object.DeclareModule("builtins", func(m *object.ModuleBuilder) error {
		m.Func(`print($module, /, *args, sep=' ', end='\n', file=None, flush=False)`,
			"Write str() of each argument to file, which defaults to sys.stdout.\n\nsep goes between the arguments and end after them. If flush is true, the file is flushed.", printValues)
		m.Func("input($module, prompt='', /)", "Show a prompt, and return the line that the user types, without its ending.\n\nAt the end of the input, raise EOFError.", input)
		m.RawFunc("breakpoint($module, /, *args, **kws)", "Call sys.breakpointhook, which by default starts the debugger pdb.",
			func(t *object.Thread, _ object.Value, args []object.Value, keywords *object.Tuple) (object.Value, error) {
				hook := t.Sys.GetString("breakpointhook")
				if hook.IsNil() {
					return object.Nil, t.Errorf(object.RuntimeError, "lost sys.breakpointhook")
				}
				return t.CallKw(hook, args, keywords)
			})
		addSiteObjects(m)
		return nil
	})
}

func printValues(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	file, values := args[2], args[4:]
	flush, err := t.Flag(args[3], false)
	if err != nil {
		return object.Nil, err
	}
	if file.IsNilOrNone() {
		if file = stdio.Stream(t, stdio.Out); file.IsNil() {
			return object.Nil, t.Errorf(object.RuntimeError, "lost sys.stdout")
		} else if file.IsNone() {
			return object.None, nil
		}
	}
	sep, err := separator(t, "sep", args[0], ' ')
	if err != nil {
		return object.Nil, err
	}
	end, err := separator(t, "end", args[1], '\n')
	if err != nil {
		return object.Nil, err
	}
	for i, v := range values {
		if i > 0 {
			if err := write(t, file, sep); err != nil {
				return object.Nil, err
			}
		}
		if err := writeStr(t, file, v); err != nil {
			return object.Nil, err
		}
	}
	if err = write(t, file, end); err == nil && flush {
		_, err = t.CallMethod(file, "flush")
	}
	return object.None, err
}

func separator(t *object.Thread, name string, v object.Value, fallback rune) (*object.Str, error) {
	switch {
	case v.IsNilOrNone():
		return t.Char(fallback), nil
	case v.Kind() != object.KindStr:
		return nil, t.Errorf(object.TypeError, "%s must be None or a string, not %s", name, t.TypeName(v))
	}
	return t.ToStr(v)
}

func writeStr(t *object.Thread, file, v object.Value) error {
	s, err := t.ToStr(v)
	if err != nil {
		return err
	}
	return write(t, file, s)
}

func write(t *object.Thread, file object.Value, s *object.Str) error {
	if t.Observer() != nil {
		t.Emit(&object.Output{Text: s.S})
	}
	return stdio.Write(t, file, s)
}

// An Asker puts a question to the user. It runs while other threads do.
type Asker func(prompt string, password bool) (string, error)

type frontend struct{ ask Asker }

// SetAsker has input() and getpass use ask, as long as the program does not replace sys.stdin.
func SetAsker(t *object.Thread, ask Asker) {
	object.State[frontend](t).ask = ask
	importer.AfterImport(t, "getpass", func(t *object.Thread, module object.Value) error {
		def := object.NewNativeDef("getpass(prompt='Password: ', stream=None)", "Ask for a password, without showing what is typed.",
			func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
				return askFrontend(t, args.Opt(0).Or(t.Str("Password: ")), true)
			})
		return t.SetAttr(module, t.Intern("getpass"), t.NewBuiltin(def, module).Value())
	})
}

func askFrontend(t *object.Thread, prompt object.Value, password bool) (object.Value, error) {
	question, err := t.ToStr(prompt)
	if err != nil {
		return object.Nil, err
	}
	ask := object.State[frontend](t).ask
	var answer string
	t.Blocking(func() { answer, err = ask(question.S, password) })
	if interrupt := t.Poll(); interrupt != nil {
		return object.Nil, interrupt
	}
	switch {
	case errors.Is(err, io.EOF):
		return object.Nil, t.Errorf(object.EOFError, "EOF when reading a line")
	case errors.Is(err, ErrInterrupted):
		return object.Nil, t.Raise(object.KeyboardInterrupt)
	case err != nil:
		return object.Nil, t.Errorf(object.EOFError, "%v", err)
	}
	return t.Str(strings.ToValidUTF8(answer, "\uFFFD")), nil
}

// ErrInterrupted is how an Asker says that the user pressed stop.
var ErrInterrupted = errors.New("interrupted")

func input(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	for _, name := range [...]object.Name{stdio.In, stdio.Out, stdio.Err} {
		if stdio.Stream(t, name).IsNilOrNone() {
			return object.Nil, t.Errorf(object.RuntimeError, "input(): lost sys.%s", name)
		}
	}
	in := stdio.Stream(t, stdio.In)
	_ = stdio.Flush(t, stdio.Err) // a stream that cannot be flushed can still be asked
	if object.State[frontend](t).ask != nil && in.Is(t.Sys.GetString("__stdin__")) {
		_ = stdio.Flush(t, stdio.Out)
		return askFrontend(t, args.Opt(0).Or(t.Str("")), false)
	}
	if !args.Opt(0).IsNil() {
		if err := writeStr(t, stdio.Stream(t, stdio.Out), args[0]); err != nil {
			return object.Nil, err
		}
	}
	_ = stdio.Flush(t, stdio.Out)
	switch line, err := t.CallMethod(in, "readline"); {
	case err != nil:
		return object.Nil, err
	case line.Kind() == object.KindBytes && line.Bytes().S != "":
		return t.Bytes(strings.TrimSuffix(line.Bytes().S, "\n")), nil
	case line.Kind() == object.KindStr && line.Str().S != "":
		return t.Str(strings.TrimSuffix(line.Str().S, "\n")), nil
	case line.Kind() != object.KindStr && line.Kind() != object.KindBytes:
		return object.Nil, t.Errorf(object.TypeError, "object.readline() returned non-string")
	}
	return object.Nil, t.Errorf(object.EOFError, "EOF when reading a line")
}
