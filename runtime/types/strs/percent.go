package strs

import (
	"bytes"
	"math"
	"slices"
	"strconv"
	"strings"

	"obtype/runtime/format"
	"obtype/runtime/object"
	"obtype/runtime/text"
)

// interpolation is one use of the % operator.
type interpolation struct {
	t       *thread
	family  Family
	rest    string
	args    []value // those not yet used
	keyed   value   // what the latest %(key) found, until it is used
	mapping value
}

// directive is %[flags][width][.precision]verb.
type directive struct {
	leftAligned, zeroPadded, alternate bool
	sign                               byte
	width, precision                   int
	verb                               rune
}

func (f Family) percent(t *thread, self, operand value) (value, error) {
	if self.Kind() != f.kind() {
		return object.NotImplemented, nil
	}
	source := f.content(self)
	if f == ByteArray {
		source = strings.Clone(source)
	}
	var p interpolation
	p.t, p.family, p.rest = t, f, source
	_, isBytes := byteString(operand)
	if kind := operand.Kind(); kind == object.KindTuple {
		p.args = operand.Tuple().Items
	} else if p.keyed = operand; t.IsMapping(operand) && kind != object.KindStr && (f == Text || !isBytes) {
		p.mapping = operand
	}
	if source == "%s" && f == Text && !p.keyed.IsNil() && !operand.IsInt() {
		return convert(t, operand, 's') // CPython returns that very object
	}
	scratch := text.NewScratch(0)
	out := scratch.Bytes
	for {
		at := indexNear(p.rest, '%')
		if at < 0 {
			break
		}
		if out, p.rest = append(out, p.rest[:at]...), p.rest[at+1:]; p.take('%') {
			out = append(out, '%')
			continue
		}
		var d directive
		err := p.readDirective(&d)
		if err == nil {
			out, err = p.render(out, &d, source)
		}
		if err != nil {
			return fail(err)
		}
	}
	defer scratch.Recycle(out)
	if p.mapping.IsNil() && (len(p.args) > 0 || !p.keyed.IsNil()) {
		return refuse(t, object.TypeError, "not all arguments converted during %s formatting", choose(f, "string", "bytes"))
	}
	if f == Text && len(p.rest) == len(source) {
		return f.same(t, self), nil
	}
	if f == Text && len(out)+len(p.rest) <= 2 {
		return t.Str(string(out) + p.rest), nil // one character may be shared
	}
	return f.build(t, len(out)+len(p.rest), 0, func(b []byte) { copy(b[copy(b, out):], p.rest) }), nil
}

func (p *interpolation) take(c byte) bool {
	if p.rest == "" || p.rest[0] != c {
		return false
	}
	p.rest = p.rest[1:]
	return true
}

func (p *interpolation) nextArgument() (v value, err error) {
	switch {
	case !p.keyed.IsNil():
		v, p.keyed = p.keyed, object.Nil
	case len(p.args) > 0:
		v, p.args = p.args[0], p.args[1:]
	default:
		err = p.t.Errorf(object.TypeError, "not enough arguments for format string")
	}
	return v, err
}

func (p *interpolation) readKey() (err error) {
	if p.mapping.IsNil() {
		return p.t.Errorf(object.TypeError, "format requires a mapping")
	}
	depth := 1
	for i, c := range []byte(p.rest) {
		switch c {
		case '(':
			depth++
		case ')':
			depth--
		}
		if depth == 0 {
			key := min(p.family, Bytes).wrap(p.t, p.rest[:i])
			p.rest = p.rest[i+1:]
			p.keyed, err = p.t.GetItem(p.mapping, key)
			return err
		}
	}
	return malformed(p.t, "incomplete format key")
}

func (p *interpolation) readDirective(d *directive) (err error) {
	if p.rest != "" && (p.rest[0] == 's' || p.rest[0] == 'd') {
		d.verb, d.precision, p.rest = rune(p.rest[0]), -1, p.rest[1:]
		return nil
	}
	if p.take('(') {
		if err := p.readKey(); err != nil {
			return err
		}
	}
	for p.rest != "" && d.setFlag(p.rest[0]) {
		p.rest = p.rest[1:]
	}
	if d.width, err = p.readNumber("width", math.MaxInt); err != nil {
		return err
	}
	if d.width < 0 {
		d.leftAligned, d.width = true, -d.width
	}
	if d.precision = -1; p.take('.') {
		if d.precision, err = p.readNumber(choose(p.family, "precision", "prec"), math.MaxInt32); err != nil {
			return err
		}
		d.precision = max(d.precision, 0)
	}
	_ = p.take('h') || p.take('l') || p.take('L') // C's sizes mean nothing here
	if p.rest == "" {
		return malformed(p.t, "incomplete format")
	}
	verb, width := p.family.first(p.rest)
	d.verb, p.rest = verb, p.rest[width:]
	return nil
}

