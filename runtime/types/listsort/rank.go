package listsort

import (
	"math"
	"math/bits"

	"obtype/runtime/object"
)

// Keys that are all ints, all floats, all strs, or tuples with such columns
// have one right order and run no Python code. They are sorted by radix on a
// rank, a word that follows that order but may tie, and then within the ties.

const minRanked, minSampled = 8, 96

type ranked struct {
	rank     uint64
	position int32
}

// sortByRank reports whether the keys suited it.
func (s *sorter) sortByRank(order []int32) bool {
	if len(order) < minRanked || !totallyOrdered(s.keys) || len(order) >= minSampled && s.nearlySorted(order) {
		return false
	}
	s.ranked = sized(s.ranked, 2*len(order))
	items, spare := s.ranked[:len(order)], s.ranked[len(order):]
	low, high := uint64(math.MaxUint64), uint64(0)
	for i, position := range order {
		rank := rankOf(s.keys[position])
		items[i], low, high = ranked{rank, position}, min(low, rank), max(high, rank)
	}
	for i := range items {
		items[i].rank -= low
	}
	sortRanks(items, spare, bits.Len64(high-low))
	for i := range items {
		order[i] = items[i].position
	}
	if s.keys[0].IsHeap() {
		for start, end := 0, 1; end <= len(items); end++ {
			if end == len(items) || items[end].rank != items[start].rank {
				if end-start > 1 {
					s.sort(order[start:end])
				}
				start = end
			}
		}
	}
	return true
}

// nearlySorted judges from a sample whether there are long runs, which merging is quicker with.
func (s *sorter) nearlySorted(order []int32) bool {
	const samples = 32
	descents := 0
	for i := range samples {
		if at := i * (len(order) - 1) / samples; s.less(order[at+1], order[at]) {
			descents++
		}
	}
	return descents <= 1 || descents >= samples-1
}

func totallyOrdered(keys []object.Value) bool {
	model := keys[0]
	for _, key := range keys {
		if model.Exact() != object.KindTuple {
			if !alike(model, key) {
				return false
			}
			continue
		}
		if key.Exact() != object.KindTuple || key.Tuple().Len() != model.Tuple().Len() || key.Tuple().Len() == 0 {
			return false
		}
		for i, item := range key.Tuple().Items {
			if !alike(model.Tuple().Items[i], item) {
				return false
			}
		}
	}
	return true
}

func alike(model, key object.Value) bool {
	switch {
	case key.IsInt():
		return model.IsInt()
	case key.IsFloat():
		return model.IsFloat() && !math.IsNaN(key.Float())
	}
	return key.Exact() == object.KindStr && model.Exact() == object.KindStr
}

func rankOf(key object.Value) uint64 {
	const sign = 1 << 63
	switch {
	case key.IsInt():
		return uint64(key.Int()) ^ sign
	case key.IsFloat() && key.Float() < 0:
		return ^math.Float64bits(key.Float())
	case key.IsFloat():
		return math.Float64bits(key.Float()) | sign // -0.0 ranks as 0.0
	case key.Exact() == object.KindTuple:
		return rankOf(key.Tuple().Items[0])
	}
	var prefix uint64
	for i, c := range []byte(key.Str().S[:min(len(key.Str().S), 8)]) {
		prefix |= uint64(c) << ((56 - 8*i) & 63)
	}
	return prefix
}

// sortRanks is a stable sort of items whose ranks differ only in the lowest width bits.
func sortRanks(items, spare []ranked, width int) {
	const fewItems, digitBits = 64, 8
	if width == 0 {
		return
	}
	if len(items) <= fewItems {
		for i, item := range items {
			for ; i > 0 && items[i-1].rank > item.rank; i-- {
				items[i] = items[i-1]
			}
			items[i] = item
		}
		return
	}
	shift := max(width-digitBits, 0)
	var ends [1 << digitBits]int32
	for _, item := range items {
		ends[uint8(item.rank>>shift)]++
	}
	total := int32(0)
	for digit, count := range ends {
		ends[digit], total = total, total+count
	}
	for _, item := range items {
		digit := uint8(item.rank >> shift)
		spare[ends[digit]] = item
		ends[digit]++
	}
	copy(items, spare)
	start := int32(0)
	for _, end := range ends {
		if end-start > 1 {
			sortRanks(items[start:end], spare, shift)
		}
		start = end
	}
}
