package diagram

import (
	"cmp"
	"math"
	"slices"
	"strconv"
)

// Records are boxes whose slots point at other boxes. The first stands on the
// left, and each other one a column to the right of the first that points at it.
type Records []Record

// A Record is a title over slots.
type Record struct {
	Title Text
	Note  Text // small, beside the title
	Frame Box  // its Rect is ignored
	Slots []Slot
	Root  bool // stands in the first column
}

// A Slot holds a value, or points at a record.
type Slot struct {
	Key, Value Text
	Points     bool
	Target     int
	Link       Link
	Tone       Tone
}

const (
	recordWidth = 250
	recordGap   = 20
	slotPadding = 13
)

// draw returns the record, with the heights at which arrows reach its title and leave its slots.
func (r *Record) draw() (p *Picture, title float64, slots []float64) {
	content := bodyFont.draw(r.Title.Strong(), recordWidth)
	if note := noteFont.draw(r.Note, recordWidth); content.W+note.W < recordWidth-10 && note.W > 0 {
		content.add(note, content.W+10, 2)
	} else {
		content.add(note, 0, content.H-3)
	}
	heading, keys := content.H+3, 0.0
	for _, s := range r.Slots {
		keys = max(keys, bodyFont.draw(s.Key, recordWidth*0.7).W+12)
	}
	y := heading + 3
	for _, s := range r.Slots {
		slots = append(slots, 4+y+bodyFont.lineHeight()/2)
		if len(s.Key) == 0 {
			content.add(bodyFont.draw(s.Value, recordWidth), 0, y)
		} else {
			content.add(bodyFont.draw(s.Key, recordWidth*0.7), 0, y)
			content.add(bodyFont.draw(s.Value, max(recordWidth-keys, 120)), keys, y)
		}
		content.H = max(content.H, y+bodyFont.lineHeight())
		y = content.H
	}
	p = framed(r.Frame, content, slotPadding, 4)
	if len(r.Slots) > 0 {
		p.Boxes = slices.Insert(p.Boxes, 1, Box{Rect: Rect{slotPadding, 4 + heading, content.W, 0.6}, Shape: Badge, Tone: r.Frame.Tone})
	}
	return p, 4 + bodyFont.lineHeight()/2, slots
}

// columns arranges the records breadth first, from the roots and then from whatever they do not reach.
func (rs Records) columns() (columns [][]int, columnOf []int) {
	columnOf = slices.Repeat([]int{-1}, len(rs))
	var queue []int
	put := func(i, column int) {
		if columnOf[i] < 0 {
			if column == len(columns) {
				columns = append(columns, nil)
			}
			columnOf[i], columns[column], queue = column, append(columns[column], i), append(queue, i)
		}
	}
	for i, r := range rs {
		if i == 0 || r.Root {
			put(i, 0)
		}
	}
	for i := range rs {
		put(i, 0)
		for ; len(queue) > 0; queue = queue[1:] {
			for _, s := range rs[queue[0]].Slots {
				if s.Points {
					put(s.Target, columnOf[queue[0]]+1)
				}
			}
		}
	}
	return columns, columnOf
}

// lastGutter returns the gutter from which an arrow between two columns reaches its target.
func lastGutter(from, to int) int {
	if to > from {
		return to - 1
	}
	return to
}

// A pointer is a slot's arrow, on its way to being drawn.
type pointer struct {
	Slot
	from int
	y    float64 // within the record
}