func (d *directive) setFlag(c byte) bool {
	switch c {
	case '-':
		d.leftAligned = true
	case '0':
		d.zeroPadded = true
	case '#':
		d.alternate = true
	case '+', ' ':
		d.sign = max(d.sign, c)
	default:
		return false
	}
	return true
}

func (p *interpolation) readNumber(what string, limit int) (n int, err error) {
	if p.take('*') {
		v, err := p.nextArgument()
		switch {
		case err != nil:
			return 0, err
		case v.Kind() != object.KindInt:
			return 0, p.t.Errorf(object.TypeError, "* wants int")
		case limit == math.MaxInt32:
			return toCInt(p.t, v, 0)
		}
		return p.t.ToInt(v)
	}
	for ; p.rest != "" && p.rest[0]-'0' < 10; p.rest = p.rest[1:] {
		digit := int(p.rest[0] - '0')
		if n > math.MaxInt16 && n > (limit-digit)/10 {
			return 0, malformed(p.t, what+" too big")
		}
		n = n*10 + digit
	}
	return n, nil
}

func (p *interpolation) render(out []byte, d *directive, source string) ([]byte, error) {
	v, err := p.nextArgument()
	if err != nil {
		return nil, err
	}
	start, digits := len(out), -1
	switch verb := d.verb; {
	case verb == 's' || verb == 'r' || verb == 'a' || verb == 'b' && p.family != Text:
		out, err = p.appendText(out, d, v)
	case verb == 'd' || verb == 'i' || verb == 'u' || verb == 'o' || verb|caseBit == 'x':
		out, digits, err = p.appendInteger(out, d, v)
	case verb|caseBit >= 'e' && verb|caseBit <= 'g':
		out, digits, err = p.appendFloat(out, d, v)
	case verb == 'c':
		out, err = p.appendCharacter(out, v)
	default:
		read, shown := source[:len(source)-len(p.rest)], verb
		if p.family == Text && (verb < 0x1F || verb > '~') {
			shown = '?'
		}
		err = p.t.Errorf(object.ValueError, "unsupported format character '%c' (%#x) at index %d",
			shown, verb, choose(p.family, text.Len(read), len(read))-1)
	}
	if err == nil {
		err = p.t.CheckSize(max(len(out), d.width), 1)
	}
	if err != nil || d.width == 0 {
		return out, err
	}
	missing := d.width - (len(out) - start)
	if p.family == Text {
		missing = d.width - text.Len(text.View(out[start:]))
	}
	switch {
	case d.leftAligned:
		return insertCopies(out, len(out), " ", missing), nil
	case d.zeroPadded && digits >= 0:
		return insertCopies(out, digits, "0", missing), nil
	}
	return insertCopies(out, start, " ", missing), nil
}

func insertCopies(out []byte, at int, unit string, count int) []byte {
	if count <= 0 {
		return out
	}
	out = slices.Grow(out, count)[:len(out)+count]
	copy(out[at+count:], out[at:])
	text.Tile(out[at:at+count], unit)
	return out
}

func (p *interpolation) appendText(out []byte, d *directive, v value) (_ []byte, err error) {
	var s string
	switch {
	case p.family == Text && d.verb == 's' && v.IsExactStr() && d.precision < 0:
		s = v.Str().S
	case p.family == Text && v.IsInt() && d.precision < 0:
		return strconv.AppendInt(out, int64(v.Int()), 10), nil
	case p.family == Text || d.verb == 'r' || d.verb == 'a':
		if v, err = convert(p.t, v, choose(p.family, d.verb, 'a')); err != nil {
			return nil, err
		}
		if s = v.Str().S; d.precision >= 0 {
			s = s[:v.Str().Offset(min(d.precision, v.Str().Len()))]
		}
	default:
		if s, err = interpolatedBytes(p.t, v); d.precision >= 0 {
			s = s[:min(d.precision, len(s))]
		}
	}
	return append(out, s...), err
}

