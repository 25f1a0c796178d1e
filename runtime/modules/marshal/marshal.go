// Package marshal is the module marshal: CPython's format for code and plain data.
package marshal

import "obtype/runtime/object"

const (
	currentVersion = 4
	maxDepth       = 2000

	// rememberedFlag on a tag numbers the object, for later references to it.
	rememberedFlag = 0x80
	// A long int is written in digits of this many bits.
	digitBits = 15
)

// The tag that each object begins with.
const (
	tagNull               = '0'
	tagNone               = 'N'
	tagFalse              = 'F'
	tagTrue               = 'T'
	tagStopIteration      = 'S'
	tagEllipsis           = '.'
	tagInt                = 'i'
	tagInt64              = 'I'
	tagLong               = 'l'
	tagTextFloat          = 'f'
	tagFloat              = 'g'
	tagTextComplex        = 'x'
	tagComplex            = 'y'
	tagBytes              = 's'
	tagStr                = 'u'
	tagInterned           = 't'
	tagASCII              = 'a'
	tagASCIIInterned      = 'A'
	tagShortASCII         = 'z'
	tagShortASCIIInterned = 'Z'
	tagTuple              = '('
	tagShortTuple         = ')'
	tagList               = '['
	tagDict               = '{'
	tagSet                = '<'
	tagFrozenSet          = '>'
	tagCode               = 'c'
	tagReference          = 'r'
)

func init() {
	object.DeclareModule("marshal", func(m *object.ModuleBuilder) error {
		m.Doc("Write and read code objects and plain data in the format of .pyc files.")
		m.Func("dump($module, value, file, version=version, /)", "Write value to a binary file.",
			func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
				data, err := dumps(t, args[0], args.Opt(2))
				if err != nil {
					return object.Nil, err
				}
				return t.CallMethod(args[1], "write", data)
			})
		m.Func("load($module, file, /)", "Read one value from a binary file.",
			func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
				return (&reader{t: t, file: args[0]}).read()
			})
		m.Func("dumps($module, value, version=version, /)", "Return the bytes that stand for value.",
			func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
				return dumps(t, args[0], args.Opt(1))
			})
		m.Func("loads($module, bytes, /)", "Return the value that the bytes begin with.",
			func(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
				data, err := t.BytesLike(args[0])
				if err != nil {
					return object.Nil, err
				}
				return (&reader{t: t, data: data}).read()
			})
		m.Set("version", m.T.Int(currentVersion))
		return nil
	})
}
