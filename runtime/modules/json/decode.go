package json

import (
	"strings"
	"sync"

	"obtype/runtime/object"
	"obtype/runtime/types/container"
)

// scanner holds the settings of a JSONDecoder.
type scanner struct {
	object.Header
	strict                              bool
	objectHook, pairsHook               value
	parseFloat, parseInt, parseConstant value
	// plainFloats and plainInts say that those functions are float and int.
	plainFloats, plainInts bool

	settings
	encoding value // only in a dialect
}

var scannerType = object.Declare[scanner]("_json.Scanner", nil)

func init() {
	scannerType.Define(func(b *object.Builder) {
		b.Doc("Decodes one JSON value.")
		b.Constructor("make_scanner(context)", newScanner)
		b.Slots.Call = object.NewNativeDef("scan_once(string, idx)", "", scanOnce).Call
		member(b, "strict", func(s *scanner) value { return object.Bool(s.strict) })
		member(b, "object_hook", func(s *scanner) value { return s.objectHook })
		member(b, "object_pairs_hook", func(s *scanner) value { return s.pairsHook })
		member(b, "parse_float", func(s *scanner) value { return s.parseFloat })
		member(b, "parse_int", func(s *scanner) value { return s.parseInt })
		member(b, "parse_constant", func(s *scanner) value { return s.parseConstant })
	})
}

func newScanner(t *thread, class value, args object.Args) (value, error) {
	s := object.New[scanner](t, class.AsType())
	strict, err := t.GetAttr(args[0], t.Intern("strict"))
	if err == nil {
		s.strict, err = t.Truth(strict)
	}
	names := [...]string{"object_hook", "object_pairs_hook", "parse_float", "parse_int", "parse_constant"}
	for i, setting := range [...]*value{&s.objectHook, &s.pairsHook, &s.parseFloat, &s.parseInt, &s.parseConstant} {
		if err == nil {
			*setting, err = t.GetAttr(args[0], t.Intern(names[i]))
		}
	}
	if s.settings = *object.State[settings](t); s.dialect != nil && err == nil {
		s.encoding, err = t.GetAttrString(args[0], "encoding")
	}
	s.plainFloats, s.plainInts = s.parseFloat.Is(t.Type(object.FloatType).Value()), s.parseInt.Is(t.Type(object.IntType).Value())
	return s.Value(), err
}

// decoder is one scan. Its positions are byte offsets.
type decoder struct {
	*scanner
	t    *thread
	doc  *object.Str
	s    string
	pos  int
	keys *keyTable
	// pending holds the finished items of the open containers, where the lifetime walk can see them.
	pending *object.List
}

func scanOnce(t *thread, self value, args object.Args) (value, error) {
	index, err := t.ToInt(args[1])
	if err == nil {
		err = requireStr(t, args[0])
	}
	if err != nil {
		return object.Nil, err
	}
	doc := args[0].Str()
	if index < 0 {
		return object.Nil, t.Errorf(object.ValueError, "idx cannot be negative")
	}
	if index >= doc.Len() {
		return object.Nil, t.Raise(object.StopIteration, t.Int(index))
	}
	room := spareRooms.Get().(*room)
	d := &room.decoder
	*d = decoder{scanner: object.As[scanner](self), t: t, doc: doc, s: doc.S, pos: doc.Offset(index), keys: &room.keys, pending: &room.pending}
	t.InitExact(&d.pending.Header, object.KindList)
	held := t.Hold(d.pending.Value())
	result, err := d.value()
	t.Release(held)
	end := d.pos
	*d, room.pending.Items = decoder{}, container.Kept(room.pending.Items)
	room.keys.empty()
	spareRooms.Put(room)
	if err != nil {
		return object.Nil, err
	}
	return t.Tuple(result, t.Int(doc.IndexAt(end))), nil
}

// room is a decoder's tables, which the next may use again: programs read many small documents.
type room struct {
	decoder decoder
	pending object.List
	keys    keyTable
}

var spareRooms = sync.Pool{New: func() any { return new(room) }}

func (d *decoder) fail(msg string, offset int) error {
	return d.failAtIndex(msg, d.doc.IndexAt(offset))
}

func (d *decoder) failAtIndex(msg string, index int) error {
	if d.dialect != nil {
		return d.dialect.Complain(d.t, msg, d.doc, index)
	}
	class, err := d.t.ImportFrom("json.decoder", "JSONDecodeError")
	if err != nil {
		return err
	}
	if !object.IsExceptionClass(class) {
		return d.t.Errorf(object.ValueError, "%s", msg)
	}
	return d.t.RaiseType(class.AsType(), d.t.Str(msg), d.doc.Value(), d.t.Int(index))
}

