package json

import (
	"strconv"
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
	if d.pos < len(d.s) {
		return d.s[d.pos]
	}
	return 0
}

// accept passes white space, then c if that comes next.
func (d *decoder) accept(c byte) bool {
	if d.peek() != c {
		if d.skipSpace(); d.peek() != c {
			return false
		}
	}
	d.pos++
	return true
}

func (d *decoder) skipSpace() {
	for c := d.peek(); c == ' ' || c == '\n' || c == '\t' || c == '\r'; c = d.peek() {
		d.pos++
	}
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
		return d.t.Str(s), err
	case c == '{':
		return d.nested(" while decoding a JSON object from a unicode string", (*decoder).object)
	case c == '[':
		return d.nested(" while decoding a JSON array from a unicode string", (*decoder).array)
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

func (d *decoder) nested(where string, parse func(*decoder) (value, error)) (value, error) {
	if err := d.t.Poll(); err != nil {
		return object.Nil, err
	}
	if err := d.t.Enter(where); err != nil {
		return object.Nil, err
	}
	d.pos++
	from := len(d.pending.Items)
	result, err := parse(d)
	clear(d.pending.Items[from:])
	d.pending.Items = d.pending.Items[:from]
	d.t.Leave()
	return result, err
}

// items calls item for each one up to the closing bracket, and returns what they left pending.
func (d *decoder) items(closer byte, item func(*decoder) error) ([]value, error) {
	from := len(d.pending.Items)
	for more := !d.accept(closer); more; {
		d.skipSpace()
		if err := item(d); err != nil {
			return nil, err
		}
		if more = d.accept(','); !more && !d.accept(closer) {
			return nil, d.fail("Expecting ',' delimiter", d.pos)
		}
	}
	return d.pending.Items[from:], nil
}

func (d *decoder) element() error {
	item, err := d.value()
	if err == nil {
		d.pending.Items = append(d.pending.Items, item)
	}
	return err
}

func (d *decoder) array() (value, error) {
	items, err := d.items(']', (*decoder).element)
	return container.Appended(d.t, items), err
}

func (d *decoder) property() error {
	if !d.accept('"') {
		return d.fail("Expecting property name enclosed in double quotes", d.pos)
	}
	name, err := d.string()
	if err != nil {
		return err
	}
	key := d.keys.get(d.t, name)
	if !d.accept(':') {
		return d.fail("Expecting ':' delimiter", d.pos)
	}
	d.pending.Items = append(d.pending.Items, key)
	d.skipSpace()
	return d.element()
}

func (d *decoder) object() (value, error) {
	items, err := d.items('}', (*decoder).property)
	if err != nil {
		return object.Nil, err
	}
	if !d.pairsHook.IsNone() {
		pairs := make([]value, len(items)/2)
		for i := range pairs {
			pairs[i] = d.t.Tuple(items[2*i], items[2*i+1])
		}
		return d.t.Call(d.pairsHook, d.t.NewList(pairs).Value())
	}
	dict := d.t.NewDictSized(len(items) / 2)
	for i := 0; i < len(items); i += 2 {
		dict.SetStr(items[i].Str(), items[i+1])
	}
	if d.objectHook.IsNone() {
		return dict.Value(), nil
	}
	return d.t.Call(d.objectHook, dict.Value())
}

// digitsAfter passes a prefix of so many bytes and the digits after it, if there are any.
func (d *decoder) digitsAfter(prefix int) bool {
	end := d.pos + prefix
	for end < len(d.s) && d.s[end] >= '0' && d.s[end] <= '9' {
		end++
	}
	found := end > d.pos+prefix
	if found {
		d.pos = end
	}
	return found
}

func (d *decoder) number() (value, error) {
	t, start := d.t, d.pos
	if d.word("-"); !d.word("0") && !d.digitsAfter(0) {
		return object.Nil, t.Raise(object.StopIteration, t.Int(d.doc.IndexAt(start)))
	}
	whole := d.pos
	if d.peek() == '.' {
		d.digitsAfter(1)
	}
	if d.peek()|0x20 == 'e' && !d.digitsAfter(1) && d.pos+1 < len(d.s) && (d.s[d.pos+1] == '+' || d.s[d.pos+1] == '-') {
		d.digitsAfter(2)
	}
	literal := d.s[start:d.pos]
	if d.pos > whole {
		if !d.parseFloat.Is(t.Type(object.FloatType).Value()) {
			return t.Call(d.parseFloat, t.Str(literal))
		}
		f, _ := strconv.ParseFloat(literal, 64) // out of range is infinity, as in Python
		return t.Float(f), nil
	}
	if n, err := strconv.Atoi(literal); err == nil && d.parseInt.Is(t.Type(object.IntType).Value()) {
		return t.Int(n), nil
	}
	return t.Call(d.parseInt, t.Str(literal))
}
