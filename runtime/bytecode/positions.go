package bytecode

import "iter"

// Position is the source range of an instruction. Lines count from 1, columns
// count UTF-8 bytes from 0, and -1 stands for none.
type Position struct{ Line, EndLine, Col, EndCol int }

// NoPosition is the position of an instruction that stands for no source.
var NoPosition = Position{-1, -1, -1, -1}

// Span gives the position of the bytes [Start, End) of co_code.
type Span struct {
	Start, End int
	Position
}

// The forms of a location table entry. Those below oneLineForm hold the high
// bits of a column.
const (
	oneLineForm    = 10 // to 12: the line advances by 0, 1 or 2
	noColumnsForm  = 13
	longForm       = 14
	noPositionForm = 15

	maxEntryUnits = 8
)

// Spans iterates over the entries of c.LineTable, in order.
func (c *Code) Spans() iter.Seq[Span] {
	return func(yield func(Span) bool) {
		r := tableReader(c.LineTable)
		line, offset := c.FirstLine, 0
		for len(r) > 0 {
			head := r.next()
			pos := NoPosition
			switch form := head >> 3 & 15; form {
			case noPositionForm:
			case longForm:
				line += r.signed()
				pos = Position{line, line + int(int32(r.unsigned())), r.unsigned() - 1, r.unsigned() - 1}
			case noColumnsForm:
				line += r.signed()
				pos = Position{line, line, -1, -1}
			case oneLineForm, oneLineForm + 1, oneLineForm + 2:
				line += form - oneLineForm
				pos = Position{line, line, r.next(), r.next()}
			default:
				b := r.next()
				col := form<<3 | b>>4
				pos = Position{line, line, col, col + b&15}
			}
			end := offset + 2*(head&7+1)
			if !yield(Span{offset, end, pos}) {
				return
			}
			offset = end
		}
	}
}

// PositionAt returns the position of the instruction at a byte offset. It
// scans the table: to visit every instruction, use Spans.
func (c *Code) PositionAt(offset int) Position {
	if offset < 0 {
		return Position{c.FirstLine, c.FirstLine, 0, 0}
	}
	for span := range c.Spans() {
		if offset < span.End {
			return span.Position
		}
	}
	return NoPosition
}

// tableReader reads zeros past its end, since programs can supply any table.
type tableReader []byte

func (r *tableReader) next() int {
	if len(*r) == 0 {
		return 0
	}
	b := (*r)[0]
	*r = (*r)[1:]
	return int(b)
}

func (r *tableReader) unsigned() int {
	n := 0
	for shift := 0; ; shift += 6 {
		b := r.next()
		n |= b & digitMask << shift
		if b&continueBit == 0 {
			return n
		}
	}
}

func (r *tableReader) signed() int {
	n := r.unsigned()
	if n&1 != 0 {
		return -(n >> 1)
	}
	return n >> 1
}

// LineTableWriter builds a location table. Line starts as the code's first line.
type LineTableWriter struct {
	Table []byte
	Line  int
}

// Add gives the next two-byte units of code the position pos.
func (w *LineTableWriter) Add(pos Position, units int) {
	for ; units > 0; units -= maxEntryUnits {
		w.entry(pos, min(units, maxEntryUnits))
	}
}

func (w *LineTableWriter) entry(pos Position, units int) {
	head := func(form int) byte { return byte(entryStartBit | form<<3 | (units - 1)) }
	if pos.Line < 0 {
		w.Table = append(w.Table, head(noPositionForm))
		return
	}
	delta, width := pos.Line-w.Line, pos.EndCol-pos.Col
	w.Line = pos.Line
	hasColumns, oneLine := pos.Col >= 0 && pos.EndCol >= 0, pos.EndLine == pos.Line
	switch {
	case !hasColumns && (oneLine || pos.EndLine == -1):
		w.Table = append(w.Table, head(noColumnsForm))
		w.signed(delta)
	case hasColumns && oneLine && delta == 0 && pos.Col < 80 && 0 <= width && width < 16:
		w.Table = append(w.Table, head(pos.Col>>3), byte(pos.Col&7<<4|width))
	case hasColumns && oneLine && 0 <= delta && delta < 3 && pos.Col < 128 && pos.EndCol < 128:
		w.Table = append(w.Table, head(oneLineForm+delta), byte(pos.Col), byte(pos.EndCol))
	default:
		w.Table = append(w.Table, head(longForm))
		w.signed(delta)
		w.unsigned(int(uint32(pos.EndLine - pos.Line)))
		w.unsigned(pos.Col + 1)
		w.unsigned(pos.EndCol + 1)
	}
}

func (w *LineTableWriter) unsigned(n int) {
	for ; n > digitMask; n >>= 6 {
		w.Table = append(w.Table, byte(n)&digitMask|continueBit)
	}
	w.Table = append(w.Table, byte(n)&digitMask)
}

func (w *LineTableWriter) signed(n int) {
	if n < 0 {
		w.unsigned(-n<<1 | 1)
	} else {
		w.unsigned(n << 1)
	}
}
