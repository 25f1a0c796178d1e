package ucd

import (
	"slices"
	"unicode/utf8"
)

// The fields of a normalization table.
const (
	combiningClass = iota
	canonical
	compatible
	compositions // pairs of a following character and what the two compose to
	asWritten
)

// Hangul syllables are a leading consonant, a vowel and perhaps a trailing consonant.
const (
	firstSyllable, firstLead, firstVowel, noTrail = 0xAC00, 0x1100, 0x1161, 0x11A7
	leads, vowels, trails                         = 19, 21, 28
)

func isSyllable(r rune) bool { return r >= firstSyllable && r < firstSyllable+leads*vowels*trails }

// These spare most look-ups in Latin and Chinese text. The common ideographs neither decompose, move nor compose.
const firstDecomposing, firstCombining = 0xA0, 0x300

func isIdeograph(r rune) bool { return uint32(r-0x3400) <= 0x9FFF-0x3400 }

func (db Database) order(r rune) int {
	if r < firstCombining || isIdeograph(r) {
		return 0
	}
	return db.lookUpOrder(r)
}

func (db Database) lookUpOrder(r rune) int {
	if class := db.normalization.field(r, combiningClass); class != "" {
		order, _ := utf8.DecodeRuneInString(class)
		return int(order)
	}
	return 0
}

func decomposition(compatibility bool) (field int) {
	if compatibility {
		return compatible
	}
	return canonical
}

// LeavesAlone reports that nothing in s decomposes, moves or composes, as is so for most text.
func (db Database) LeavesAlone(s string, compatibility bool) bool {
	table := db.normalization
	blank, previous := table.number(0), rune(0) // previous is kept only if it could compose
	for _, r := range s {
		switch {
		case r < utf8.RuneSelf:
		case isIdeograph(r):
			r = 0
		case previous != 0 && db.composite(previous, r) != 0, isSyllable(r), r >= firstLead && r < firstLead+leads:
			return false
		case table.number(r) == blank:
			r = 0
		case db.order(r) != 0 || table.field(r, decomposition(compatibility)) != "":
			return false
		}
		previous = r
	}
	return true
}

// Decompose returns the form NFD or, for compatibility, NFKD.
func (db Database) Decompose(runes []rune, compatibility bool) []rune {
	field := decomposition(compatibility)
	out := make([]rune, 0, len(runes)+len(runes)/2)
	for _, r := range runes {
		if r < firstDecomposing || isIdeograph(r) {
			out = append(out, r)
		} else if isSyllable(r) {
			n := r - firstSyllable
			out = append(out, firstLead+n/trails/vowels, firstVowel+n/trails%vowels)
			if n%trails != 0 {
				out = append(out, noTrail+n%trails)
			}
		} else if parts := db.normalization.field(r, field); parts != "" {
			for _, part := range parts {
				out = append(out, part)
			}
		} else {
			out = append(out, r)
		}
	}
	for start := 0; start < len(out); start++ {
		end := start
		for end < len(out) && db.order(out[end]) != 0 {
			end++
		}
		if end-start > 1 {
			slices.SortStableFunc(out[start:end], func(a, b rune) int { return db.order(a) - db.order(b) })
		}
		start = end
	}
	return out
}

// Compose turns the result of Decompose into NFC or NFKC, in place.
func (db Database) Compose(runes []rune) []rune {
	out, starter, lastOrder := runes[:0], -1, 0
	for _, r := range runes {
		order := db.order(r)
		if starter >= 0 && r >= firstCombining && !isIdeograph(r) && (starter == len(out)-1 || lastOrder < order) {
			if composed := db.composite(out[starter], r); composed != 0 {
				out[starter] = composed
				continue
			}
		}
		if order == 0 {
			starter = len(out)
		}
		out, lastOrder = append(out, r), order
	}
	return out
}

func (db Database) composite(a, b rune) rune {
	switch {
	case a >= firstLead && a < firstLead+leads && b >= firstVowel && b < firstVowel+vowels:
		return firstSyllable + ((a-firstLead)*vowels+b-firstVowel)*trails
	case isSyllable(a) && (a-firstSyllable)%trails == 0 && b > noTrail && b < noTrail+trails:
		return a + b - noTrail
	}
	isResult, matched := false, false
	for _, r := range db.normalization.field(a, compositions) {
		if matched {
			return r
		}
		matched, isResult = !isResult && r == b, !isResult
	}
	return 0
}