func (rs Records) draw(float64) *Picture {
	columns, columnOf := rs.columns()
	pictures, boxes, titles := make([]*Picture, len(rs)), make([]Rect, len(rs)), make([]float64, len(rs))
	var pointers []pointer
	// Each target has a trunk in every gutter that an arrow to it uses; gutter n
	// is to the right of column n. An arrow back by one column goes over its own
	// record, and any other that passes a column goes over the top.
	trunks, overhead := make([][]int, len(columns)), []int(nil)
	claim := func(list *[]int, target int) {
		if !slices.Contains(*list, target) {
			*list = append(*list, target)
		}
	}
	for _, column := range columns {
		for _, i := range column {
			var heights []float64
			pictures[i], titles[i], heights = rs[i].draw()
			for n, s := range rs[i].Slots {
				if !s.Points {
					continue
				}
				pointers = append(pointers, pointer{s, i, heights[n]})
				claim(&trunks[columnOf[i]], s.Target)
				if last := lastGutter(columnOf[i], columnOf[s.Target]); last != columnOf[i] {
					claim(&trunks[last], s.Target)
					if last != columnOf[i]-1 {
						claim(&overhead, s.Target)
					}
				}
			}
		}
	}

	p, x, gutters := &Picture{}, 2.0, make([]float64, len(columns))
	for n, column := range columns {
		y := 2 + float64(len(overhead))*trackPitch + float64(min(n, 1))*recordGap/2 + float64(min(len(overhead), 1))*6
		for _, i := range column {
			// A record stands level with the first slot that points at it, if it can.
			if first := slices.IndexFunc(pointers, func(q pointer) bool { return q.Target == i }); first >= 0 && columnOf[pointers[first].from] < n {
				y = max(y, boxes[pointers[first].from].Y+pointers[first].y-titles[i])
			}
			boxes[i] = Rect{x, y, pictures[i].W, pictures[i].H}
			p.add(pictures[i], x, y)
			y += pictures[i].H + recordGap
		}
		gutters[n] = p.W + 20
		x = gutters[n] + float64(len(trunks[n]))*8 + 14
		if len(trunks[n]) > 0 {
			p.W = x - 18
		}
	}
	span := func(target, column int) (height float64) {
		for _, q := range pointers {
			if q.Target == target && columnOf[q.from] == column {
				height = max(height, math.Abs(boxes[q.from].Y+q.y-boxes[target].Y-titles[target]))
			}
		}
		if columnOf[target] != column {
			return math.Inf(1)
		}
		return height
	}
	// Later targets stand lower, so their trunks go first and cross less. But an arrow
	// within a column keeps inside any that spans it.
	for n := range trunks {
		slices.SortStableFunc(trunks[n], func(a, b int) int { return cmp.Compare(span(b, n), span(a, n)) })
	}
	trunk := func(gutter, target int) float64 {
		return gutters[gutter] + float64(len(trunks[gutter])-1-slices.Index(trunks[gutter], target))*8
	}
	for _, q := range pointers {
		from, to := boxes[q.from], boxes[q.Target]
		own, theirs := columnOf[q.from], columnOf[q.Target]
		x, y, end := trunk(own, q.Target), from.Y+q.y, Point{to.right(), to.Y + titles[q.Target] - 5}
		points := []Point{{from.right(), y}, {x, y}}
		if theirs > own {
			end = Point{to.X, to.Y + titles[q.Target]}
		}
		if last := lastGutter(own, theirs); last != own {
			top := 2 + float64(slices.Index(overhead, q.Target))*trackPitch
			if last == own-1 {
				top = from.Y - recordGap/2
			}
			points = append(points, Point{x, top}, Point{trunk(last, q.Target), top})
			x = trunk(last, q.Target)
		}
		p.Paths = append(p.Paths, Path{Points: corners(append(points, Point{x, end.Y}, end)...), Link: q.Link, Tone: q.Tone})
		p.Boxes = append(p.Boxes, Box{Rect: Rect{from.right() - 7, y - 3.5, 7, 7}, Shape: Badge, Tone: q.Tone})
	}
	p.H += 2
	return p
}

func (rs Records) lines(columns int) []string {
	var lines []string
	name := func(i int) string { return "#" + strconv.Itoa(i+1) + " " + rs[i].Title.line() }
	for i, r := range rs {
		table := &Table{Columns: Heads("", "")}
		for _, s := range r.Slots {
			if s.Points {
				s.Value = Join(" ", s.Value, Words(s.Link.typed()+" "+name(s.Target)))
			}
			table.Rows = append(table.Rows, Cells(s.Key, s.Value))
		}
		lines = append(append(lines, name(i)+"  "+r.Note.line()), prefixed("    ", table.lines(columns-4))...)
	}
	return lines
}
