package posix

import (
	"math"
	"strings"

	"obtype/runtime/codec"
	"obtype/runtime/fd"
	"obtype/runtime/object"
	"obtype/runtime/types/exceptions"
)

// A call is one call of a function of the module. Converting an argument keeps
// the first error in err; the system is called through do, and only if there is none.
type call struct {
	t    *object.Thread
	name string
	args object.Args
	err  error
	// paths are the arguments that an OSError names.
	paths []object.Value
}

// definer adds functions written against call.
type definer struct{ *object.ModuleBuilder }

func (d definer) add(signature, doc string, f func(c *call) object.Value) {
	name, _, _ := strings.Cut(signature, "(")
	d.Func(strings.Replace(signature, "(", "($module, ", 1), doc, func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
		c := &call{t: t, name: name, args: args}
		result := f(c)
		return result, c.err
	})
}

func (d definer) constants(numbers map[string]int) {
	for name, n := range numbers {
		d.Set(name, d.T.Int(n))
	}
}

func (c *call) fail(err error) {
	if c.err == nil {
		c.err = err
	}
}

func (c *call) failf(class *object.Spec, format string, args ...any) {
	c.fail(c.t.Errorf(class, format, args...))
}

// do calls the system, and returns None.
func (c *call) do(f func() error) object.Value {
	if c.err == nil {
		c.err = exceptions.FromOS(c.t, f(), c.paths...)
	}
	return object.None
}

// number is do for a call that returns an int.
func (c *call) number(f func() (int, error)) object.Value {
	var n int
	c.do(func() (err error) { n, err = f(); return err })
	return c.t.Int(n)
}

// path converts argument i, which has the given name.
func (c *call) path(i int, name string) string {
	return c.pathOr(i, name, pathTypes)
}

const pathTypes = "string, bytes or os.PathLike"

// pathObject returns the str or bytes that argument i stands for, or Nil.
func (c *call) pathObject(i int, name, allowed string) object.Value {
	t, v := c.t, c.args[i]
	if v.Kind() != object.KindStr && v.Kind() != object.KindBytes && t.Lookup(t.TypeOf(v), t.Intern("__fspath__")).IsNilOrNone() {
		c.failf(object.TypeError, "%s: %s should be %s, not %s", c.name, name, allowed, t.TypeOf(v).ShortName())
	}
	if c.err != nil {
		return object.Nil
	}
	v, c.err = fd.FSPath(t, v)
	return v
}

func (c *call) pathOr(i int, name, allowed string) string {
	t, v := c.t, c.pathObject(i, name, allowed)
	if c.err != nil {
		return ""
	}
	c.paths = append(c.paths, v)
	path, err := fd.Path(t, v)
	if t.Matches(err, object.ValueError) && !t.Matches(err, object.UnicodeError) {
		err = t.Errorf(object.ValueError, "%s: embedded null character in %s", c.name, name)
	}
	c.fail(err)
	return path
}

// pathOrFD converts the first argument. The number is negative if it is a path.
func (c *call) pathOrFD() (path string, number int) {
	if !c.t.HasIndex(c.args[0]) {
		return c.pathOr(0, "path", "string, bytes, os.PathLike or integer"), -1
	}
	c.paths = append(c.paths, c.args[0])
	if number = c.int(0); number < 0 {
		number = math.MaxInt32 // as bad a descriptor, but not mistaken for a path
	}
	return "", number
}

// named returns a file name as the type of the path that was given.
func (c *call) named(name string) object.Value {
	if len(c.paths) > 0 && c.paths[0].Kind() == object.KindBytes {
		return c.t.Bytes(name)
	}
	return codec.FSDecode(c.t, name)
}

func (c *call) size(i int) int {
	n, err := c.t.ToInt(c.args[i])
	c.fail(err)
	return n
}

// int converts what C takes as an int.
func (c *call) int(i int) int {
	n := c.size(i)
	if n > math.MaxInt32 || n < math.MinInt32 {
		c.failf(object.OverflowError, "Python int too large to convert to C int")
	}
	return n
}

func (c *call) intOr(i, fallback int) int {
	if c.args.Opt(i).IsNil() {
		return fallback
	}
	return c.int(i)
}

func (c *call) flag(i int, fallback bool) bool {
	truth, err := c.t.Flag(c.args.Opt(i), fallback)
	c.fail(err)
	return truth
}

// noDirFD refuses the dir_fd arguments at the given positions; os.supports_dir_fd is empty.
func (c *call) noDirFD(positions ...int) {
	for _, i := range positions {
		if !c.args.Opt(i).IsNilOrNone() {
			c.failf(object.NotImplementedError, "dir_fd unavailable on this platform")
		}
	}
}

// mustFollow refuses follow_symlinks=False at a position.
func (c *call) mustFollow(i int) {
	if !c.flag(i, true) {
		c.failf(object.NotImplementedError, "%s: follow_symlinks unavailable on this platform", c.name)
	}
}
