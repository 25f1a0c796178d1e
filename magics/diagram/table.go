package diagram

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// A Table is cells in columns. A column with nothing in it takes no room.
type Table struct {
	Columns []Column
	Rows    []Row
	Arrows  []Arrow
	// ArrowColumn is the column in front of which the arrows run.
	ArrowColumn int
	Ruled       bool // a hairline between all rows
	Tight       bool // rows touch, as the fields of a struct do
}

// A Column has a heading, which may be empty, and an alignment.
type Column struct {
	Head  Text
	Align Align
	Rigid bool // its lines are never wrapped
}

// Align is where a cell stands in its column.
type Align uint8

// The alignments.
const (
	Left Align = iota
	Centre
	Right
)

// Heads returns left-aligned columns with the given headings.
func Heads(heads ...string) []Column {
	columns := make([]Column, len(heads))
	for i, head := range heads {
		columns[i].Head = Words(head)
	}
	return columns
}

// A Row is cells, then a note across the whole table. Either may be missing.
type Row struct {
	Cells []Cell
	Note  Text
	Tone  Tone // a tint behind the row, unless Plain
	Rule  bool // a hairline above the row
}

// Cells returns a row of unframed cells.
func Cells(texts ...Text) Row {
	row := Row{Cells: make([]Cell, len(texts))}
	for i, t := range texts {
		row.Cells[i].Text = t
	}
	return row
}

// A Cell is text, perhaps in a box that fills the rest of its column.
type Cell struct {
	Text   Text
	Frame  *Box // its Rect is ignored
	Indent int
}

// An Arrow leads from one row to another through a gutter.
type Arrow struct {
	From, To int
	Tone     Tone
}

const (
	columnGap    = 18
	indentWidth  = 20
	framePadding = 12
	rowInset     = 8
	arrowPitch   = 11
)

func (r *Row) cell(i int) Cell {
	if i < len(r.Cells) {
		return r.Cells[i]
	}
	return Cell{}
}

// A ruler measures cells, in pixels or in characters.
type ruler struct {
	head, body         func(Span) float64
	indent, frame, gap float64
	unbroken           float64 // a word up to this long is never split to narrow a column
}

func (r ruler) margin(c Cell) float64 {
	if c.Frame != nil {
		return float64(c.Indent)*r.indent + r.frame
	}
	return float64(c.Indent) * r.indent
}

// widths shares room among the columns. What is missing is taken, a little at a
// time, from the column whose cells would then wrap least.
func (t *Table) widths(room float64, r ruler) []float64 {
	widths, least := make([]float64, len(t.Columns)), make([]float64, len(t.Columns))
	lengths := make([][]float64, len(t.Columns)) // of each line of each cell
	each := func(i int, visit func(Text, float64, func(Span) float64)) {
		for _, row := range t.Rows {
			if c := row.cell(i); len(c.Text) > 0 {
				visit(c.Text, r.margin(c), r.body)
			}
		}
		if widths[i] > 0 {
			visit(t.Columns[i].Head, 0, r.head)
		}
	}
	total := -r.gap
	for i := range t.Columns {
		each(i, func(text Text, margin float64, measure func(Span) float64) {
			for _, line := range wrap(text, 1<<30, measure) {
				length := margin + extent(line, measure)
				widths[i], lengths[i] = max(widths[i], length), append(lengths[i], length)
			}
		})
		if widths[i] > 0 {
			total += widths[i] + r.gap
		}
	}
	if total <= room {
		return widths
	}
	for i := range t.Columns {
		each(i, func(text Text, margin float64, measure func(Span) float64) {
			for _, word := range words(text) {
				least[i] = max(least[i], margin+min(extent(trimmed(word), measure), r.unbroken))
			}
		})
	}
	for i, column := range t.Columns {
		if column.Rigid {
			least[i] = widths[i]
		}
	}
	for total > room {
		best, lowest, narrowed := -1, math.Inf(1), 0.0
		for i, width := range widths {
			next, cost := max(least[i], min(width-r.gap/2, room)), 0.0
			for _, length := range lengths[i] {
				if length > next {
					cost += length / next / next
				}
			}
			if next < width && cost < lowest {
				best, lowest, narrowed = i, cost, next
			}
		}
		if best < 0 {
			break
		}
		total, widths[best] = total-widths[best]+narrowed, narrowed
	}
	return widths
}

func (t *Table) headed() bool {
	return slices.ContainsFunc(t.Columns, func(c Column) bool { return len(c.Head) > 0 })
}

// tracks gives each arrow a distance from the table, short arrows nearest.
func (t *Table) tracks() (track []int, count int) {
	span := func(i int) (int, int) { a := t.Arrows[i]; return min(a.From, a.To), max(a.From, a.To) }
	order := make([]int, len(t.Arrows))
	for i := range order {
		order[i] = i
	}
	length := func(i int) int { top, bottom := span(i); return bottom - top }
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(length(a), length(b)) })
	track = make([]int, len(order))
	for n, i := range order {
		top, bottom := span(i)
		for slices.ContainsFunc(order[:n], func(j int) bool {
			otherTop, otherBottom := span(j)
			a, b := t.Arrows[i], t.Arrows[j]
			chained := (a.To == b.From || a.From == b.To) && a.From < a.To && b.From < b.To
			touching := top == otherBottom || otherTop == bottom
			return track[j] == track[i] && a.To != b.To && (top < otherBottom && otherTop < bottom || touching && !chained)
		}) {
			track[i]++
		}
		count = max(count, track[i]+1)
	}
	return track, count
}

