package runtime

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"obtype/runtime/codec"
	"obtype/runtime/modules/sys"
	"obtype/runtime/object"
	"obtype/runtime/source"
)

// An invocation is a command line in the style of python's.
type invocation struct {
	switches map[rune]int
	values   map[rune][]string // of -W and -X
	mode     rune              // 'c', 'm', or zero for a file
	target   string
	argv     []string
}

func parseInvocation(args []string) (call invocation, err error) {
	call.switches, call.values = map[rune]int{}, map[rune][]string{}
	for len(args) > 0 && len(args[0]) > 1 && args[0][0] == '-' {
		group := args[0]
		if args = args[1:]; group == "--" {
			break
		}
		letters, option, value := group[1:], rune(0), ""
		if at := strings.IndexAny(letters, "cmWX"); at >= 0 {
			letters, option, value = letters[:at], rune(letters[at]), letters[at+1:]
		}
		for _, letter := range letters {
			if !strings.ContainsRune("BEIOPSVqsu", letter) {
				return call, fmt.Errorf("obtype does not have python's option %s", group)
			}
			call.switches[letter]++
		}
		if option != 0 && value == "" {
			if len(args) == 0 {
				return call, fmt.Errorf("the option -%c needs an argument", option)
			}
			value, args = args[0], args[1:]
		}
		if option == 'c' || option == 'm' {
			call.mode, call.target, call.argv = option, value, append([]string{"-" + string(option)}, args...)
			return call, nil
		}
		call.values[option] = append(call.values[option], value)
	}
	if call.target, call.argv = "-", args; len(args) > 0 {
		call.target = args[0]
	}
	return call, nil
}

// RunAsPython does what python would with a command line, and returns the exit
// status. That is how programs use sys.executable.
func RunAsPython(args []string, options Options) int {
	call, err := parseInvocation(args)
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		return statusUsage
	} else if call.switches['V'] > 0 {
		fmt.Println("Python", cmp.Or(options.Dialect, &object.Dialect{Version: Version}).Version)
		return 0
	}
	options.Argv = call.argv
	options.Unbuffered = options.Unbuffered || call.switches['u'] > 0 || call.environment("PYTHONUNBUFFERED") != ""
	in, err := New(options)
	if err == nil {
		err = in.t.Protect(func() error { return call.configure(in) })
	}
	switch {
	case err != nil:
		fmt.Fprintln(os.Stderr, err)
		return statusFailed
	case call.mode == 'c':
		return in.RunCommand(call.target)
	case call.mode == 'm':
		return in.RunModule(call.target)
	case call.target != "-":
		return in.RunFile(call.target)
	}
	program, _ := io.ReadAll(os.Stdin) // a closed input is an empty program
	return in.RunSource(program, "<stdin>")
}

// environment reads a variable, unless the options say to ignore them.
func (call invocation) environment(name string) string {
	if call.switches['E']+call.switches['I'] > 0 {
		return ""
	}
	return os.Getenv(name)
}

func (call invocation) configure(in *Interpreter) error {
	t, isolated := in.t, call.switches['I']
	for name, letter := range map[string]rune{"optimize": 'O', "no_site": 'S', "quiet": 'q', "isolated": 'I'} {
		sys.SetFlag(t, name, t.Int(call.switches[letter]))
	}
	sys.SetFlag(t, "no_user_site", t.Int(min(call.switches['s']+isolated, 1)))
	sys.SetFlag(t, "ignore_environment", t.Int(min(call.switches['E']+isolated, 1)))
	sys.SetFlag(t, "safe_path", object.Bool(call.switches['P']+isolated > 0))
	in.safePath = call.switches['P']+isolated > 0
	in.setSearchPath(call.environment("PYTHONPATH"))
	object.State[source.Settings](t).Optimize = min(call.switches['O'], 2)
	t.Builtins.SetString(t, "__debug__", object.Bool(call.switches['O'] == 0))
	sys.SetFlag(t, "dev_mode", object.Bool(slices.Contains(call.values['X'], "dev")))
	if len(call.values['X']) > 0 && t.Sys.GetString("_xoptions").IsNil() {
		return t.Unsupported("the option -X in this version of Python")
	}
	for _, option := range call.values['X'] {
		name, text, hasValue := strings.Cut(option, "=")
		value := object.True
		if hasValue {
			value = codec.FSDecode(t, text)
		}
		t.Sys.GetString("_xoptions").Dict().SetStr(codec.FSDecode(t, name).Str(), value)
	}
	if err := setStreamEncoding(t, call.environment("PYTHONIOENCODING")); err != nil {
		return err
	}
	filters := strings.FieldsFunc(call.environment("PYTHONWARNINGS"), func(r rune) bool { return r == ',' })
	if filters = append(filters, call.values['W']...); len(filters) > 0 {
		in.setPaths("warnoptions", filters)
		_, err := t.Import("warnings") // which reads them
		return err
	}
	return nil
}
