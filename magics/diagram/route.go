package diagram

import (
	"cmp"
	"math"
	"slices"
)

const (
	jogReach    = 23 // how far beside a box an edge turns to go round its neighbours
	trackPitch  = 13
	lanePadding = 16
	laneGap     = 10
	portPitch   = 15
)

// A bus is all the edges of one kind that run across to one node. They share a
// vertical trunk in a gutter; gutter n is to the left of lane n.
type bus struct {
	to     int
	link   Link
	gutter int
	x      float64
}

// A spur joins a node to a bus: straight from the node's side if nothing is in
// the way, or else along a track between rows.
type spur struct {
	node     int
	bus      *bus
	incoming bool
}

// A router finishes a layout: it makes room for buses and tracks, and draws.
type router struct {
	*layout
	buses   []*bus
	busOf   map[int]*bus // by edge
	spurs   []spur
	tracks  [][]*bus  // by row: the buses that run under it
	tops    []float64 // by row
	bottoms []float64
	steep   []bool // by row: the edges under it are near enough to upright to be straight
	picture *Picture
}

func (l *layout) draw() *Picture {
	r := &router{layout: l, busOf: map[int]*bus{}, tracks: make([][]*bus, l.rows), picture: &Picture{}}
	r.planBuses()
	r.spaceLanes()
	r.spaceRows()
	p := r.picture
	for i, heading := range r.Lanes {
		if lane := r.lanes[i]; lane.width > 0 {
			p.Boxes = append(p.Boxes, Box{Rect: Rect{lane.left, 0, lane.right - lane.left, p.H}, Shape: Panel})
			label := headFont.draw(Words(heading), pageWidth)
			p.add(label, (lane.left+lane.right-label.W)/2, 6)
		}
	}
	for i, v := range r.vertices {
		top, bottom := r.tops[v.row], r.bottoms[v.row]
		v.box = Rect{v.x - v.picture.W/2, (top + bottom - v.picture.H) / 2, v.picture.W, v.picture.H}
		frame := len(p.Boxes)
		p.add(v.picture, v.box.X, v.box.Y)
		if r.Nodes[i].Kind != Instance {
			v.box.Y, v.box.H = top, bottom-top
			p.Boxes[frame].Rect = v.box
		}
	}
	for i, e := range r.Edges {
		path := Path{Link: e.Link, Tone: e.Tone, Strong: e.Strong, Smooth: r.chains[i] != nil}
		if path.Smooth {
			path.Points, path.Smooth = r.climb(i)
		} else {
			in, out := r.reach(spur{e.To, r.busOf[i], true}), r.reach(spur{e.From, r.busOf[i], false})
			slices.Reverse(in)
			path.Points = corners(append(out, in...)...)
		}
		p.Paths = append(p.Paths, path)
	}
	return p
}

func (r *router) planBuses() {
	for i, e := range r.Edges {
		if r.chains[i] != nil {
			continue
		}
		wanted := bus{to: e.To, link: e.Link, gutter: r.Nodes[e.To].Lane}
		if r.Nodes[e.From].Lane >= wanted.gutter {
			wanted.gutter++
		}
		n := slices.IndexFunc(r.buses, func(b *bus) bool { return *b == wanted })
		if n < 0 {
			n, r.buses = len(r.buses), append(r.buses, &wanted)
		}
		r.busOf[i] = r.buses[n]
		for _, s := range []spur{{e.From, r.buses[n], false}, {e.To, r.buses[n], true}} {
			if slices.Contains(r.spurs, s) {
				continue
			}
			r.spurs = append(r.spurs, s)
			if row := r.trackRow(s); r.blocked(s) && !slices.Contains(r.tracks[row], s.bus) {
				r.tracks[row] = append(r.tracks[row], s.bus)
			}
		}
	}
	// With the lowest target's trunk on the left, spurs cross few trunks.
	slices.SortStableFunc(r.buses, func(a, b *bus) int { return cmp.Compare(r.vertices[a.to].row, r.vertices[b.to].row) })
}

// trackRow returns the row under which a blocked spur runs: the way to its target.
func (r *router) trackRow(s spur) int {
	row := r.vertices[s.node].row
	if r.vertices[s.bus.to].row < row {
		return row - 1
	}
	return row
}

// rightward reports whether the spur's bus is to the right of its node.
func (r *router) rightward(s spur) bool { return s.bus.gutter > r.Nodes[s.node].Lane }

// blocked reports whether a box stands between the spur's node and its bus.
func (r *router) blocked(s spur) bool {
	v, own := r.vertices[s.node], r.Nodes[s.node].Lane
	for i, other := range r.vertices {
		lane := r.Nodes[i].Lane
		after := lane > own || lane == own && other.index > v.index
		if other != v && other.row == v.row && after == r.rightward(s) && after == (lane < s.bus.gutter) {
			return true
		}
	}
	return false
}

