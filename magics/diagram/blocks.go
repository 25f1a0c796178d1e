package diagram

import "strings"

const (
	stackGap  = 14
	besideGap = 34
)

// A Stack is blocks one under another. Nil and empty blocks take no room.
type Stack []Block

func (s Stack) draw(width float64) *Picture {
	p, y := &Picture{}, 0.0
	for _, b := range s {
		if b == nil {
			continue
		}
		if part := b.draw(width); part.H > 0 {
			p.add(part, 0, y)
			y = p.H + stackGap
		}
	}
	return p
}

func (s Stack) lines(columns int) []string {
	var all []string
	for _, b := range s {
		if b == nil {
			continue
		}
		lines := b.lines(columns)
		if len(all) > 0 && len(lines) > 0 {
			all = append(all, "")
		}
		all = append(all, lines...)
	}
	return all
}

// Beside is blocks side by side, as many to a row as fit. One that does not
// goes under the last if a taller neighbour leaves room there. As text it is a Stack.
type Beside []Block

func (s Beside) draw(width float64) *Picture {
	const (
		narrowest = 280
		stretch   = 1.15 // how much taller a block may grow to stay in the row
	)
	p := &Picture{}
	var next, under Point // to the right of the last block, and under it
	for _, b := range s {
		if b == nil {
			continue
		}
		part := b.draw(width)
		if part.H == 0 {
			continue
		}
		fits := func(at Point, squeeze bool) bool {
			squeezed, room := part, width-at.X
			if squeeze && room >= narrowest {
				squeezed = b.draw(room)
			}
			if squeezed.W > room+1 || squeezed.H > stretch*part.H+bodyFont.lineHeight() {
				return false
			}
			part = squeezed
			return true
		}
		at, roomUnder := next, under.X > 0 && under.Y+40 < p.H
		switch {
		case next.X == 0 || fits(next, false):
		case roomUnder && (fits(under, false) || fits(under, true)):
			at = under
		case fits(next, true):
		default:
			at = Point{0, p.H + 1.5*stackGap}
			next = at
		}
		p.add(part, at.X, at.Y)
		next.X, under = max(next.X, at.X+part.W+besideGap), Point{at.X, at.Y + part.H + stackGap}
	}
	return p
}

func (s Beside) lines(columns int) []string { return Stack(s).lines(columns) }

// A Section is a block under a small heading.
type Section struct {
	Heading Text
	Body    Block
}

func (s Section) draw(width float64) *Picture {
	p := headFont.draw(s.Heading, width)
	p.add(s.Body.draw(width), 0, p.H+3)
	return p
}

func (s Section) lines(columns int) []string {
	return append(s.Heading.lines(columns), prefixed("  ", s.Body.lines(columns-2))...)
}

// A Note is a paragraph in small, quiet type.
type Note Text

func (n Note) draw(width float64) *Picture {
	return noteFont.draw(Text(n), min(width, sentenceWidth))
}

func (n Note) lines(columns int) []string { return Text(n).lines(columns) }

// A Callout is a block on a tinted bar.
type Callout struct {
	Tone Tone
	Body Block
}

func (c Callout) draw(width float64) *Picture {
	return framed(Box{Shape: Bar, Tone: c.Tone}, c.Body.draw(width-30), 16, 7)
}

func (c Callout) lines(columns int) []string { return prefixed("│ ", c.Body.lines(columns-2)) }

// A Listing is source code, which keeps its lines.
type Listing string

func (l Listing) text() Text {
	var lines []Text
	for line := range strings.SplitSeq(strings.ReplaceAll(string(l), "\t", "    "), "\n") {
		lines = append(lines, Code(line+" "))
	}
	return Join("\n", lines...)
}

func (l Listing) draw(width float64) *Picture {
	return framed(Box{Shape: Panel}, bodyFont.draw(l.text(), width-26), 13, 7)
}

func (l Listing) lines(int) []string { return prefixed("  ", l.text().lines(1<<30)) }

// framed returns content inside frame, with the given padding.
func framed(frame Box, content *Picture, x, y float64) *Picture {
	frame.Rect = Rect{0, 0, content.W + 2*x, content.H + 2*y}
	p := &Picture{W: frame.W, H: frame.H, Boxes: []Box{frame}}
	p.add(content, x, y)
	return p
}

func prefixed(prefix string, lines []string) []string {
	for i := range lines {
		lines[i] = prefix + lines[i]
	}
	return lines
}

// A Legend says what lines and marks mean.
type Legend []Key

// A Key is one entry of a legend: a sample of text or, without one, of a link.
type Key struct {
	Sample  Text
	Link    Link
	Tone    Tone
	Meaning Text
}

func (l Legend) draw(width float64) *Picture {
	p, x, y := &Picture{}, 0.0, 0.0
	for _, key := range l {
		entry := noteFont.draw(key.Sample, width/2)
		if key.Sample == nil {
			middle := noteFont.lineHeight() / 2
			entry.W, entry.H = 40, 2*middle
			entry.Paths = []Path{{Points: []Point{{0, middle}, {entry.W, middle}}, Link: key.Link, Tone: key.Tone}}
		}
		entry.add(noteFont.draw(key.Meaning, width-entry.W-7), entry.W+7, 0)
		if x > 0 && x+entry.W > width {
			x, y = 0, p.H+2
		}
		p.add(entry, x, y)
		x += entry.W + 22
	}
	return p
}

func (l Legend) lines(columns int) []string {
	var lines []string
	for _, key := range l {
		sample := key.Sample.line()
		if key.Sample == nil {
			sample = key.Link.typed()
		}
		entry := sample + " " + key.Meaning.line()
		if n := len(lines) - 1; n >= 0 && stringColumns(lines[n]+entry)+4 <= columns {
			lines[n] += "    " + entry
		} else {
			lines = append(lines, entry)
		}
	}
	return lines
}

// typed returns the link as an arrow made of characters.
func (l Link) typed() string {
	return [...]string{SubclassOf: "─▷", InstanceOf: "╌▶", VirtualOf: "┈▷", PointsAt: "─▶", WeaklyAt: "┈▶", Rule: "──"}[l]
}
