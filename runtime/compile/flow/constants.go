package flow

import (
	"encoding/binary"
	"math"
	"math/big"
	"slices"

	"obtype/runtime/bytecode"
)

type constID int32

// Pool makes the identical constants of one compilation one value. Constants
// that are merely equal, such as 1 and 1.0 or 0.0 and -0.0, stay apart.
type Pool struct {
	values []bytecode.Const
	ids    map[any]constID
}

// Reset readies the pool for another compilation.
func (p *Pool) Reset() {
	const worthClearing = 64 // clearing a map costs as much as it has ever held
	if len(p.ids) > worthClearing {
		*p = Pool{}
	}
	clear(p.ids)
	clear(p.values)
	p.values = p.values[:0]
}

// Keys of the constants that cannot be their own.
type (
	floatKey     uint64
	complexKey   [2]uint64
	bigKey       string
	tupleKey     string
	frozenSetKey string
	codeKey      struct {
		name, code, lineTable string
		line                  int
	}
)

func (p *Pool) intern(value bytecode.Const) constID {
	key := value // a NaN remains its own key, and so matches nothing
	switch v := value.(type) {
	case float64:
		if v == 0 {
			key = floatKey(math.Float64bits(v))
		}
	case complex128:
		if real(v) == 0 || imag(v) == 0 {
			key = complexKey{math.Float64bits(real(v)), math.Float64bits(imag(v))}
		}
	case *big.Int:
		key = bigKey(v.Text(16))
	case *bytecode.Tuple:
		items, ids := p.internAll(v.Items)
		value, key = &bytecode.Tuple{Items: items}, tupleKey(pack(ids))
	case *bytecode.FrozenSet:
		items, ids := p.internAll(v.Items)
		slices.Sort(ids)
		value, key = &bytecode.FrozenSet{Items: items}, frozenSetKey(pack(slices.Compact(ids)))
	case *bytecode.Code:
		// A finally clause or a loop's condition is compiled more than once.
		key = codeKey{v.Name, string(v.Code), string(v.LineTable), v.FirstLine}
		if id, ok := p.ids[key]; ok && !sameOperands(v, p.values[id].(*bytecode.Code)) {
			key = v
		}
	}
	id, ok := p.ids[key]
	if !ok {
		if p.ids == nil {
			p.ids = map[any]constID{}
		}
		id = constID(len(p.values))
		p.ids[key], p.values = id, append(p.values, value)
	}
	return id
}

func sameOperands(a, b *bytecode.Code) bool {
	return slices.Equal(a.Consts, b.Consts) && slices.Equal(a.Names, b.Names) && slices.Equal(a.Locals, b.Locals) &&
		a.Flags == b.Flags && a.ArgCount == b.ArgCount && a.PosOnlyArgCount == b.PosOnlyArgCount && a.KwOnlyArgCount == b.KwOnlyArgCount
}

func (p *Pool) internAll(values []bytecode.Const) ([]bytecode.Const, []constID) {
	shared, ids := make([]bytecode.Const, len(values)), make([]constID, len(values))
	for i, value := range values {
		ids[i] = p.intern(value)
		shared[i] = p.values[ids[i]]
	}
	return shared, ids
}

func pack(ids []constID) []byte {
	b := make([]byte, 0, 4*len(ids))
	for _, id := range ids {
		b = binary.LittleEndian.AppendUint32(b, uint32(id))
	}
	return b
}

// maxScannedConstants is how many constants a search beats a map for.
const maxScannedConstants = 64

// Const returns the index of value among the code's constants, adding it if need be.
func (g *Graph) Const(value bytecode.Const) int {
	id := g.pool.intern(value)
	if i := slices.Index(g.consts[:min(len(g.consts), maxScannedConstants)], id); i >= 0 {
		return i
	}
	if i, ok := g.constIndex[id]; ok {
		return i
	}
	i := len(g.consts)
	g.consts = append(g.consts, id)
	if i >= maxScannedConstants {
		if g.constIndex == nil {
			g.constIndex = map[constID]int{}
		}
		g.constIndex[id] = i
	}
	return i
}

func (g *Graph) constAt(index int32) bytecode.Const { return g.pool.values[g.consts[index]] }

// usedConstants drops the constants that nothing loads and renumbers the rest.
// The first always stays, since it may be a docstring.
func (g *Graph) usedConstants() []bytecode.Const {
	if len(g.consts) == 0 {
		return nil
	}
	eachUse := func(visit func(index *int32)) {
		for b := g.entry; b != nil; b = b.next {
			for i := range b.instrs {
				if in := &b.instrs[i]; in.op == bytecode.LoadConst || in.op == bytecode.ReturnConst || in.op == bytecode.KwNames {
					visit(&in.arg)
				}
			}
		}
	}
	renumbered := make([]int32, len(g.consts))
	eachUse(func(index *int32) { renumbered[*index] = 1 })
	used := make([]bytecode.Const, 0, len(g.consts))
	for i, isUsed := range renumbered {
		if isUsed != 0 || i == 0 {
			renumbered[i] = int32(len(used))
			used = append(used, g.constAt(int32(i)))
		}
	}
	if len(used) < len(g.consts) {
		eachUse(func(index *int32) { *index = renumbered[*index] })
	}
	return used
}
