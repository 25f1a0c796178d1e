package py2

import (
	"strconv"
	"strings"

	"obtype/runtime/object"
	"obtype/runtime/text"
)

// interpolation is one use of % on a string. A str turns into a unicode object at the first such argument.
type interpolation struct {
	t            *thread
	rest         string
	current      string // the rest, from the last "%" on
	wide         bool
	args         []value
	single       value // comes before args: a lone operand, or what a key has found
	mapping      value
	formatLength int
}

func percent(t *thread, template, operand value) (value, error) {
	if template.Kind() != object.KindStr {
		return object.NotImplemented, nil
	}
	var room [128]byte
	p := &interpolation{t: t, rest: template.Str().S, wide: isUnicode(template), single: operand, formatLength: template.Str().Len()}
	// narrow is what had been written before the turn, which 2.7 decodes last.
	out, narrow := room[:0], ""
	if operand.Kind() == object.KindTuple && t.HasType(operand, object.TupleType) { // a struct_time is not one
		p.single, p.args = object.Nil, operand.Tuple().Items
	} else if hasKeys(t, operand) {
		p.mapping = operand
	}
	for {
		at := strings.IndexByte(p.rest, '%')
		if at < 0 {
			out = append(out, p.rest...)
			break
		}
		out, p.current, p.rest = append(out, p.rest[:at]...), p.rest[at:], p.rest[at+1:]
		if more, done := p.appendBare(out); done {
			out = more
			continue
		}
		wasWide := p.wide
		piece, err := p.conversion()
		if err != nil {
			return fail(err)
		} else if p.wide != wasWide {
			narrow, out = string(out), out[:0]
		}
		out = append(out, piece...)
	}
	if !p.peek().IsNil() && p.mapping.IsNil() {
		return typeError(t, "not all arguments converted during string formatting")
	}
	if !p.wide {
		return t.CopyStr(out), nil
	}
	start, err := textOf(t, t.Str(narrow))
	return object.OrError(newUnicode(t, start+string(out)), err)
}

// appendBare does the commonest conversions, "%s" and "%d" of what needs no converting, and reports whether it was one.
func (p *interpolation) appendBare(out []byte) (_ []byte, done bool) {
	if p.rest == "" {
		return nil, false
	}
	switch verb, arg := p.rest[0], p.peek(); {
	case (verb == 's' || verb == 'd') && arg.IsInt():
		out = strconv.AppendInt(out, int64(arg.Int()), 10)
	case verb == 's' && (p.wide && readsAsUnicode(arg) || !p.wide && arg.IsExactStr()):
		out = append(out, arg.Str().S...)
	default:
		return nil, false
	}
	p.rest = p.rest[1:]
	p.skip()
	return out, true
}

// hasKeys reports whether % takes v for a mapping. A sequence with only positions is none.
func hasKeys(t *thread, v value) bool {
	return v.IsHeap() && v.Kind() != object.KindStr && t.IsMapping(v) && t.TypeOf(v).SlotOwner(object.SlotGetItem) != object.BaseException
}

// peek returns the next argument, or Nil.
func (p *interpolation) peek() value { return p.single.Or(arguments(p.args).Opt(0)) }

func (p *interpolation) skip() {
	if p.single.IsNil() {
		p.args = p.args[1:]
	}
	p.single = object.Nil
}

func (p *interpolation) next() (value, error) {
	arg := p.peek()
	if arg.IsNil() {
		return typeError(p.t, "not enough arguments for format string")
	}
	p.skip()
	return arg, nil
}

func (p *interpolation) take(belongs func(byte) bool) (taken string) {
	end := 0
	for end < len(p.rest) && belongs(p.rest[end]) {
		end++
	}
	taken, p.rest = p.rest[:end], p.rest[end:]
	return taken
}

func isFlag(c byte) bool { return c == '-' || c == '+' || c == ' ' || c == '#' || c == '0' }

func (p *interpolation) key() error {
	if p.mapping.IsNil() {
		return p.t.Errorf(object.TypeError, "format requires a mapping")
	}
	depth := 0
	for i, c := range []byte(p.rest) {
		if depth += pick(c == '(', 1, 0) - pick(c == ')', 1, 0); depth == 0 {
			item, err := p.t.GetItem(p.mapping, textResult(p.t, p.rest[1:i], p.wide))
			p.single, p.rest = item, p.rest[i+1:]
			return err
		}
	}
	return p.t.Errorf(object.ValueError, "incomplete format key")
}

// amount reads a width or a precision.
func (p *interpolation) amount() (string, error) {
	rest, starred := strings.CutPrefix(p.rest, "*")
	if !starred {
		return p.take(isDigit), nil
	}
	p.rest = rest
	arg, err := p.next()
	if err != nil {
		return "", err
	} else if arg.Kind() != object.KindInt || isLong(arg) {
		return "", p.t.Errorf(object.TypeError, "* wants int")
	}
	n, _ := arg.Small()
	return strconv.Itoa(n), nil
}

