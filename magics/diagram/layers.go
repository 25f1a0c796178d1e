package diagram

import (
	"cmp"
	"slices"
)

// A layout places a graph in the manner of Sugiyama: nodes go into rows, an
// edge gets a waypoint in each row that it passes, rows are ordered to keep
// crossings few, and then spaced. Edges bend only between rows and between
// lanes, where there are no boxes.
type layout struct {
	*Graph
	vertices []*vertex // by node
	lanes    []*lane
	chains   [][]*vertex // by edge: what a layered one passes through, going up
	rows     int
	gap      float64 // between neighbouring boxes
}

// A vertex is a node or a waypoint.
type vertex struct {
	picture  *Picture // nil for a waypoint
	row      int
	index    int // within the row
	x        float64
	up, down []*vertex
	leftward []*vertex // those that must stand to its left
	box      Rect      // in the finished picture
}

func (v *vertex) width() float64 {
	if v.picture == nil {
		return 0
	}
	return v.picture.W
}

type lane struct {
	rows        [][]*vertex
	width       float64
	left, right float64 // in the finished picture
}

func newLayout(g *Graph, width float64) *layout {
	l := &layout{Graph: g, chains: make([][]*vertex, len(g.Edges)), gap: 22}
	if slices.ContainsFunc(g.Edges, func(e Edge) bool { return !g.layered(e) }) {
		l.gap = 2*jogReach + 2
	}
	for i := range g.Nodes {
		l.vertices = append(l.vertices, &vertex{picture: g.Nodes[i].draw()})
	}
	for range max(len(g.Lanes), 1) {
		l.lanes = append(l.lanes, &lane{})
	}
	if len(g.Lanes) > 1 {
		width *= 0.55
	}
	l.assignRows(width - 60)
	for _, lane := range l.lanes {
		lane.rows = make([][]*vertex, l.rows)
	}
	l.addWaypoints()
	l.keepWrittenOrder()
	return l
}

// assignRows puts each node under its bases, in the first row with room for
// it, and then lowers bases towards their subclasses.
func (l *layout) assignRows(width float64) {
	bases, subclasses := make([][]int, len(l.Nodes)), make([][]int, len(l.Nodes))
	for _, e := range l.Edges {
		if l.layered(e) {
			bases[e.From], subclasses[e.To] = append(bases[e.From], e.To), append(subclasses[e.To], e.From)
		}
	}
	used := map[[2]int]float64{}
	fits := func(i, row int) bool {
		taken := used[[2]int{l.Nodes[i].Lane, row}]
		return taken < 1 || taken+l.vertices[i].width() <= width
	}
	occupy := func(i int, sign float64) {
		used[[2]int{l.Nodes[i].Lane, l.vertices[i].row}] += sign * (l.vertices[i].width() + l.gap)
	}
	var sorted []int
	seen := make([]bool, len(l.Nodes))
	var visit func(i int)
	visit = func(i int) {
		if seen[i] {
			return
		}
		seen[i] = true
		v, row := l.vertices[i], 0
		for _, base := range bases[i] {
			visit(base)
			row = max(row, l.vertices[base].row+1)
		}
		for !fits(i, row) {
			row++
		}
		v.row, l.rows, sorted = row, max(l.rows, row+1), append(sorted, i)
		occupy(i, 1)
	}
	for i := range l.Nodes {
		visit(i)
	}
	for _, i := range slices.Backward(sorted) {
		v, lowest := l.vertices[i], l.rows
		for _, sub := range subclasses[i] {
			lowest = min(lowest, l.vertices[sub].row-1)
		}
		if len(subclasses[i]) == 0 || len(bases[i]) > len(subclasses[i]) {
			lowest = v.row
		}
		if l.Nodes[i].Kind == Instance { // level with its class
			for _, e := range l.Edges {
				if e.From == i && e.Link == InstanceOf {
					lowest = l.vertices[e.To].row
				}
			}
		}
		if lowest > v.row && fits(i, lowest) {
			occupy(i, -1)
			v.row = lowest
			occupy(i, 1)
		}
	}
}

func (l *layout) addWaypoints() {
	degree := make([]int, len(l.Nodes))
	for _, e := range l.Edges {
		if l.layered(e) {
			degree[e.From]++
		}
	}
	// Nodes with one base have no order to keep, so their edges share a trunk.
	type trunk struct {
		Edge
		row int
	}
	trunks := map[trunk]*vertex{}
	for i, e := range l.Edges {
		from, to := l.vertices[e.From], l.vertices[e.To]
		if !l.layered(e) || to.row >= from.row { // an edge that closes a cycle goes through a gutter
			continue
		}
		if degree[e.From] == 1 {
			e.From = -1
		}
		chain := []*vertex{from}
		for row := from.row - 1; row > to.row; row-- {
			if trunks[trunk{e, row}] == nil {
				trunks[trunk{e, row}] = &vertex{row: row}
			}
			chain = append(chain, trunks[trunk{e, row}])
		}
		l.chains[i] = append(chain, to)
		for n, upper := range l.chains[i][1:] {
			if lower := chain[n]; !slices.Contains(lower.up, upper) {
				lower.up, upper.down = append(lower.up, upper), append(upper.down, lower)
			}
		}
	}
	// Rows start in the order of a walk that takes bases as written.
	placed := map[*vertex]bool{}
	var walk func(v *vertex, in *lane)
	walk = func(v *vertex, in *lane) {
		if !placed[v] {
			placed[v], v.index = true, len(in.rows[v.row])
			in.rows[v.row] = append(in.rows[v.row], v)
			for _, upper := range v.up {
				walk(upper, in)
			}
		}
	}
	for i, v := range l.vertices {
		walk(v, l.lanes[l.Nodes[i].Lane])
	}
}