func (r *router) spaceLanes() {
	x := 0.0
	for gutter := range len(r.lanes) + 1 {
		crossed := false
		for _, b := range r.buses {
			if b.gutter == gutter {
				if !crossed {
					x += 10
				}
				b.x, crossed = x+trackPitch/2.0, true
				x += trackPitch
			}
		}
		if crossed {
			x += 10
		}
		if gutter == len(r.lanes) || r.lanes[gutter].width == 0 {
			continue
		}
		lane, padding := r.lanes[gutter], 2.0
		if len(r.Lanes) > 0 {
			padding = max(lanePadding, (headFont.measure(Span{Text: r.Lanes[gutter]})+2*lanePadding-lane.width)/2)
		} else if len(r.buses) > 0 {
			padding = lanePadding
		}
		if x > 0 && !crossed {
			x += laneGap
		}
		for _, row := range lane.rows {
			for _, v := range row {
				v.x += x + padding
			}
		}
		lane.left, lane.right = x, x+lane.width+2*padding
		x = lane.right
	}
	r.picture.W = x
	// The last gutter lies inside the last lane.
	r.lanes[len(r.lanes)-1].right = x
}

func (r *router) spaceRows() {
	y := 2.0
	if len(r.Lanes) > 0 {
		y = 36
	}
	for row := range r.rows {
		height, slant := 0.0, 0.0
		for _, lane := range r.lanes {
			for _, v := range lane.rows[row] {
				if v.picture != nil {
					height = max(height, v.picture.H)
				}
				for _, lower := range v.down {
					slant = max(slant, math.Abs(lower.x-v.x))
				}
			}
		}
		r.steep = append(r.steep, slant <= 130)
		r.tops, r.bottoms = append(r.tops, y), append(r.bottoms, y+height)
		y += height
		tracks := float64(len(r.tracks[row])) * trackPitch
		switch {
		case row < r.rows-1:
			y += max(min(32+slant/5, 96), tracks+30)
		case tracks > 0:
			y += tracks + 26
		case len(r.Lanes) > 0:
			y += lanePadding
		default:
			y += 2
		}
	}
	r.picture.H = y
}

// reach returns the points from a spur's node to its bus.
func (r *router) reach(s spur) []Point {
	v, blocked := r.vertices[s.node], r.blocked(s)
	// Spurs that could run into each other leave at different heights.
	type exit struct {
		bus  *bus
		loop bool
	}
	exitOf := func(s spur) exit {
		return exit{s.bus, s.node == s.bus.to && !s.incoming}
	}
	var exits []exit
	for _, other := range r.spurs {
		sameSide := other.node == s.node && r.rightward(other) == r.rightward(s)
		facing := !blocked && r.vertices[other.node].row == v.row && other.bus.gutter == s.bus.gutter && !r.blocked(other)
		if (sameSide || facing) && !slices.Contains(exits, exitOf(other)) {
			exits = append(exits, exitOf(other))
		}
	}
	slices.SortStableFunc(exits, func(a, b exit) int {
		if a.loop != b.loop && a.bus == b.bus {
			if a.loop {
				return -1
			}
			return 1
		}
		return cmp.Compare(a.bus.x, b.bus.x)
	})
	n, count := float64(slices.Index(exits, exitOf(s))), float64(len(exits))
	y := v.box.middle().Y + (n-(count-1)/2)*min(14, 22/max(count-1, 1))
	x, direction := v.box.X, -1.0
	if r.rightward(s) {
		x, direction = v.box.right(), 1
	}
	if !blocked {
		return []Point{{x, y}, {s.bus.x, y}}
	}
	jog := x + direction*(jogReach-3-n*3)
	if !s.incoming {
		jog = x + direction*(12-min(n, 2)*3)
	}
	row := r.trackRow(s)
	track := r.bottoms[row] + 24 + float64(slices.Index(r.tracks[row], s.bus))*trackPitch
	return []Point{{x, y}, {jog, y}, {jog, track}, {s.bus.x, track}}
}

// climb returns the points of layered edge i.
func (r *router) climb(i int) (points []Point, smooth bool) {
	chain := r.chains[i]
	from, to := chain[0], chain[len(chain)-1]
	var leaving []int
	for j, other := range r.chains {
		if other != nil && other[0] == from {
			leaving = append(leaving, j)
		}
	}
	x := port(from, slices.Index(leaving, i), len(leaving), 0)
	points = []Point{{x, from.box.Y}, {x, r.tops[from.row]}}
	for _, v := range chain[1 : len(chain)-1] {
		points = append(points, Point{v.x, r.bottoms[v.row]}, Point{v.x, r.tops[v.row]})
	}
	arriving := slices.SortedFunc(slices.Values(to.down), func(a, b *vertex) int { return cmp.Compare(a.index, b.index) })
	x = port(to, slices.Index(arriving, chain[len(chain)-2]), len(arriving), portPitch)
	// An edge that is nearly upright is made so.
	if last := points[len(points)-1].X; len(arriving) == 1 && math.Abs(last-x) < min(14, to.box.W/2-14) {
		x = last
	}
	if apart := len(arriving) == 1 || port(to, 0, len(arriving), portPitch) != to.x; len(chain) == 2 && r.steep[to.row] && apart {
		return []Point{points[0], {x, to.box.bottom()}}, false
	}
	return corners(append(points, Point{x, r.bottoms[to.row] + hollowHead + 3}, Point{x, to.box.bottom()})...), true
}

// port returns the x of the n'th of count edges on one side of v. If they
// cannot stand least apart, they meet in the middle.
func port(v *vertex, n, count int, least float64) float64 {
	pitch := min(max(v.box.W/float64(count+1), 26), (v.box.W-24)/float64(max(count-1, 1)))
	if pitch < least {
		return v.x
	}
	return v.x + (float64(n)-float64(count-1)/2)*pitch
}