// conversion reads one specifier, converts its argument as 2.7 does, and leaves the layout to Python 3's %.
func (p *interpolation) conversion() (string, error) {
	t := p.t
	if strings.HasPrefix(p.rest, "(") {
		if err := p.key(); err != nil {
			return "", err
		}
	}
	flags := p.take(isFlag)
	width, err := p.amount()
	precision := ""
	if rest, dotted := strings.CutPrefix(p.rest, "."); dotted && err == nil {
		p.rest = rest
		precision, err = p.amount()
		precision = "." + pick(strings.HasPrefix(precision, "-"), "0", precision)
	}
	if err != nil {
		return "", err
	}
	if p.rest != "" && (p.rest[0] == 'h' || p.rest[0]|0x20 == 'l') {
		p.rest = p.rest[1:]
	}
	if p.rest == "" {
		return "", t.Errorf(object.ValueError, "incomplete format")
	}
	verb, size := text.Decode(p.rest)
	p.rest = p.rest[size:]
	arg := t.Str("%")
	if verb != '%' {
		if arg, err = p.next(); err == nil {
			arg, err = p.convert(verb, arg)
		}
		if err != nil {
			return "", err
		}
	}
	if arg.IsInt() && arg.Int() == 0 && precision != "" && strings.Trim(precision, ".0") == "" {
		arg = zeroWithoutDigits(t, verb, flags, width)
		precision = ""
	}
	if arg.Kind() == object.KindStr {
		verb, precision = 's', pick(verb == 'c' || verb == '%', "", precision)
	}
	if bare := flags == "" && width == "" && precision == ""; bare && verb == 's' {
		return arg.Str().S, nil
	} else if bare && verb == 'd' && arg.IsInt() {
		return strconv.Itoa(arg.Int()), nil
	}
	if verb == 'o' && strings.Contains(flags, "#") { // the prefix is a bare zero
		digits, _ := strconv.Atoi(strings.TrimPrefix(precision, "."))
		flags, precision = strings.ReplaceAll(flags, "#", ""), "."+strconv.Itoa(max(digits, (arg.Big().BitLen()+2)/3+1))
	}
	directive := append(append(append(append(make([]byte, 0, 32), '%'), flags...), width...), precision...)
	piece, err := worldOf(t).textSlots.Binary[object.Mod](t, t.CopyStr(append(directive, byte(verb))), arg)
	if err != nil {
		return "", err
	}
	return piece.Str().S, nil
}

// zeroWithoutDigits is what to show for 0 at a precision of 0, where 2.7 follows C: only its sign and prefix, unless zeros pad it.
func zeroWithoutDigits(t *thread, verb rune, flags, width string) value {
	has := func(flag string) bool { return strings.Contains(flags, flag) }
	shown := pick(has("+"), "+", pick(has(" "), " ", ""))
	if has("#") && (verb == 'x' || verb == 'X') {
		shown += "0" + string(verb)
	}
	if least, _ := strconv.Atoi(width); has("#") && verb == 'o' || has("0") && !has("-") && least > len(shown) {
		return t.Int(0)
	}
	return t.Str(shown)
}

func (p *interpolation) convert(verb rune, arg value) (_ value, err error) {
	switch t := p.t; verb {
	case 'r':
		if arg, err = object.StrResult(t.Repr(arg)); err != nil {
			return fail(err)
		}
		return p.text(arg)
	case 's':
		if p.wide {
			s, err := unicodeOf(t, arg)
			return t.Str(s), err
		} else if isUnicode(arg) {
			arg, err = stringLike(t, arg, true) // a subclass may have __unicode__
		} else {
			arg, err = anyStr(t, arg)
		}
		if err != nil {
			return fail(err)
		}
		return p.text(arg)
	case 'c':
		return p.character(arg)
	case 'd', 'i', 'u', 'o', 'x', 'X':
		if n, _ := numberAsInt(t, arg); n.Kind() == object.KindInt {
			return n, nil
		} else if isInstance(arg) {
			if n, _ = t.CallMethod(arg, "__long__"); n.Kind() == object.KindInt {
				return n, nil
			}
		}
		return typeError(t, "%%%c format: a number is required, not %s", pick(verb == 'i', 'd', verb), t.TypeName(arg))
	case 'e', 'E', 'f', 'F', 'g', 'G':
		x, err := t.ToFloat(arg)
		if err != nil && p.wide {
			return fail(err)
		} else if err != nil {
			return typeError(t, "float argument required, not %s", t.TypeName(arg))
		}
		return t.Float(x), nil
	}
	return valueError(p.t, "unsupported format character '%c' (%#x) at index %d", verb, verb, p.formatLength-text.Len(p.rest)-1)
}

func (p *interpolation) character(arg value) (value, error) {
	t := p.t
	if arg.Kind() == object.KindStr && arg.Str().Len() == 1 {
		return p.text(arg)
	}
	arg, err := p.characterCode(arg)
	if err != nil {
		return fail(err)
	}
	switch n, _ := arg.Small(); {
	case p.wide && (n < 0 || n > text.MaxRune):
		return fail(t.Errorf(object.OverflowError, "%%c arg not in range(0x110000) (wide Python build)"))
	case !p.wide && (n < 0 || n > 0xFF):
		return fail(t.Errorf(object.OverflowError, "unsigned byte integer is %s", pick(n < 0, "less than minimum", "greater than maximum")))
	default:
		return t.Char(rune(n)).Value(), nil
	}
}

func (p *interpolation) characterCode(arg value) (value, error) {
	if arg.Kind() == object.KindInt {
		return arg, nil
	} else if !p.wide && arg.Kind() != object.KindStr {
		return cIntegerValue(p.t, arg)
	} else if code, err := numberAsInt(p.t, arg); err == nil {
		return code, nil
	}
	return typeError(p.t, "%%c requires int or char")
}

// text brings a string and the result so far to one kind.
func (p *interpolation) text(v value) (_ value, err error) {
	if v.IsExactStr() && !p.wide {
		return v, nil
	}
	t, s := p.t, v.Str().S
	if isUnicode(v) && !p.wide {
		p.wide, p.formatLength = true, text.Len(p.current)
		if _, err = textOf(t, t.Str(p.current)); err == nil { // an error counts from here
			p.rest, err = textOf(t, t.Str(p.rest))
		}
	} else if p.wide {
		s, err = textOf(t, v)
	}
	return t.Str(s), err
}
