package codec

import (
	"obtype/runtime/object"
	"obtype/runtime/text"
)

// Charmap converts each byte or character by looking it up in Mapping.
type Charmap struct{ Mapping object.Value }

const (
	unmapped = "character maps to <undefined>"
	// Undefined marks a byte with no character in a table for decoding.
	Undefined = 0xFFFE
)

// lookUp returns None for a missing key.
func (c Charmap) lookUp(t *object.Thread, key rune) (answer object.Value, err error) {
	if c.Mapping.Exact() == object.KindDict {
		answer, err = c.Mapping.Dict().Get(t, t.Int(int(key)))
	} else if answer, err = t.GetItem(c.Mapping, t.Int(int(key))); t.Matches(err, object.LookupError) {
		err = nil
	}
	return answer.Or(object.None), err
}

// Encode implements Codec.
func (c Charmap) Encode(t *object.Thread, s *object.Str, errors string) (string, error) {
	e := encoding{name: "charmap", reason: unmapped, put: func(out []byte, s string) ([]byte, string, error) {
		for s != "" {
			r, width := text.Decode(s)
			switch answer, err := c.lookUp(t, r); {
			case err != nil || answer.IsNone():
				return out, s, err
			case answer.Kind() == object.KindBytes:
				out = append(out, answer.Bytes().S...)
			case answer.Kind() != object.KindInt:
				return out, s, t.Errorf(object.TypeError, "character mapping must return integer, bytes or None, not %s", t.TypeName(answer))
			default:
				n, _ := answer.Small()
				if n < 0 || n > 0xFF {
					return out, s, t.Errorf(object.TypeError, "character mapping must be in range(256)")
				}
				out = append(out, byte(n))
			}
			s = s[width:]
		}
		return out, "", nil
	}}
	return e.run(t, make([]byte, 0, s.Len()), s, errors)
}

// Decode implements Codec.
func (c Charmap) Decode(t *object.Thread, data, errors string, _ bool) (string, int, error) {
	d := newDecoder(t, "charmap", data, errors, len(data)+text.CountHigh(data)*3/2)
	if c.Mapping.Exact() == object.KindStr {
		table := text.Runes(c.Mapping.Str().S)
		return d.run(true, func() (fault, error) {
			if d.out, d.at = appendByTable(d.out, d.in, d.at, table); d.at < len(d.in) {
				return d.invalid(1, unmapped)
			}
			return fault{}, nil
		})
	}
	return d.run(true, func() (fault, error) {
		switch answer, err := c.lookUp(t, rune(d.in[d.at])); {
		case err != nil:
			return fault{}, err
		case answer.Kind() == object.KindStr && answer.Str().S != string(rune(Undefined)):
			d.out, d.at = append(d.out, answer.Str().S...), d.at+1
			return fault{}, t.CheckSize(len(d.out), 1)
		case answer.Kind() == object.KindInt:
			if n, _ := answer.Small(); n < 0 || n > text.MaxRune {
				return fault{}, t.Errorf(object.TypeError, "character mapping must be in range(0x110000)")
			} else if n != Undefined {
				return d.emit(rune(n), 1)
			}
		case answer.Kind() != object.KindStr && !answer.IsNone():
			return fault{}, t.Errorf(object.TypeError, "character mapping must return integer, None or str")
		}
		return d.invalid(1, unmapped)
	})
}

// appendByTable decodes from at on, and returns the place of the first byte that has no character.
func appendByTable(out []byte, data string, at int, table []rune) ([]byte, int) {
	for ; at < len(data) && int(data[at]) < len(table); at++ {
		switch r := table[data[at]]; {
		case r < 0x80:
			out = append(out, byte(r))
		case r == Undefined:
			return out, at
		default:
			out = text.Append(out, r)
		}
	}
	return out, at
}
