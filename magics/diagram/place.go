package diagram

import "math"

// separation is the least distance between the centres of neighbours in a row.
func separation(a, b *vertex, gap float64) float64 {
	switch {
	case a.picture == nil && b.picture == nil:
		gap = 12
	case a.picture == nil || b.picture == nil:
		gap = gap/2 + 8
	}
	return (a.width()+b.width())/2 + gap
}

// place gives each vertex its x, by drawing it again and again towards its
// neighbours above and below, without letting the lane grow much wider than
// its widest row.
func (l *lane) place(gap float64) {
	widest := 0.0
	for _, row := range l.rows {
		for i, v := range row {
			if v.x = v.width() / 2; i > 0 {
				v.x = row[i-1].x + separation(row[i-1], v, gap)
			}
		}
		if len(row) > 0 {
			width := row[len(row)-1].x + row[len(row)-1].width()/2
			for _, v := range row {
				v.x -= width / 2
			}
			widest = max(widest, width)
		}
	}
	for sweep := range 24 {
		for n := range l.rows {
			if sweep%2 == 1 {
				n = len(l.rows) - 1 - n
			}
			settle(l.rows[n], gap, widest/2+30)
		}
	}
	l.straighten(gap)

	left, right := math.Inf(1), math.Inf(-1)
	for _, row := range l.rows {
		for _, v := range row {
			left, right = min(left, v.x-v.width()/2), max(right, v.x+v.width()/2)
		}
	}
	for _, row := range l.rows {
		for _, v := range row {
			v.x -= left
		}
	}
	l.width = max(right-left, 0)
}

// settle moves a row to the positions within ±reach that are nearest, by least
// squares, to where its vertices are pulled. Vertices that would collide move
// as one block.
func settle(row []*vertex, gap, reach float64) {
	if len(row) == 0 {
		return
	}
	type block struct {
		first       int
		sum, weight float64
	}
	var blocks []block
	offsets := make([]float64, len(row))
	for i, v := range row {
		if i > 0 {
			offsets[i] = offsets[i-1] + separation(row[i-1], v, gap)
		}
		b := block{i, 0.001 * (v.x - offsets[i]), 0.001}
		for _, side := range [][]*vertex{v.up, v.down} {
			for _, n := range side {
				pull := 1.0
				if v.picture == nil && n.picture == nil {
					pull = 4
				}
				b.sum, b.weight = b.sum+pull*(n.x-offsets[i]), b.weight+pull
			}
		}
		for n := len(blocks) - 1; n >= 0 && blocks[n].sum/blocks[n].weight > b.sum/b.weight; n-- {
			b, blocks = block{blocks[n].first, blocks[n].sum + b.sum, blocks[n].weight + b.weight}, blocks[:n]
		}
		blocks = append(blocks, b)
	}
	last := len(row) - 1
	lowest, highest := row[0].width()/2-reach, reach-row[last].width()/2-offsets[last]
	for i, v := range row {
		if len(blocks) > 1 && blocks[1].first == i {
			blocks = blocks[1:]
		}
		v.x = min(max(blocks[0].sum/blocks[0].weight, lowest), highest) + offsets[i]
	}
}

// straighten lines up each run of waypoints, and each run of nodes joined by
// single edges, as far as their neighbours allow.
func (l *lane) straighten(gap float64) {
	room := func(v *vertex) (low, high float64) {
		low, high = math.Inf(-1), math.Inf(1)
		row := l.rows[v.row]
		if v.index > 0 {
			low = row[v.index-1].x + separation(row[v.index-1], v, gap)
		}
		if v.index < len(row)-1 {
			high = row[v.index+1].x - separation(v, row[v.index+1], gap)
		}
		return low, high
	}
	joined := func(lower, upper *vertex) bool {
		return lower.picture == nil && upper.picture == nil || len(upper.down) == 1
	}
	done := map[*vertex]bool{}
	for n := len(l.rows) - 1; n >= 0; n-- {
		for _, v := range l.rows[n] {
			if done[v] {
				continue
			}
			run, sum := []*vertex{v}, v.x
			low, high := room(v)
			for len(v.up) == 1 && joined(v, v.up[0]) && !done[v.up[0]] {
				v = v.up[0]
				nextLow, nextHigh := room(v)
				if max(low, nextLow) > min(high, nextHigh)+0.01 {
					break
				}
				run, sum, low, high = append(run, v), sum+v.x, max(low, nextLow), min(high, nextHigh)
			}
			for _, v := range run {
				v.x, done[v] = min(max(sum/float64(len(run)), low), high), true
			}
		}
	}
}
