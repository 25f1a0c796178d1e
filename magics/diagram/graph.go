package diagram

import (
	"slices"
	"strconv"
	"strings"
)

// A Graph is boxes in rows, each under those it is a subclass of.
//
// Edges leave a node from left to right in the order given. Its bases stand in
// that order too, unless an earlier node wants them the other way round.
type Graph struct {
	Nodes []Node
	Edges []Edge
	Lanes []string // headings of columns, to which nodes then belong
	// Downward makes the text drawing list subclasses under their bases,
	// instead of bases under their subclasses.
	Downward bool
}

// A Kind of node has a shape and a tone of its own.
type Kind uint8

// The kinds.
const (
	Class Kind = iota
	Metaclass
	Instance
)

// A Node is a named box.
type Node struct {
	Name    string
	Notes   []Text // small lines under the name
	Rank    int    // a number in a badge, unless zero
	Kind    Kind
	Builtin bool // square corners
	Focus   bool // a heavy outline
	Ghost   bool // a dashed outline, for what does not exist
	Tone    Tone // unless Plain, replaces the tone of the kind
	Lane    int
}

// An Edge leads from one node to another, by index.
type Edge struct {
	From, To int
	Link     Link
	Tone     Tone
	Strong   bool
}

// Frame returns the box in which the node is drawn, without its rectangle.
func (n *Node) Frame() *Box {
	box := &Box{Tone: [...]Tone{Class: ClassTone, Metaclass: MetaTone, Instance: InstanceTone}[n.Kind],
		Double: n.Kind == Metaclass, Strong: n.Focus, Dashed: n.Ghost}
	switch {
	case n.Kind == Instance:
		box.Shape = Pill
	case n.Builtin && n.Kind == Class:
		box.Shape, box.Tone = Square, Muted
	case n.Builtin:
		box.Shape = Square
	}
	if n.Tone != Plain {
		box.Tone = n.Tone
	}
	return box
}

func (n *Node) draw() *Picture {
	const widest = 230
	name := Code(n.Name)
	if n.Focus {
		name = name.Strong()
	}
	parts := []*Picture{nameFont.drawAligned(name, widest, 0.5)}
	text := &Picture{W: parts[0].W}
	for _, note := range n.Notes {
		part := font{size: 12, tone: Muted}.drawAligned(note, widest, 0.5)
		parts, text.W = append(parts, part), max(text.W, part.W)
	}
	for i, part := range parts {
		text.add(part, (text.W-part.W)/2, text.H-float64(min(i, 1))*3)
	}
	content, padding := text, 15.0
	if n.Rank > 0 {
		content, padding = badge(strconv.Itoa(n.Rank), text.H), 9
		content.add(text, content.W+8, 0)
		content.W += 3
	}
	return framed(*n.Frame(), content, max(padding, (52-content.W)/2), 5)
}

// badge returns a number on a disc, centred in height.
func badge(number string, height float64) *Picture {
	const diameter = 21
	f := font{size: 13, bold: true}
	label := f.draw(Words(number), pageWidth)
	label.Labels[0].Inverse = true
	width := max(diameter, label.W+8)
	p := &Picture{W: width, Boxes: []Box{{Rect: Rect{0, (height - diameter) / 2, width, diameter}, Shape: Badge}}}
	p.add(label, (width-label.W)/2, (height-label.H)/2)
	return p
}

// layered reports whether e runs up from row to row. Other edges run across,
// through the gutters between lanes.
func (g *Graph) layered(e Edge) bool {
	return (e.Link == SubclassOf || e.Link == VirtualOf) && e.From != e.To && g.Nodes[e.From].Lane == g.Nodes[e.To].Lane
}

func (g *Graph) draw(width float64) *Picture {
	if len(g.Nodes) == 0 {
		return &Picture{}
	}
	l := newLayout(g, width)
	for _, lane := range l.lanes {
		lane.order()
		lane.place(l.gap)
	}
	return l.draw()
}

func (n *Node) typed() string {
	s := printable(n.Name)
	if n.Rank > 0 {
		s = "(" + strconv.Itoa(n.Rank) + ") " + s
	}
	for _, note := range n.Notes {
		s += "  " + note.line()
	}
	return s
}

// lines draws each lane as trees, in which a node met again is only named.
func (g *Graph) lines(int) []string {
	type branch struct {
		to   int
		link Link
	}
	branches, across := make([][]branch, len(g.Nodes)), make([]string, len(g.Nodes))
	reached, shown := make([]bool, len(g.Nodes)), make([]bool, len(g.Nodes))
	for _, e := range g.Edges {
		if !g.layered(e) {
			across[e.From] += "  " + e.Link.typed() + " " + printable(g.Nodes[e.To].Name)
			continue
		}
		if g.Downward {
			e.From, e.To = e.To, e.From
		}
		branches[e.From], reached[e.To] = append(branches[e.From], branch{e.To, e.Link}), true
	}
	var lines []string
	var visit func(i int, lead, indent string)
	visit = func(i int, lead, indent string) {
		if shown[i] {
			lines = append(lines, lead+printable(g.Nodes[i].Name)+" (as above)")
			return
		}
		shown[i] = true
		lines = append(lines, lead+g.Nodes[i].typed()+across[i])
		for n, b := range branches[i] {
			fork, under, arrow := "├", "│   ", b.link.typed()
			if n == len(branches[i])-1 {
				fork, under = "└", "    "
			}
			if g.Downward {
				arrow = strings.Repeat(strings.TrimSuffix(arrow, "▷"), 2)
			}
			visit(b.to, indent+fork+arrow+" ", indent+under)
		}
	}
	for lane := range max(len(g.Lanes), 1) {
		indent := ""
		if len(g.Lanes) > 0 && slices.ContainsFunc(g.Nodes, func(n Node) bool { return n.Lane == lane }) {
			lines, indent = append(lines, printable(g.Lanes[lane])), "  "
		}
		for _, roots := range []bool{true, false} { // then whatever only a cycle reaches
			for i, n := range g.Nodes {
				if n.Lane == lane && !shown[i] && reached[i] != roots {
					visit(i, indent, indent)
				}
			}
		}
	}
	return lines
}
