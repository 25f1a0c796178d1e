package py2

import (
	"math"
	"strings"

	"obtype/runtime/object"
	"obtype/runtime/stdio"
	"obtype/runtime/text"
	"obtype/runtime/types/container"
	"obtype/runtime/types/structseq"
)

var versionInfo = structseq.Declare(structseq.Description{
	Name: "sys.version_info", Doc: "The version of Python, as a named tuple.", Fields: "major minor micro releaselevel serial", Sealed: true,
})

// sharedSys holds what sys keeps of Python 3's.
const sharedSys = `argv byteorder dont_write_bytecode executable exit float_info float_repr_style getrecursionlimit getrefcount
maxsize modules path setrecursionlimit warnoptions _clear_type_cache _getframe`

func defineSys(m *module) error {
	t, python3 := m.t, worldOf(m.t).sys3
	for name := range strings.FieldsSeq(sharedSys) {
		m.share(name, python3.GetString(name).Or(object.None))
	}
	for _, name := range [...]string{"stdin", "stdout", "stderr"} {
		f := object.Make[file](t, fileType)
		f.stream, f.name = python3.GetString(name), "<"+name+">"
		m.set(name, f.Value())
		m.set("__"+name+"__", f.Value())
	}
	platform := python3.GetString("platform")
	m.set("platform", pick(platform.Str().S == "linux", t.Str("linux2"), platform))
	m.set("version", t.Str(Version+" (obtype)"))
	m.set("version_info", versionInfo.New(t, t.Int(2), t.Int(7), t.Int(18), t.Str("final"), t.Int(0)))
	m.set("hexversion", t.Int(0x020712F0))
	m.set("maxint", t.Int(math.MaxInt))
	m.set("maxunicode", t.Int(text.MaxRune))
	m.set("py3kwarning", object.False)
	m.function("exc_info()", "Return the class, the value and the traceback of the last exception that a running function caught.", excInfo)
	m.function("exc_clear()", "Forget what exc_info would return.", excClear)
	m.function("getdefaultencoding()", "Return the encoding between str and unicode.", func(t *thread, _ value, _ arguments) (value, error) {
		return t.Str(defaultEncoding(t)), nil
	})
	m.function("getfilesystemencoding()", "Return the encoding of file names.", func(t *thread, _ value, _ arguments) (value, error) {
		return t.Str("UTF-8"), nil
	})
	m.function("getsizeof(object, default=None)", "Return an object's own size in bytes, as CPython lays it out.", getSizeOf)
	m.function("displayhook(object, /)", "Print the repr of anything but None, and keep it in __builtin__._.", unary(displayHook))
	m.function("excepthook(exctype, value, traceback, /)", "Print an exception and its traceback to sys.stderr.", exceptHook)
	m.set("__displayhook__", m.Dict().GetString("displayhook"))
	m.set("__excepthook__", m.Dict().GetString("excepthook"))
	return nil
}

func getSizeOf(t *thread, _ value, args arguments) (size value, err error) {
	const collectorHeader = 32
	v := args[0]
	if size = t.Int(allFacts()["instance"].layout.BasicSize); !isInstance(v) {
		size, err = offer(t, v, "__sizeof__")
	}
	n := 0
	if err == nil {
		n, err = cInteger(t, size)
	}
	if !args.Opt(1).IsNil() && t.Matches(err, object.TypeError) {
		return args[1], nil
	}
	if layout := LayoutOf(t.TypeOf(v)); layout.Has(object.FlagGC) && (v.Kind() != object.KindType || v.AsType().Spec() == nil) {
		n += collectorHeader
	}
	return object.OrError(t.Int(n), err)
}

func displayHook(t *thread, v value) (value, error) {
	if v.IsNone() {
		return v, nil
	}
	out, err := destination(t, object.None)
	if err != nil {
		return fail(err)
	}
	if _, err := endLine(t, object.Nil, nil); err != nil {
		return fail(err)
	}
	shown, err := t.Repr(v)
	if err != nil {
		return fail(err)
	}
	t.Builtins.SetString(t, "_", v)
	return container.NoneOr(writeObject(t, out, t.Str(shown.S+"\n")))
}

// complain writes text, which is not a str's, to sys.stderr.
func complain(t *thread, message string) { stdio.Complain(t, newStr(t, message).Str().S) }