// keepWrittenOrder records, row by row, that the edges of a node stand left to
// right, wherever that contradicts nothing recorded before.
func (l *layout) keepWrittenOrder() {
	chains := make([][][]*vertex, len(l.Nodes))
	for i, chain := range l.chains {
		if chain != nil {
			chains[l.Edges[i].From] = append(chains[l.Edges[i].From], chain)
		}
	}
	for _, own := range chains {
		for step, more := 1, len(own) > 1; more; step++ {
			var before []*vertex
			for _, chain := range own {
				if step >= len(chain) {
					continue
				}
				v := chain[step]
				for _, left := range before {
					if !left.follows(v, map[*vertex]bool{}) && !slices.Contains(v.leftward, left) {
						v.leftward = append(v.leftward, left)
					}
				}
				before = append(before, v)
			}
			more = len(before) > 1
		}
	}
}

// follows reports whether v is other, or must stand to the right of it.
func (v *vertex) follows(other *vertex, seen map[*vertex]bool) bool {
	if v == other || seen[v] {
		return v == other
	}
	seen[v] = true
	return slices.ContainsFunc(v.leftward, func(left *vertex) bool { return left.follows(other, seen) })
}

// order sweeps up and down, sorting each row by where its neighbours stand,
// and keeps the arrangement with the fewest crossings.
func (l *lane) order() {
	var best [][]*vertex
	fewest := -1
	for sweep := 0; sweep < 10 && fewest != 0; sweep++ {
		for n := range l.rows {
			switch {
			case sweep == 0:
				sortRow(l.rows[n], func(*vertex) []*vertex { return nil })
			case sweep%2 == 1:
				sortRow(l.rows[n], func(v *vertex) []*vertex { return v.up })
			default:
				sortRow(l.rows[len(l.rows)-1-n], func(v *vertex) []*vertex { return v.down })
			}
		}
		if count := l.crossings(); fewest < 0 || count < fewest {
			fewest, best = count, nil
			for _, row := range l.rows {
				best = append(best, slices.Clone(row))
			}
		}
	}
	l.rows = best
	for _, row := range l.rows {
		centreTrunk(row)
		for i, v := range row {
			v.index = i
		}
	}
}

// centreTrunk moves a trunk that only passes leaves of the same parent to the middle of their row.
func centreTrunk(row []*vertex) {
	at := slices.IndexFunc(row, func(v *vertex) bool { return v.picture == nil && len(v.down) > 1 })
	if at < 0 || slices.ContainsFunc(row, func(v *vertex) bool { return v != row[at] && (v.down != nil || !slices.Equal(v.up, row[at].up)) }) {
		return
	}
	trunk := row[at]
	copy(row, slices.Insert(slices.Delete(slices.Clone(row), at, at+1), (len(row)-trunk.row%2)/2, trunk))
}

func sortRow(row []*vertex, neighbours func(*vertex) []*vertex) {
	// A vertex with no neighbours on this side keeps its place.
	var movable []*vertex
	for _, v := range row {
		if around := neighbours(v); len(around) > 0 {
			v.x, movable = 0, append(movable, v)
			for _, n := range around {
				v.x += float64(n.index) / float64(len(around))
			}
		}
	}
	slices.SortStableFunc(movable, func(a, b *vertex) int { return cmp.Compare(a.x, b.x) })
	wanted := slices.Clone(row)
	for i, v := range row {
		if v.index = -1; len(neighbours(v)) > 0 {
			wanted[i], movable = movable[0], movable[1:]
		}
	}
	count := 0
	var put func(v *vertex)
	put = func(v *vertex) {
		if v.index < 0 {
			for _, left := range v.leftward {
				put(left)
			}
			row[count], v.index = v, count
			count++
		}
	}
	for _, v := range wanted {
		put(v)
	}
}

func (l *lane) crossings() int {
	count := 0
	for _, row := range l.rows {
		var earlier []int
		for _, v := range row {
			for _, upper := range v.up {
				for _, index := range earlier {
					if index > upper.index {
						count++
					}
				}
			}
			for _, upper := range v.up {
				earlier = append(earlier, upper.index)
			}
		}
	}
	return count
}
