package memory

import (
	"slices"

	"obtype/runtime/object"
)

// geometry says where the items are.
type geometry struct {
	data           []byte
	offset         int
	format         string
	itemSize       int
	shape, strides []int
}

func flat(b object.Buffer) geometry {
	g := geometry{data: b.Data, format: b.Format, itemSize: max(b.ItemSize, 1)}
	if g.format == "" {
		g.format = "B"
	}
	sizes := []int{len(b.Data) / g.itemSize, g.itemSize}
	g.shape, g.strides = sizes[:1], sizes[1:]
	return g
}

func (g geometry) size() int {
	size := g.itemSize
	for _, length := range g.shape {
		size *= length
	}
	return size
}

func (g geometry) transposed() geometry {
	g.shape, g.strides = slices.Clone(g.shape), slices.Clone(g.strides)
	slices.Reverse(g.shape)
	slices.Reverse(g.strides)
	return g
}

func (g geometry) isContiguous() bool {
	expected := g.itemSize
	for i, length := range slices.Backward(g.shape) {
		if length != 1 && g.strides[i] != expected {
			return len(g.shape) > 1 && g.size() == 0
		}
		expected *= length
	}
	return true
}

// row returns the geometry of g[i].
func (g geometry) row(i int) geometry {
	g.offset, g.shape, g.strides = g.offset+i*g.strides[0], g.shape[1:], g.strides[1:]
	return g
}

func (g geometry) item() []byte { return g.data[g.offset:][:g.itemSize] }

// bytes returns the items in order: the memory itself if they adjoin, or else a copy.
func (g geometry) bytes() []byte {
	switch size := g.size(); {
	case size == 0:
		return nil
	case g.isContiguous():
		return g.data[g.offset:][:size:size]
	default:
		return g.gather(make([]byte, 0, size))
	}
}

func (g geometry) gather(out []byte) []byte {
	if len(g.shape) == 0 {
		return append(out, g.item()...)
	}
	for i := range g.shape[0] {
		out = g.row(i).gather(out)
	}
	return out
}
