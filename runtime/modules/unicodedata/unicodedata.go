// Package unicodedata is the module of that name.
package unicodedata

import (
	"strconv"
	"strings"

	"obtype/runtime/object"
	"obtype/runtime/text"
	"obtype/runtime/text/names"
	"obtype/runtime/text/ucd"
)

type (
	thread    = object.Thread
	value     = object.Value
	arguments = object.Args
)

// oldDatabaseType has one instance, ucd_3_2_0.
var oldDatabaseType = object.Declare[object.Header]("unicodedata.UCD", nil)

func init() {
	oldDatabaseType.Define(func(b *object.Builder) {
		b.Slots.GetAttr = object.GenericGetAttr
		database{ucd.Old}.define(b.Method)
		b.Member("unidata_version", "", func(t *thread, _ value) (value, error) { return t.Str(ucd.Old.Version), nil }, nil)
	})
	object.DeclareModule("unicodedata", func(m *object.ModuleBuilder) error {
		m.Doc("The properties of characters, from the Unicode Character Database.")
		database{ucd.Current}.define(m.Func)
		m.Set("unidata_version", m.T.Str(ucd.Current.Version))
		m.Type(oldDatabaseType)
		m.Set("ucd_3_2_0", object.Make[object.Header](m.T, oldDatabaseType).Value())
		return nil
	})
}

type database struct{ ucd.Database }

func (db database) define(add func(signature, doc string, f object.Native) *object.NativeDef) {
	asText := func(t *thread, s string) value { return t.Str(s) }
	asInt := func(t *thread, s string) value {
		n, _ := strconv.Atoi(s)
		return t.Int(n)
	}
	asFloat := func(t *thread, s string) value {
		x, _ := strconv.ParseFloat(s, 64)
		return t.Float(x)
	}
	of := func(p ucd.Property) func(rune) string { return func(r rune) string { return db.Property(r, p) } }
	for _, p := range [...]property{
		{"decimal", "Return the value of a decimal digit.", "not a decimal", of(ucd.DecimalValue), asInt},
		{"digit", "Return the value of a digit.", "not a digit", of(ucd.DigitValue), asInt},
		{"numeric", "Return the value of a numeral, as a float.", "not a numeric character", of(ucd.NumericValue), asFloat},
		{"category", "Return a character's general category, such as 'Lu'.", "", of(ucd.Category), asText},
		{"bidirectional", "Return a character's class in bidirectional text, such as 'L'.", "", of(ucd.Bidirectional), asText},
		{"combining", "Return a character's canonical combining class.", "", of(ucd.Combining), asInt},
		{"mirrored", "Return 1 if a character is mirrored in right-to-left text, or else 0.", "", of(ucd.Mirrored), asInt},
		{"east_asian_width", "Return a character's width among East Asian ones, such as 'W'.", "", of(ucd.EastAsianWidth), asText},
		{"decomposition", "Return the code points that a character stands for, in hexadecimal.", "", db.Decomposition, asText},
		{"name", "Return a character's name.", "no such name", db.name, asText},
	} {
		if p.missing == "" {
			add(p.name+"($self, chr, /)", p.doc, p.get)
		} else {
			add(p.name+"($self, chr, default=<unrepresentable>, /)", p.doc+"\n\nIf it has none, return default or raise ValueError.", p.get)
		}
	}
	add("lookup($self, name, /)", "Return the character with a name, or raise KeyError.", db.lookup)
	add("is_normalized($self, form, unistr, /)", "Tell whether text is in the form 'NFC', 'NFKC', 'NFD' or 'NFKD'.", func(t *thread, _ value, args arguments) (value, error) {
		normal, err := db.normalize(t, "is_normalized", args)
		return object.OrError(object.Bool(normal.Is(args[1])), err)
	})
	add("normalize($self, form, unistr, /)", "Return text in the form 'NFC', 'NFKC', 'NFD' or 'NFKD'.", func(t *thread, _ value, args arguments) (value, error) {
		return db.normalize(t, "normalize", args)
	})
}

// property is a function of one character; missing is the error for one that lacks it.
type property struct {
	name, doc, missing string
	of                 func(rune) string
	convert            func(*thread, string) value
}

func (p *property) get(t *thread, _ value, args arguments) (value, error) {
	if char := args[0]; char.Kind() != object.KindStr || char.Str().Len() != 1 {
		argument := "argument 1"
		if p.missing == "" {
			argument = "argument"
		}
		return object.Nil, t.ArgumentError(p.name, argument, "a unicode character", char)
	}
	r, _ := text.Decode(args[0].Str().S)
	switch found := p.of(r); {
	case found != "" || p.missing == "":
		return p.convert(t, found), nil
	case args.Opt(1).IsNil():
		return object.Nil, t.Errorf(object.ValueError, "%s", p.missing)
	}
	return args[1], nil
}

func (db database) name(r rune) string {
	if db.Property(r, ucd.Category) == "Cn" {
		return ""
	}
	return names.Name(r)
}

func (db database) lookup(t *thread, _ value, args arguments) (value, error) {
	const longestName = 256
	var name string
	if args[0].Kind() == object.KindStr {
		name = args[0].Str().S
	} else if data, err := t.BytesLike(args[0]); err != nil {
		return object.Nil, err
	} else {
		name = string(data)
	}
	if len(name) > longestName {
		return object.Nil, t.Errorf(object.KeyError, "name too long")
	}
	found := names.LookupSequence(name)
	if db.Database == ucd.Old && found != "" && !strings.EqualFold(db.name([]rune(found)[0]), name) {
		found = "" // that version had no aliases or named sequences
	}
	if found == "" {
		return object.Nil, t.Errorf(object.KeyError, "undefined character name '%s'", strings.ToValidUTF8(name, "\uFFFD"))
	}
	return t.Str(found), nil
}

// normalize returns the text itself if it is in the form already.
func (db database) normalize(t *thread, function string, args arguments) (value, error) {
	for i, argument := range [...]string{"argument 1", "argument 2"} {
		if args[i].Kind() != object.KindStr {
			return object.Nil, t.ArgumentError(function, argument, "str", args[i])
		}
	}
	form, s := args[0].Str().S, args[1].Str()
	if s.S != "" && form != "NFC" && form != "NFKC" && form != "NFD" && form != "NFKD" {
		return object.Nil, t.Errorf(object.ValueError, "invalid normalization form")
	}
	if s.IsASCII() || db.LeavesAlone(s.S, form[2] == 'K') {
		return args[1], nil
	}
	runes := db.Decompose(text.Runes(s.S), form[2] == 'K')
	if strings.HasSuffix(form, "C") {
		runes = db.Compose(runes)
	}
	if normal := text.FromRunes(runes); normal != s.S {
		return t.Str(normal), nil
	}
	return args[1], nil
}