func (t *Table) draw(width float64) *Picture {
	p := &Picture{}
	if len(t.Rows) == 0 {
		return p
	}
	track, tracks := t.tracks()
	gutter, inset := 0.0, 0.0
	if tracks > 0 {
		gutter = float64(14 + tracks*arrowPitch)
	}
	if t.Ruled || tracks > 0 || slices.ContainsFunc(t.Rows, func(r Row) bool { return r.Tone != Plain }) {
		inset = rowInset
	}
	r := ruler{headFont.measure, bodyFont.measure, indentWidth, 2 * framePadding, columnGap, 260}
	widths := t.widths(width-gutter-2*inset, r)
	lefts, right, edge := make([]float64, len(widths)), inset, 0.0
	if t.ArrowColumn == 0 {
		edge = gutter
	}
	for i, w := range widths {
		if i == t.ArrowColumn {
			right += gutter
		}
		if lefts[i] = right; w > 0 {
			right += w + columnGap
		}
	}
	right -= columnGap
	for _, row := range t.Rows {
		right = max(right, edge+inset+bodyFont.draw(row.Note, min(width-edge-2*inset, 560)).W)
	}
	// put sets text in column i, and returns its height.
	put := func(into *Picture, f font, c Cell, i int, y float64) float64 {
		align, room := float64(t.Columns[i].Align)/2, widths[i]-r.margin(c)
		text := f.drawAligned(c.Text, room, align)
		x := lefts[i] + float64(c.Indent)*indentWidth + align*(room-text.W)
		if c.Frame != nil {
			x += framePadding
		}
		into.add(text, x, y)
		return text.H
	}

	if t.headed() {
		for i, column := range t.Columns {
			if widths[i] > 0 {
				put(p, headFont, Cell{Text: column.Head}, i, 0)
			}
		}
		p.H += 3
	}
	padding, spacing := 2.0, 0.0
	if t.Ruled {
		padding = 4
	} else if slices.ContainsFunc(t.Rows, func(r Row) bool {
		return slices.ContainsFunc(r.Cells, func(c Cell) bool { return c.Frame != nil })
	}) {
		padding, spacing = 3, 5
	}
	if t.Tight {
		padding, spacing = 2, 0
	}
	middles, y := make([]float64, len(t.Rows)), p.H
	for n, row := range t.Rows {
		content, height := &Picture{}, 0.0
		for i, c := range row.Cells {
			if widths[i] > 0 {
				height = max(height, put(content, bodyFont, c, i, padding))
			}
		}
		content.add(bodyFont.draw(row.Note, right-edge-inset), edge+inset, padding+height)
		whole := Rect{edge, y, right + inset - edge, content.H + padding}
		if row.Tone != Plain {
			p.Boxes = append(p.Boxes, Box{Rect: whole, Shape: Tint, Tone: row.Tone})
		}
		if row.Rule || t.Ruled && (n > 0 || t.headed()) {
			p.rule(Point{edge, y - spacing/2}, Point{whole.right(), y - spacing/2})
		}
		for i, c := range row.Cells {
			if c.Frame != nil && len(c.Text) > 0 {
				frame, indent := *c.Frame, float64(c.Indent)*indentWidth
				frame.Rect = Rect{lefts[i] + indent, y, widths[i] - indent, height + 2*padding}
				p.Boxes = append(p.Boxes, frame)
			}
		}
		p.add(content, 0, y)
		middles[n] = y + padding + bodyFont.lineHeight()/2
		p.W, p.H, y = whole.right(), whole.bottom(), whole.bottom()+spacing
	}
	for i, a := range t.Arrows {
		edge := lefts[t.ArrowColumn] - inset
		x := edge - 14 - float64((track[i]+1)*arrowPitch) + 1
		from, to := middles[a.From], middles[a.To]
		// A row that is both reached and left has its two ends apart.
		const apart = 5
		if slices.ContainsFunc(t.Arrows, func(b Arrow) bool { return b.To == a.From }) {
			from += apart
		}
		if slices.ContainsFunc(t.Arrows, func(b Arrow) bool { return b.From == a.To }) {
			to -= apart
		}
		p.Paths = append(p.Paths, Path{Points: []Point{{edge - 1, from}, {x, from}, {x, to}, {edge - 1, to}}, Link: PointsAt, Tone: a.Tone})
	}
	return p
}

func (t *Table) lines(columns int) []string {
	if len(t.Rows) == 0 {
		return nil
	}
	r := ruler{head: spanColumns, body: spanColumns, indent: 2, gap: 2, unbroken: 32}
	widths := t.widths(float64(columns), r)
	typeRow := func(row Row) []string {
		var lines []string
		start := 0
		for i, column := range t.Columns {
			if widths[i] == 0 {
				continue
			}
			c := row.cell(i)
			room := int(widths[i]) - 2*c.Indent
			for n, line := range c.Text.lines(room) {
				if n == len(lines) {
					lines = append(lines, "")
				}
				at := start + 2*c.Indent + (room-stringColumns(line))*int(column.Align)/2
				lines[n] += strings.Repeat(" ", max(at-stringColumns(lines[n]), 0)) + line
			}
			start += int(widths[i]) + 2
		}
		return append(lines, prefixed("  ", row.Note.lines(columns-2))...)
	}
	var lines []string
	if t.headed() {
		var heads, rules []Text
		for i, column := range t.Columns {
			heads, rules = append(heads, column.Head), append(rules, Words(strings.Repeat("─", int(widths[i]))))
		}
		lines = append(typeRow(Cells(heads...)), typeRow(Cells(rules...))...)
	}
	for _, row := range t.Rows {
		lines = append(lines, typeRow(row)...)
	}
	return lines
}
