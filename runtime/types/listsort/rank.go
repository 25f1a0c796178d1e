package listsort

import (
	"encoding/binary"
	"math"
	"math/bits"

	"obtype/runtime/object"
)

// Keys that are all numbers, all strs, or rows with such columns have one right
// order and run no Python code. They are sorted by radix on a rank, a word that
// follows the order of one part of the key, and where that ties, on the next part.

const minRanked, minSampled = 4, 96

type ranked struct {
	rank     uint64
	position int32
}

// part is a column of the keys, and if that holds strs, the bytes from offset on.
type part struct{ column, offset int }

const (
	// bytesPerRank leaves a byte of the word to tell a str that ends from one that goes on.
	bytesPerRank = 7
	// mostParts bounds the recursion.
	mostParts = 64
)

// sortByRank reports whether the keys suited it; if not, it has changed nothing.
func (s *sorter) sortByRank(order []int32) bool {
	if len(order) < minRanked || len(order) >= minSampled && s.nearlySorted(order) {
		return false
	}
	s.ranked = sized(s.ranked, 2*len(order))
	items := s.ranked[:len(order)]
	for i, position := range order {
		items[i].position = position
	}
	if !s.sortFrom(items, part{}) {
		return false
	}
	for i := range items {
		order[i] = items[i].position
	}
	return true
}

// nearlySorted judges from a sample whether there are long runs, which merging is quicker with.
func (s *sorter) nearlySorted(order []int32) bool {
	const samples = 32
	rises, falls := 0, 0
	for i := 0; i < samples && min(rises, falls) <= 1; i++ {
		at := i * (len(order) - 1) / samples
		switch object.PlainOrder(s.keys[order[at+1]], s.keys[order[at]]) {
		case 0:
			return false
		case object.Below:
			falls++
		default:
			rises++
		}
	}
	return min(rises, falls) <= 1
}

// sortFrom sorts items whose keys are equal up to a part.
func (s *sorter) sortFrom(items []ranked, from part) bool {
	model := s.cell(items[0], from.column)
	isText := model.IsHeap()
	switch {
	case model.IsNil():
		return s.allEnd(items, from.column)
	case from.column+from.offset/bytesPerRank > mostParts:
		return false
	case isText && !s.rankTexts(items, from), !isText && !s.rankInts(items, from.column) && !s.rankFloats(items, from.column):
		return false
	}
	sortRanks(items, s.ranked[len(s.keys):])
	if !isText && !s.inRows {
		return true
	}
	for start, end := 0, 1; end <= len(items); end++ {
		rank := items[start].rank
		if end < len(items) && items[end].rank == rank {
			continue
		}
		if end-start > 1 {
			next := part{column: from.column + 1}
			if isText && uint8(rank) > bytesPerRank {
				next = part{from.column, from.offset + bytesPerRank}
			}
			if !s.sortFrom(items[start:end], next) {
				return false
			}
		}
		start = end
	}
	return true
}

// cell returns a column of an item's key, or Nil. A key that is not a row is its own only column.
func (s *sorter) cell(item ranked, column int) object.Value {
	key := s.keys[item.position]
	if s.inRows {
		return object.Args(key.Tuple().Items).Opt(column) // a List starts like a Tuple
	} else if column > 0 {
		return object.Nil
	}
	return key
}

func (s *sorter) allEnd(items []ranked, column int) bool {
	for _, item := range items {
		if !s.cell(item, column).IsNil() {
			return false
		}
	}
	return true
}

const signBit = 1 << 63

func (s *sorter) rankInts(items []ranked, column int) bool {
	for i := range items {
		v := s.cell(items[i], column)
		if !v.IsInt() && !v.IsBool() {
			return false
		}
		items[i].rank = uint64(v.Int()) ^ signBit
	}
	return true
}

func (s *sorter) rankFloats(items []ranked, column int) bool {
	for i := range items {
		v := s.cell(items[i], column)
		if !object.BothNumbers(v, v) || !v.IsExactAsFloat() || math.IsNaN(v.Number()) {
			return false
		}
		word := math.Float64bits(v.Number() + 0) // -0.0 ranks as 0.0
		items[i].rank = word ^ (uint64(int64(word)>>63) | signBit)
	}
	return true
}

func (s *sorter) rankTexts(items []ranked, from part) bool {
	for i := range items {
		v := s.cell(items[i], from.column)
		if !v.IsExactStr() {
			return false
		}
		rest, rank := v.Str().S[from.offset:], uint64(0)
		if len(rest) > bytesPerRank {
			rank = binary.BigEndian.Uint64([]byte(rest[:8])) &^ 0xFF
		} else {
			for j, c := range []byte(rest) {
				rank |= uint64(c) << ((56 - 8*j) & 63)
			}
		}
		items[i].rank = rank | uint64(min(len(rest), bytesPerRank+1))
	}
	return true
}

// fewItems are left to insertion.
const fewItems = 20

// sortRanks is a stable sort.
func sortRanks(items, spare []ranked) {
	if len(items) > fewItems {
		distribute(items, spare)
	}
	for i, item := range items {
		for ; i > 0 && items[i-1].rank > item.rank; i-- {
			items[i] = items[i-1]
		}
		items[i] = item
	}
}

// distribute brings each item to within fewItems of its place.
func distribute(items, spare []ranked) {
	const mostDigitBits = 8
	low, high := uint64(math.MaxUint64), uint64(0)
	for _, item := range items {
		low, high = min(low, item.rank), max(high, item.rank)
	}
	if low == high {
		return
	}
	shift := max(bits.Len64(high-low)-min(bits.Len(uint(len(items))), mostDigitBits), 0) & 63
	var ends [1 << mostDigitBits]int32
	for _, item := range items {
		ends[uint8((item.rank-low)>>shift)]++
	}
	used, total, largest := ends[:(high-low)>>shift+1], int32(0), int32(0)
	for digit, count := range used {
		used[digit], total, largest = total, total+count, max(largest, count)
	}
	for _, item := range items {
		end := &ends[uint8((item.rank-low)>>shift)]
		spare[*end] = item
		*end++
	}
	copy(items, spare)
	if largest > fewItems && shift > 0 {
		start := int32(0)
		for _, end := range used {
			if end-start > fewItems {
				distribute(items[start:end], spare)
			}
			start = end
		}
	}
}
