package text

import "strings"

// LastIndex is strings.LastIndex at the speed of the forward search, which is vectorised:
// it looks through ever larger stretches from the end, then halves the one that has a match.
func LastIndex(s, sub string) int {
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
		if end, start = start, max(start-size, 0); Index(s[start:end+reach], sub) >= 0 {
			break
		}
	}
	for end-start > max(short, len(sub)) {
		middle := (start + end) / 2
		if i := Index(s[middle:end+reach], sub); i >= 0 {
			start = middle + i
		} else {
			end = middle
		}
	}
	return start + strings.LastIndex(s[start:end+reach], sub)
}

// Index is strings.Index. That stops at each occurrence of the first byte, which in Chinese text is one
// of a handful. This leaps to a byte that tells more; where that is common too, it tests two bytes at eight places at once.
func Index(s, sub string) int {
	const longestCompared, stretch = 64, 128 // each near miss costs the length of sub
	if len(sub) == 1 {
		return strings.IndexByte(s, sub[0])
	} else if sub == "" || len(sub) > longestCompared {
		return strings.Index(s, sub)
	}
	key, other := min(Width(sub[0]), len(sub))-1, len(sub)-1
	if other == key {
		other--
	}
	keys, others := uint64(sub[key])*EachByte, uint64(sub[other])*EachByte
	at, end := 0, len(s)-len(sub)-6 // before end, there are eight places where sub fits
	for at < end {
		leap := strings.IndexByte(s[at+key:], sub[key])
		if leap < 0 {
			return -1
		}
		if at += leap; strings.HasPrefix(s[at:], sub) {
			return at
		} else if leap >= stretch/4 {
			at++
			continue
		}
		for stop := min(at+stretch, end); at < stop; at += 8 {
			for marks := MarkBelow((WordAt(s, at+key)^keys)|(WordAt(s, at+other)^others), 1); marks != 0; marks &= marks - 1 {
				if i := at + FirstMark(marks); len(sub) == 2 || s[i:i+len(sub)] == sub {
					return i
				}
			}
		}
	}
	if i := strings.Index(s[at:], sub); i >= 0 {
		return at + i
	}
	return -1
}

// Count is strings.Count by means of Index; sub is not empty.
func Count(s, sub string) (n int) {
	if len(sub) == 1 {
		return strings.Count(s, sub)
	}
	for at := Index(s, sub); at >= 0; at = Index(s, sub) {
		s, n = s[at+len(sub):], n+1
	}
	return n
}
