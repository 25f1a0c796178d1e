package regex

import (
	"unicode/utf8"

	"obtype/runtime/text/ucd"
)

type byteSet [4]uint64

func (s *byteSet) has(c byte) bool { return s[c>>6]>>(c&63)&1 != 0 }

func (s *byteSet) add(c byte) { s[c>>6] |= 1 << (c & 63) }

func (s *byteSet) overlaps(t *byteSet) bool { return s[0]&t[0]|s[1]&t[1]|s[2]&t[2]|s[3]&t[3] != 0 }

// class is a test of one character.
type class struct {
	// narrow holds the members that take one byte: all of them, in a pattern for bytes.
	narrow byteSet
	// table is narrow again, in the form that is quickest to ask.
	table [256]bool
	// wide tests the others. It is nil if none can match.
	wide func(rune) bool
	// stop is the one ASCII character that is not a member, as for "." or "[^,]", or else negative.
	stop int
}

// Values of class.stop.
const (
	stopsVary  = -1
	neverStops = -2
)

// class translates the one-character test at the head of code, and returns the rest.
// The class is nil if code begins with something else.
func (t *translator) class(code []uint32) (*class, []uint32) {
	op, fold := splitFolding(t.word(code, 0))
	var test func(rune) bool
	size, stop, wide := 1, stopsVary, true
	switch op {
	case sreAny:
		test, stop = func(r rune) bool { return r != '\n' }, '\n'
	case sreAnyAll:
		test, stop = func(rune) bool { return true }, neverStops
	case sreLiteral, sreNotLiteral:
		want, negated := rune(t.word(code, 1)), op == sreNotLiteral
		if fold == foldLocale {
			want = LowerASCII(want)
		}
		test = func(r rune) bool { return (fold.lower(r) == want) != negated }
		size, wide = 2, negated || fold == foldUnicode || want >= utf8.RuneSelf
		if negated && fold == exact && want >= 0 && want < utf8.RuneSelf {
			stop = int(want)
		}
	case sreIn:
		size = 1 + int(t.word(code, 1))
		set := t.slice(code, 2, size)
		wide = t.checkSet(set) || fold == foldUnicode
		test = func(r rune) bool {
			return inSet(set, fold.lower(r)) || fold == foldLocale && inSet(set, upperASCII(r))
		}
		if len(set) == 3 && set[0] == sreCategory && set[1]&1 == 0 && fold == exact {
			test = categories[set[1]/2]
		}
	default:
		return nil, code
	}
	c, limit := &class{stop: stop}, 256
	if t.text {
		limit = utf8.RuneSelf
	}
	if t.text && wide {
		c.wide = test
	}
	for r := range limit {
		if test(rune(r)) {
			c.narrow.add(byte(r))
			c.table[r] = true
		}
	}
	return c, code[size:]
}

// checkSet validates a set, and reports whether it may reach beyond ASCII.
func (t *translator) checkSet(set []uint32) (wide bool) {
	for t.word(set, 0) != sreFailure {
		size := 2
		switch set[0] {
		case sreNegate:
			size, wide = 1, true
		case sreLiteral:
			wide = wide || t.word(set, 1) >= utf8.RuneSelf
		case sreCategory:
			t.require(t.word(set, 1)/2 < uint32(len(categories)))
			wide = wide || set[1]&1 != 0 || set[1] >= firstUnicodeCategory
		case sreRange, sreRangeUnicodeIgnore:
			size, wide = 3, wide || t.word(set, 2) >= utf8.RuneSelf || set[0] != sreRange
		case sreCharset:
			size, wide = 9, wide || t.word(set, 8)|set[7]|set[6]|set[5] != 0
		case sreBigCharset:
			size, wide = 66+8*int(t.word(set, 1)), true
			blocks := t.slice(set, 2, 66)
			for high := range uint32(256) {
				t.require(blockOf(blocks, high) < set[1])
			}
		default:
			t.require(false)
		}
		set = t.slice(set, size, len(set))
	}
	return wide
}

// blockOf reads a table of 256 bytes packed into little-endian words.
func blockOf(table []uint32, high uint32) uint32 { return table[high/4] >> (high % 4 * 8) & 0xFF }

func inSet(set []uint32, r rune) bool {
	c, member := uint32(r), true
	for {
		var found bool
		switch set[0] {
		case sreLiteral:
			found, set = c == set[1], set[2:]
		case sreRange:
			found, set = c >= set[1] && c <= set[2], set[3:]
		case sreRangeUnicodeIgnore:
			upper := uint32(ucd.ToUpper(r))
			found, set = c >= set[1] && c <= set[2] || upper >= set[1] && upper <= set[2], set[3:]
		case sreCategory:
			found, set = categories[set[1]/2](r) == (set[1]&1 == 0), set[2:]
		case sreCharset:
			found, set = c < 256 && set[1+c/32]>>(c%32)&1 != 0, set[9:]
		case sreBigCharset:
			found = c < 0x10000 && set[66+8*blockOf(set[2:], c>>8)+c%256/32]>>(c%32)&1 != 0
			set = set[66+8*set[1]:]
		case sreNegate:
			member, set = !member, set[1:]
		default:
			return !member
		}
		if found {
			return member
		}
	}
}
