package csv

import (
	"unicode/utf8"

	"obtype/runtime/object"
	"obtype/runtime/text"
	"obtype/runtime/types/container"
)

type reader struct {
	object.Header
	dialect *dialect
	lines   value
	lineNum int
	state   *state `ref:"-"`
	spare   []byte // where fields are put together
}

var readerType = object.Declare[reader]("_csv.reader", nil)

func init() {
	readerType.Define(func(b *object.Builder) {
		b.Doc("An iterator over the rows of a CSV file.")
		b.Slots.Iter, b.Slots.Next = object.SelfIter, nextRow
		b.Member("dialect", "", getter(func(_ *thread, r *reader) value { return r.dialect.Value() }), nil)
		b.Member("line_num", "", getter(func(t *thread, r *reader) value { return t.Int(r.lineNum) }), nil)
	})
}

func newReader(t *thread, _ value, args []value, keywords *object.Tuple) (_ value, err error) {
	if err := t.CheckArgCount("", len(args)-keywords.Len(), 1, 2); err != nil {
		return object.Nil, err
	}
	r := object.Make[reader](t, readerType)
	r.state = object.State[state](t)
	if r.lines, err = t.Iter(args[0]); err != nil {
		return object.Nil, err
	}
	r.dialect, err = chooseDialect(t, args, keywords)
	return r.Value(), err
}

// place is where in a row the next character falls.
type place uint8

const (
	rowStart place = iota
	fieldStart
	inField
	afterEscape
	afterEscapedBreak // the end of this line does not end the row
	inQuotes
	afterEscapeInQuotes
	afterQuote
	afterRow
)

// endOfLine follows the characters of each line.
const endOfLine rune = -2

// row is a row being read.
type row struct {
	*dialect
	t      *thread
	limit  int
	place  place
	fields *container.Gathering
	field  []byte
	length int // of field, in characters
	quoted bool
}

func nextRow(t *thread, self value) (value, error) {
	r := object.As[reader](self)
	row := row{dialect: r.dialect, t: t, limit: r.state.fieldLimit, field: r.spare, fields: container.Gather()}
	r.spare = nil
	for {
		line, err := t.Next(r.lines)
		switch {
		case err != nil, line.IsNil() && row.length == 0 && row.place != inQuotes:
			return object.Nil, err
		case line.IsNil() && row.strict:
			return object.Nil, t.Errorf(errorType, "unexpected end of data")
		case line.IsNil():
			err = row.endField(rowStart)
		case line.Kind() != object.KindStr:
			return object.Nil, t.Errorf(errorType, "iterator should return strings, not %s (the file should be opened in text mode)", t.TypeName(line))
		default:
			r.lineNum++
			err = row.readLine(row.readSimpleFields(line.Str()))
		}
		if err != nil || row.place == rowStart {
			r.spare = row.field[:0]
			return object.OrError(row.fields.List(t), err)
		}
	}
}

// readSimpleFields takes the fields at the start of a row that are only ordinary text, and returns the rest of the line.
func (r *row) readSimpleFields(line *object.Str) string {
	rest := line.S
	if r.place != rowStart || r.quoting == quoteNonNumeric || r.delimiter >= utf8.RuneSelf || r.delimiter == r.quote || r.delimiter == r.escape || isBreak(r.delimiter) {
		return rest
	}
	for rest != "" && rest[0] != ' ' {
		n := r.plain(rest)
		if n == len(rest) || n > min(r.limit, object.MaxCopiedStr) || rune(rest[n]) != r.delimiter {
			break
		}
		r.fields.Add(r.t.Substr(line, rest[:n]))
		rest, r.place = rest[n+1:], fieldStart
	}
	return rest
}

func (r *row) readLine(line string) error {
	for line != "" {
		if n := r.readPlain(line); n > 0 {
			if line = line[n:]; r.length > r.limit {
				return r.tooLarge()
			}
			if line == "" {
				break
			}
		}
		c, width := text.Decode(line)
		if err := r.read(c); err != nil {
			return err
		}
		line = line[width:]
	}
	return r.read(endOfLine)
}

// readPlain takes a run of ordinary characters at once, and returns its length.
func (r *row) readPlain(line string) int {
	next := r.place
	if next <= fieldStart && line[0] != ' ' {
		next = inField
	}
	if next != inField && next != inQuotes || r.length >= r.limit {
		return 0
	}
	run := line[:r.plain(line)]
	if run != "" {
		r.field, r.length, r.place = append(r.field, run...), r.length+text.Len(run), next
	}
	return len(run)
}

func (r *row) tooLarge() error {
	return r.t.Errorf(errorType, "field larger than field limit (%d)", r.limit)
}

func (r *row) add(c rune, next place) error {
	if r.length >= r.limit {
		return r.tooLarge()
	}
	if c == endOfLine {
		c = '\n'
	}
	r.field, r.length, r.place = text.Append(r.field, c), r.length+1, next
	return nil
}

func (r *row) endField(next place) (err error) {
	field := r.t.CopyStr(r.field)
	if r.quoting == quoteNonNumeric && !r.quoted && r.length > 0 {
		field, err = r.t.Call(r.t.Type(object.FloatType).Value(), field)
	}
	r.fields.Add(field)
	r.field, r.length, r.quoted, r.place = r.field[:0], 0, false, next
	return err
}

func isBreak(c rune) bool { return c == '\n' || c == '\r' }

func (r *row) isQuote(c rune) bool { return c == r.quote && r.quoting != quoteNone }

func (r *row) read(c rune) error {
	switch r.place {
	case rowStart, afterRow:
		switch {
		case c == endOfLine:
			r.place = rowStart
		case isBreak(c):
			r.place = afterRow
		case r.place == afterRow:
			return r.t.Errorf(errorType, "new-line character seen in unquoted field - do you need to open the file with newline=''?")
		default:
			r.place = fieldStart
			return r.readUnquoted(c)
		}
	case afterEscape:
		if isBreak(c) {
			return r.add(c, afterEscapedBreak)
		}
		return r.add(c, inField)
	case afterEscapeInQuotes:
		return r.add(c, inQuotes)
	case inQuotes:
		switch {
		case c == endOfLine:
		case c == r.escape:
			r.place = afterEscapeInQuotes
		case !r.isQuote(c):
			return r.add(c, inQuotes)
		case r.doubleQuote:
			r.place = afterQuote
		default:
			r.place = inField
		}
	default:
		return r.readUnquoted(c)
	}
	return nil
}

func (r *row) readUnquoted(c rune) error {
	switch {
	case c == endOfLine && r.place == afterEscapedBreak:
	case c == endOfLine:
		return r.endField(rowStart)
	case isBreak(c):
		return r.endField(afterRow)
	case r.place == fieldStart && r.isQuote(c):
		r.place, r.quoted = inQuotes, true
	case r.place == afterQuote && r.isQuote(c):
		return r.add(c, inQuotes)
	case c == r.escape && r.place != afterQuote:
		r.place = afterEscape
	case c == ' ' && r.place == fieldStart && r.skipInitialSpace:
	case c == r.delimiter:
		return r.endField(fieldStart)
	case r.place == afterQuote && r.strict:
		return r.t.Errorf(errorType, "'%c' expected after '%c'", r.delimiter, r.quote)
	case r.place == afterEscapedBreak:
		return r.add(c, afterEscapedBreak)
	default:
		return r.add(c, inField)
	}
	return nil
}
