package csv

import (
	"strings"

	"obtype/runtime/format"
	"obtype/runtime/object"
	"obtype/runtime/text"
)

type writer struct {
	object.Header
	dialect *dialect
	write   value
	spare   []byte // where rows are put together
}

var writerType = object.Declare[writer]("_csv.writer", nil)

func init() {
	writerType.Define(func(b *object.Builder) {
		b.Doc("Writes rows to a CSV file.")
		b.Method("writerow($self, row, /)", "Write one row, given as an iterable of fields.", func(t *thread, self value, args object.Args) (value, error) {
			return object.As[writer](self).writeRow(t, args[0])
		})
		b.Method("writerows($self, rows, /)", "Write each row of an iterable.", func(t *thread, self value, args object.Args) (value, error) {
			return object.None, t.Each(args[0], func(row value) error {
				_, err := object.As[writer](self).writeRow(t, row)
				return err
			})
		})
		b.Member("dialect", "", getter(func(_ *thread, w *writer) value { return w.dialect.Value() }), nil)
	})
}

func newWriter(t *thread, _ value, args []value, keywords *object.Tuple) (_ value, err error) {
	if err := t.CheckArgCount("", len(args)-keywords.Len(), 1, 2); err != nil {
		return object.Nil, err
	}
	w := object.Make[writer](t, writerType)
	if w.write, err = t.OptionalAttr(args[0], t.Intern("write")); err != nil {
		return object.Nil, err
	}
	if w.write.IsNil() || !t.IsCallable(w.write) {
		return object.Nil, t.Errorf(object.TypeError, `argument 1 must have a "write" method`)
	}
	w.dialect, err = chooseDialect(t, args, keywords)
	return w.Value(), err
}

func (w *writer) writeRow(t *thread, row value) (value, error) {
	fields, err := row, error(nil)
	if kind := row.Exact(); kind != object.KindList && kind != object.KindTuple {
		fields, err = t.Iter(row)
	}
	if t.Matches(err, object.TypeError) {
		err = t.Errorf(errorType, "iterable expected, not %s", t.TypeName(row))
	}
	if err != nil {
		return object.Nil, err
	}
	d, line, count, last := w.dialect, w.spare, 0, object.Nil
	w.spare = nil
	err = t.Each(fields, func(field value) (err error) {
		if count++; count > 1 {
			line = text.Append(line, d.delimiter)
		}
		last = field
		line, err = d.appendField(t, line, field)
		return err
	})
	if err == nil && count > 0 && len(line) == 0 {
		line, err = d.appendEmpty(t, line, last, "single empty field record must be quoted")
	}
	if err != nil {
		return object.Nil, err
	}
	line = append(line, d.terminator...)
	w.spare = line[:0]
	return t.Call(w.write, t.CopyStr(line))
}

// appendEmpty quotes an empty field that would otherwise vanish.
func (d *dialect) appendEmpty(t *thread, line []byte, field value, complaint string) ([]byte, error) {
	if d.quoting == quoteNone || field.IsNone() && d.quoting >= quoteStrings {
		return nil, t.Errorf(errorType, "%s", complaint)
	}
	return text.Append(text.Append(line, d.quote), d.quote), nil
}

func (d *dialect) alwaysQuotes(t *thread, field value) bool {
	switch d.quoting {
	case quoteNonNumeric:
		slots := &t.TypeOf(field).Slots
		return slots.Index == nil && slots.Int == nil && slots.Float == nil && field.Kind() != object.KindComplex
	case quoteStrings:
		return field.Kind() == object.KindStr
	case quoteNotNull:
		return !field.IsNone()
	}
	return d.quoting == quoteAll
}

func (d *dialect) appendField(t *thread, line []byte, field value) ([]byte, error) {
	var s string
	var number [32]byte
	switch {
	case field.Kind() == object.KindStr:
		s = field.Str().S
	case field.IsInt():
		s = text.View(format.AppendInt(number[:0], field.Int()))
	case field.IsFloat():
		s = text.View(format.AppendFloat(number[:0], field.Float()))
	case !field.IsNone():
		str, err := t.ToStr(field)
		if err != nil {
			return nil, err
		}
		s = str.S
	}
	quoted, start := d.alwaysQuotes(t, field), len(line)
	if s == "" && !quoted && d.delimiter == ' ' && d.skipInitialSpace {
		return d.appendEmpty(t, line, field, "empty field must be quoted if delimiter is a space and skipinitialspace is true")
	}
	for {
		n := d.plain(s)
		if line, s = append(line, s[:n]...), s[n:]; s == "" {
			break
		}
		c, width := text.Decode(s)
		switch {
		case c != d.delimiter && c != d.escape && c != d.quote && !isBreak(c) && !strings.Contains(d.terminator, s[:width]):
		case d.quoting != quoteNone && c == d.quote && d.doubleQuote:
			line, quoted = append(line, s[:width]...), true
		case d.quoting != quoteNone && c != d.quote && c != d.escape:
			quoted = true
		case d.escape == unset:
			return nil, t.Errorf(errorType, "need to escape, but no escapechar set")
		default:
			line = text.Append(line, d.escape)
		}
		line, s = append(line, s[:width]...), s[width:]
	}
	if quoted {
		line = text.InsertCopies(text.Append(line, d.quote), start, text.View(text.Append(number[:0], d.quote)), 1)
	}
	return line, nil
}
