package csv

import (
	"slices"

	"obtype/runtime/object"
	"obtype/runtime/text"
)

// unset stands for no character.
const unset rune = -1

type dialect struct {
	object.Header
	delimiter, quote, escape              rune
	doubleQuote, skipInitialSpace, strict bool
	quoting                               int
	terminator                            string
	// special marks the first bytes of the characters that reading or writing must look at.
	special [256]bool
}

// plain returns the length of the ordinary text that s begins with.
func (d *dialect) plain(s string) int {
	for i := range len(s) {
		if d.special[s[i]] {
			return i
		}
	}
	return len(s)
}

var dialectType = object.Declare[dialect]("_csv.Dialect", nil)

// settings follows the order of the constructor's parameters, after the first.
var settings = [...]string{"delimiter", "doublequote", "escapechar", "lineterminator", "quotechar", "quoting", "skipinitialspace", "strict"}

func init() {
	dialectType.Define(func(b *object.Builder) {
		b.Doc("The conventions of a kind of CSV file.")
		b.Constructor("Dialect(dialect=None, delimiter=',', doublequote=True, escapechar=None, lineterminator='', "+
			"quotechar='\"', quoting=0, skipinitialspace=False, strict=False)", newDialect)
		for _, name := range [...]string{"__reduce__", "__reduce_ex__"} {
			b.RawMethod(name, "Refuse to be pickled.", func(t *thread, self value, _ []value, _ *object.Tuple) (value, error) {
				return object.Nil, t.Errorf(object.TypeError, "cannot pickle '%s' instances", t.TypeOf(self).ShortName())
			})
		}
		b.Member("skipinitialspace", "", getter(func(_ *thread, d *dialect) value { return object.Bool(d.skipInitialSpace) }), nil)
		b.Member("doublequote", "", getter(func(_ *thread, d *dialect) value { return object.Bool(d.doubleQuote) }), nil)
		b.Member("strict", "", getter(func(_ *thread, d *dialect) value { return object.Bool(d.strict) }), nil)
		b.GetSet("delimiter", "", getter(func(t *thread, d *dialect) value { return charOrNone(t, d.delimiter) }), nil)
		b.GetSet("escapechar", "", getter(func(t *thread, d *dialect) value { return charOrNone(t, d.escape) }), nil)
		b.GetSet("lineterminator", "", getter(func(t *thread, d *dialect) value { return t.Str(d.terminator) }), nil)
		b.GetSet("quotechar", "", getter(func(t *thread, d *dialect) value { return charOrNone(t, d.quote) }), nil)
		b.GetSet("quoting", "", getter(func(t *thread, d *dialect) value { return t.Int(d.quoting) }), nil)
	})
}

func getter[T any](get func(*thread, *T) value) object.UnaryFunc {
	return func(t *thread, self value) (value, error) { return get(t, object.As[T](self)), nil }
}

func charOrNone(t *thread, r rune) value {
	if r == unset {
		return object.None
	}
	return t.Char(r).Value()
}

// chooseDialect makes a dialect from the arguments after the first.
func chooseDialect(t *thread, args []value, keywords *object.Tuple) (*dialect, error) {
	d, err := t.CallKw(t.Type(dialectType).Value(), args[1:], keywords)
	if err != nil {
		return nil, err
	}
	return object.As[dialect](d), nil
}

func newDialect(t *thread, class value, args object.Args) (_ value, err error) {
	base := args.Opt(0)
	if !base.IsNil() && base.Kind() == object.KindStr {
		if base, err = namedDialect(t, base); err != nil {
			return object.Nil, err
		}
	}
	if !base.IsNil() && t.HasType(base, dialectType) && !slices.ContainsFunc(args[1:], func(v value) bool { return !v.IsNil() }) {
		return base, nil
	}
	var given [len(settings)]value
	for i, name := range settings {
		if given[i] = args.Opt(i + 1); given[i].IsNil() && !base.IsNil() {
			if given[i], err = t.OptionalAttr(base, t.Intern(name)); err != nil {
				return object.Nil, err
			}
		}
	}
	d := object.New[dialect](t, class.AsType())
	return d.Value(), d.configure(t, given)
}

// options reads the settings of a dialect, and keeps the first error.
type options struct {
	t     *thread
	given [len(settings)]value
	err   error
}

func (o *options) get(name string) value { return o.given[slices.Index(settings[:], name)] }

func (o *options) require(ok bool, format string, args ...any) bool {
	if !ok && o.err == nil {
		o.err = o.t.Errorf(object.TypeError, format, args...)
	}
	return ok
}

func (o *options) flag(name string, fallback bool) (flag bool) {
	if o.err == nil {
		flag, o.err = o.t.Flag(o.get(name), fallback)
	}
	return flag
}

func (o *options) char(name string, fallback rune, optional bool) rune {
	v, wanted := o.get(name), "string"
	if optional {
		wanted = "string or None"
	}
	switch {
	case v.IsNil():
		return fallback
	case optional && v.IsNone(),
		!o.require(v.Kind() == object.KindStr, "%q must be %s, not %s", name, wanted, o.t.TypeName(v)),
		!o.require(v.Str().Len() == 1, "%q must be a 1-character string", name):
		return unset
	}
	return v.Str().At(0)
}

func (d *dialect) configure(t *thread, given [len(settings)]value) error {
	o := options{t: t, given: given}
	d.delimiter = o.char("delimiter", ',', false)
	d.doubleQuote = o.flag("doublequote", true)
	d.escape = o.char("escapechar", unset, true)
	if v := o.get("lineterminator").Or(t.Str("\r\n")); o.require(v.Kind() == object.KindStr, `"lineterminator" must be a string`) {
		d.terminator = v.Str().S
	}
	if d.quote = o.char("quotechar", '"', true); d.quote == unset {
		d.quoting = quoteNone
	}
	if v := o.get("quoting"); !v.IsNil() && o.require(v.Exact() == object.KindInt, `"quoting" must be an integer`) {
		d.quoting = v.Int()
		o.require(v.IsInt() && d.quoting >= quoteMinimal && d.quoting <= quoteNotNull, `bad "quoting" value`)
	}
	d.skipInitialSpace = o.flag("skipinitialspace", false)
	d.strict = o.flag("strict", false)
	o.require(d.quote != unset || d.quoting == quoteNone, "quotechar must be set if quoting enabled")
	for _, c := range append(text.Runes(d.terminator), '\r', '\n', d.delimiter, d.quote, d.escape) {
		if c != unset {
			d.special[text.Append(nil, c)[0]] = true
		}
	}
	return o.err
}
