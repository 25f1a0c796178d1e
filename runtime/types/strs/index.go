package strs

import (
	"strings"

	"obtype/runtime/text"
)

func (from side) index(s, sub string) int {
	if from == left {
		return index(s, sub)
	}
	return lastIndex(s, sub)
}

// lastIndex is strings.LastIndex at the speed of the forward search, which is vectorised:
// it looks through ever larger stretches from the end, then halves the one that has a match.
func lastIndex(s, sub string) int {
	const short = 16
	if len(s) <= 4*short || sub == "" {
		return strings.LastIndex(s, sub)
	}
	reach := len(sub) - 1 // a match that starts before end stops before end+reach
	start, end := len(s)-reach, 0
	for size := max(short, len(sub)); ; size *= 2 {
		if start <= 0 {
			return -1
		}
		if end, start = start, max(start-size, 0); strings.Contains(s[start:end+reach], sub) {
			break
		}
	}
	for end-start > max(short, len(sub)) {
		middle := (start + end) / 2
		if i := strings.Index(s[middle:end+reach], sub); i >= 0 {
			start = middle + i
		} else {
			end = middle
		}
	}
	return start + strings.LastIndex(s[start:end+reach], sub)
}

// index is strings.Index. That looks for the first byte, which in Chinese text
// is one of a handful; the last byte of a character tells far more.
func index(s, sub string) int {
	const longestCompared = 64 // each near miss costs the length of sub
	if len(sub) == 1 {
		return strings.IndexByte(s, sub[0])
	} else if sub == "" || len(sub) > longestCompared || sub[0] < 0xC0 || len(s) <= longestCompared {
		return strings.Index(s, sub)
	}
	key, start := min(text.Width(sub[0]), len(sub))-1, 0
	for misses := 0; misses <= 4+start/32; misses, start = misses+1, start+1 {
		if len(s)-start < len(sub) {
			return -1
		}
		at := strings.IndexByte(s[start+key:], sub[key])
		if at < 0 {
			return -1
		}
		if start += at; strings.HasPrefix(s[start:], sub) {
			return start
		}
	}
	if at := strings.Index(s[start:], sub); at >= 0 {
		return start + at
	}
	return -1
}

// countOf is strings.Count by means of index; sub is not empty.
func countOf(s, sub string) (n int) {
	if len(sub) == 1 {
		return strings.Count(s, sub)
	}
	for at := index(s, sub); at >= 0; at = index(s, sub) {
		s, n = s[at+len(sub):], n+1
	}
	return n
}