func interpolatedBytes(t *thread, v value) (string, error) {
	if s, ok := byteString(v); ok {
		return s, nil
	}
	switch converted, err := callBytesMethod(t, v); {
	case err != nil:
		return "", err
	case !converted.IsNil():
		return converted.Bytes().S, nil
	case !hasBuffer(t, v):
		return "", t.Errorf(object.TypeError, "%%b requires a bytes-like object, or an object that implements __bytes__, not '%s'", t.TypeName(v))
	}
	buffer, err := t.BufferOf(v)
	return text.View(buffer.Data), err
}

func (d *directive) appendSign(out []byte, negative bool) []byte {
	switch {
	case negative:
		return append(out, '-')
	case d.sign != 0:
		return append(out, d.sign)
	}
	return out
}

func (p *interpolation) integer(v value, verb rune, base int) (n value, err error) {
	t := p.t
	switch slots := &t.TypeOf(v).Slots; {
	case v.Kind() == object.KindInt:
		return v, nil
	case base == 10 && slots.Int != nil:
		n, err = t.Call(t.Type(object.IntType).Value(), v)
	default:
		n, err = t.Index(v)
	}
	if !t.Matches(err, object.TypeError) {
		return n, err
	}
	if verb == 'i' && p.family != Text {
		verb = 'd'
	}
	wanted := "an integer"
	if base == 10 {
		wanted = "a real number"
	}
	return refuse(t, object.TypeError, "%%%c format: %s is required, not %s", verb, wanted, t.TypeName(v))
}

// appendInteger also returns where the digits start.
func (p *interpolation) appendInteger(out []byte, d *directive, v value) (_ []byte, digits int, err error) {
	if n := v.Int(); v.IsInt() && d.verb == 'd' && d.precision < 0 {
		out = d.appendSign(out, n < 0)
		return strconv.AppendUint(out, uint64(max(n, -n)), 10), len(out), nil
	}
	base := 10
	switch d.verb {
	case 'o':
		base = 8
	case 'x', 'X':
		base = 16
	}
	if v, err = p.integer(v, d.verb, base); err != nil {
		return nil, 0, err
	}
	if d.precision > math.MaxInt32-3 {
		return nil, 0, p.t.Errorf(object.OverflowError, "precision too large")
	}
	n, _ := v.Small()
	if out = d.appendSign(out, n < 0); d.alternate && base != 10 {
		out = append(out, '0', byte(d.verb))
	}
	digits = len(out)
	if out, err = format.AppendDigits(p.t, out, v, base); err != nil {
		return nil, 0, err
	}
	if d.verb == 'X' {
		copy(out[digits:], bytes.ToUpper(out[digits:]))
	}
	return insertCopies(out, digits, "0", d.precision-(len(out)-digits)), digits, nil
}

func (p *interpolation) appendFloat(out []byte, d *directive, v value) (_ []byte, digits int, err error) {
	x, err := p.t.ToFloat(v)
	if err != nil && p.family != Text {
		err = p.t.Errorf(object.TypeError, "float argument required, not %s", p.t.TypeName(v))
	}
	if err != nil {
		return nil, 0, err
	}
	if d.precision < 0 {
		d.precision = 6
	}
	out = d.appendSign(out, math.Signbit(x) && !math.IsNaN(x))
	return format.AppendMagnitude(out, x, byte(d.verb), d.precision, d.alternate), len(out), nil
}

func (p *interpolation) appendCharacter(out []byte, v value) ([]byte, error) {
	t, f := p.t, p.family
	if s, ok := byteString(v); ok && f != Text && len(s) == 1 {
		return append(out, s[0]), nil
	}
	if f == Text && v.Kind() == object.KindStr && v.Str().Len() == 1 {
		return append(out, v.Str().S...), nil
	}
	code, err := t.ToIndex(v, nil)
	switch {
	case t.Matches(err, object.TypeError):
		return nil, t.Errorf(object.TypeError, "%%c requires %s", choose(f, "int or char", "an integer in range(256) or a single byte"))
	case err != nil:
		return nil, err
	case code < 0 || code > choose[int](f, text.MaxRune, math.MaxUint8):
		return nil, t.Errorf(object.OverflowError, "%%c arg not in range(%s)", choose(f, "0x110000", "256"))
	case f == Text:
		return text.Append(out, rune(code)), nil
	}
	return append(out, byte(code)), nil
}