func (d *decoder) peek() byte {
	if uint(d.pos) < uint(len(d.s)) {
		return d.s[d.pos]
	}
	return 0
}

// next passes white space, and peeks at what follows.
func (d *decoder) next() byte {
	for at, s := d.pos, d.s; uint(at) < uint(len(s)); at++ {
		if c := s[at]; c > ' ' || c != ' ' && c != '\n' && c != '\t' && c != '\r' {
			d.pos = at
			return c
		}
	}
	d.pos = len(d.s)
	return 0
}

func (d *decoder) word(word string) bool {
	found := strings.HasPrefix(d.s[d.pos:], word)
	if found {
		d.pos += len(word)
	}
	return found
}

func (d *decoder) value() (value, error) {
	start := d.pos
	switch c := d.peek(); {
	case c == '"':
		d.pos++
		s, err := d.string()
		if d.dialect != nil {
			return d.dialect.NewText(d.t, s), err
		}
		return d.t.Str(s), err
	case c == '{':
		return d.nested(" while decoding a JSON object from a unicode string", '}')
	case c == '[':
		return d.nested(" while decoding a JSON array from a unicode string", ']')
	case c >= '0' && c <= '9':
	case d.word("null"):
		return object.None, nil
	case d.word("true"):
		return object.True, nil
	case d.word("false"):
		return object.False, nil
	case d.word("NaN"), d.word("Infinity"), d.word("-Infinity"):
		return d.t.Call(d.parseConstant, d.t.Str(d.s[start:d.pos]))
	}
	return d.number()
}

// literal is a number as a hook receives it.
func (d *decoder) literal(s string) value {
	if d.dialect == nil || !d.dialect.IsText(d.doc.Value()) {
		return d.t.Str(s)
	}
	return d.dialect.NewText(d.t, s)
}

func (d *decoder) nested(where string, closer byte) (result value, err error) {
	if err := d.t.Poll(); err != nil {
		return object.Nil, err
	}
	if err := d.t.Enter(where); err != nil {
		return object.Nil, err
	}
	d.pos++
	from := len(d.pending.Items)
	if err = d.items(closer); err == nil && closer == ']' {
		result = container.Appended(d.t, d.pending.Items[from:])
	} else if err == nil {
		result, err = d.object(d.pending.Items[from:])
	}
	clear(d.pending.Items[from:])
	d.pending.Items = d.pending.Items[:from]
	d.t.Leave()
	return result, err
}

// items leaves pending all up to the closing bracket: values, or keys and values.
func (d *decoder) items(closer byte) error {
	if d.next() == closer {
		d.pos++
		return nil
	}
	for pending := d.pending; ; d.next() {
		if closer == '}' {
			if d.peek() != '"' {
				return d.fail("Expecting property name enclosed in double quotes", d.pos)
			}
			d.pos++
			name, err := d.string()
			if err != nil {
				return err
			} else if d.next() != ':' {
				return d.fail("Expecting ':' delimiter", d.pos)
			}
			if d.dialect != nil {
				pending.Items = append(pending.Items, d.dialect.NewText(d.t, name))
			} else {
				pending.Items = append(pending.Items, d.keys.get(d.t, name))
			}
			d.pos++
			d.next()
		}
		item, err := d.value()
		if err != nil {
			return err
		}
		pending.Items = append(pending.Items, item)
		c := d.next()
		if c != ',' && c != closer {
			return d.fail("Expecting ',' delimiter", d.pos)
		}
		if d.pos++; c == closer {
			return nil
		}
	}
}

func (d *decoder) object(items []value) (value, error) {
	if !d.pairsHook.IsNone() {
		pairs := make([]value, len(items)/2)
		for i := range pairs {
			pairs[i] = d.t.Tuple(items[2*i], items[2*i+1])
		}
		return d.t.Call(d.pairsHook, d.t.NewList(pairs).Value())
	}
	dict := d.t.NewDictSized(len(items) / 2)
	for seen := uint64(0); len(items) >= 2; items = items[2:] {
		hash := items[0].Str().Hash()
		if bit := uint64(1) << (uint64(hash) >> 58); seen&bit == 0 { // so the key is new
			seen |= bit
			dict.Add(items[0], hash, items[1])
		} else {
			dict.SetStr(items[0].Str(), items[1])
		}
	}
	if d.objectHook.IsNone() {
		return dict.Value(), nil
	}
	return d.t.Call(d.objectHook, dict.Value())
}
