package listsort

import (
	"math/bits"
	"slices"
)

// This is a natural merge sort with Munro and Wild's "powersort" merge order.
// It asks the questions that CPython asks, in its order: programs print from
// __lt__, and with NaNs or sets for items the result depends on the questions.

const gallopThreshold = 7

type run struct{ start, power int }

func (s *sorter) sort(order []int32) {
	n := len(order)
	shift := max(bits.Len(uint(n))-6, 0)
	minRun := (n + 1<<shift - 1) >> shift
	s.gallopAfter = gallopThreshold
	pending := make([]run, 0, 8)
	// mergeLast joins the two latest runs, which reach up to end.
	mergeLast := func(end int) {
		left, right := pending[len(pending)-2].start, pending[len(pending)-1].start
		s.merge(order[left:end], right-left)
		pending = pending[:len(pending)-1]
	}
	for start := 0; start < n && s.err == nil; {
		length := s.findRun(order[start:])
		if length < minRun {
			sorted := length
			length = min(minRun, n-start)
			s.insertionSort(order[start:start+length], sorted)
		}
		if len(pending) > 0 {
			power := boundaryPower(pending[len(pending)-1].start, start, start+length, n)
			for len(pending) > 1 && pending[len(pending)-2].power > power {
				mergeLast(start)
			}
			pending[len(pending)-1].power = power
		}
		pending = append(pending, run{start: start})
		start += length
	}
	for len(pending) > 1 && s.err == nil {
		last := len(pending) - 1
		if last > 1 && pending[last-1].start-pending[last-2].start < n-pending[last].start {
			final := pending[last]
			pending = pending[:last]
			mergeLast(final.start)
			pending = append(pending, final)
		} else {
			mergeLast(n)
		}
	}
}

// boundaryPower is the depth, in a perfect halving of n items, of the first
// cut that falls between the middles of two neighbouring runs.
func boundaryPower(start, boundary, end, n int) int {
	left, _ := bits.Div64(uint64(start+boundary), 0, uint64(2*n))
	right, _ := bits.Div64(uint64(boundary+end), 0, uint64(2*n))
	return bits.LeadingZeros64(left^right) + 1
}

// findRun returns the length of the ascending or strictly descending stretch
// that starts order, which it leaves ascending.
func (s *sorter) findRun(order []int32) int {
	if len(order) < 2 {
		return len(order)
	}
	descending, n := s.less(order[1], order[0]), 2
	for n < len(order) && s.less(order[n], order[n-1]) == descending {
		n++
	}
	if descending && s.err == nil {
		slices.Reverse(order[:n])
	}
	return n
}

func (s *sorter) insertionSort(order []int32, sorted int) {
	for ; sorted < len(order); sorted++ {
		item, low, high := order[sorted], 0, sorted
		for low < high {
			if middle := (low + high) / 2; s.less(item, order[middle]) {
				high = middle
			} else {
				low = middle + 1
			}
		}
		if s.err != nil {
			return
		}
		copy(order[low+1:sorted+1], order[low:])
		order[low] = item
	}
}

// gallop counts the items of a run that go before item, searching outwards
// from hint. Equal ones count if they come from the left run.
func (s *sorter) gallop(item int32, run []int32, hint int, runIsLeft bool) int {
	precedes := func(i int) bool {
		if runIsLeft {
			return !s.less(item, run[i])
		}
		return s.less(run[i], item)
	}
	near, far := 0, 1
	var low, high int
	if precedes(hint) {
		for hint+far < len(run) && precedes(hint+far) {
			near, far = far, 2*far+1
		}
		low, high = hint+near+1, min(hint+far, len(run))
	} else {
		for far <= hint && !precedes(hint-far) {
			near, far = far, 2*far+1
		}
		low, high = max(hint-far+1, 0), hint-near
	}
	for low < high {
		if middle := (low + high) / 2; precedes(middle) {
			low = middle + 1
		} else {
			high = middle
		}
	}
	return high
}

// merge joins the sorted order[:split] and order[split:].
func (s *sorter) merge(order []int32, split int) {
	placed := s.gallop(order[split], order[:split], 0, true)
	if order, split = order[placed:], split-placed; split == 0 {
		return
	}
	rest := s.gallop(order[split-1], order[split:], len(order)-split-1, false)
	switch order = order[:split+rest]; {
	case rest == 0 || s.err != nil:
	case split <= rest:
		s.mergeForwards(order, split)
	default:
		s.mergeBackwards(order, split)
	}
}

func (s *sorter) setAside(run []int32) []int32 {
	s.spare = append(s.spare[:0], run...)
	return s.spare
}

// mergeForwards knows that the right run has the first item and the left run the last.
func (s *sorter) mergeForwards(order []int32, split int) {
	left, right := s.setAside(order[:split]), order[split:]
	// take moves n items of a run into place, and reports whether the rest is settled.
	take := func(run *[]int32, n int) bool {
		to := len(order) - len(left) - len(right)
		if n == 1 {
			order[to] = (*run)[0]
		} else {
			copy(order[to:], (*run)[:n])
		}
		*run = (*run)[n:]
		return len(left) <= 1 || len(right) == 0
	}
	for done, streak := take(&right, 1), 0; !done; {
		if s.less(right[0], left[0]) {
			done, streak = take(&right, 1), max(streak, 0)+1
		} else {
			done, streak = take(&left, 1), min(streak, 0)-1
		}
		if !done && max(streak, -streak) >= s.gallopAfter {
			streak, done = 0, s.whileGalloping(func() (int, bool) {
				a := s.gallop(right[0], left, 0, true)
				if take(&left, a) || take(&right, 1) {
					return 0, true
				}
				b := s.gallop(left[0], right, 0, false)
				return max(a, b), take(&right, b) || take(&left, 1)
			})
		}
	}
	take(&right, len(right))
	take(&left, len(left))
}

// mergeBackwards is mergeForwards from the other end, for a shorter right run.
func (s *sorter) mergeBackwards(order []int32, split int) {
	left, right := order[:split], s.setAside(order[split:])
	take := func(run *[]int32, n int) bool {
		to, keep := len(left)+len(right)-n, len(*run)-n
		if n == 1 {
			order[to] = (*run)[keep]
		} else {
			copy(order[to:], (*run)[keep:])
		}
		*run = (*run)[:keep]
		return len(right) <= 1 || len(left) == 0
	}
	for done, streak := take(&left, 1), 0; !done; {
		if s.less(right[len(right)-1], left[len(left)-1]) {
			done, streak = take(&left, 1), max(streak, 0)+1
		} else {
			done, streak = take(&right, 1), min(streak, 0)-1
		}
		if !done && max(streak, -streak) >= s.gallopAfter {
			streak, done = 0, s.whileGalloping(func() (int, bool) {
				a := len(left) - s.gallop(right[len(right)-1], left, len(left)-1, true)
				if take(&left, a) || take(&right, 1) {
					return 0, true
				}
				b := len(right) - s.gallop(left[len(left)-1], right, len(right)-1, false)
				return max(a, b), take(&right, b) || take(&left, 1)
			})
		}
	}
	take(&left, len(left))
	take(&right, len(right))
}

// whileGalloping repeats a round for as long as it moves long stretches, and
// learns from that how soon to try again. It reports whether the merge is done.
func (s *sorter) whileGalloping(round func() (longest int, done bool)) bool {
	for s.gallopAfter++; ; {
		s.gallopAfter = max(s.gallopAfter-1, 1)
		if longest, done := round(); done {
			return true
		} else if longest < gallopThreshold {
			s.gallopAfter++
			return false
		}
	}
}
