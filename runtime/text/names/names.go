// Package names maps between code points and their Unicode names.
package names

import (
	_ "embed"
	"fmt"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/text/unicode/runenames"
)

//go:embed aliases.txt
var aliases string

const (
	ideographPrefix = "CJK UNIFIED IDEOGRAPH-"
	firstSyllable   = 0xAC00
)

// The parts of a Hangul syllable's name.
var (
	leads  = []string{"G", "GG", "N", "D", "DD", "R", "M", "B", "BB", "S", "SS", "", "J", "JJ", "C", "K", "T", "P", "H"}
	vowels = []string{"A", "AE", "YA", "YAE", "EO", "E", "YEO", "YE", "O", "WA", "WAE", "OE", "YO", "U", "WEO", "WE", "WI", "YU", "EU", "YI", "I"}
	tails  = []string{"", "G", "GG", "GS", "N", "NJ", "NH", "D", "L", "LG", "LM", "LB", "LS", "LT", "LP", "LH", "M", "B", "BS", "S", "SS", "NG", "J", "C", "K", "T", "P", "H"}
)

// Name returns the name of r, or "" if it has none.
func Name(r rune) string {
	switch name := runenames.Name(r); {
	case strings.HasPrefix(name, "<CJK Ideograph"):
		return fmt.Sprintf("%s%X", ideographPrefix, r)
	case strings.HasPrefix(name, "<Hangul Syllable"):
		i := int(r - firstSyllable)
		return "HANGUL SYLLABLE " + leads[i/len(tails)/len(vowels)] + vowels[i/len(tails)%len(vowels)] + tails[i%len(tails)]
	case strings.HasPrefix(name, "<"):
		return ""
	default:
		return name
	}
}

// Lookup finds the character with a name or alias, as "\N{...}" does.
func Lookup(name string) (rune, bool) {
	if runes := []rune(LookupSequence(name)); len(runes) == 1 {
		return runes[0], true
	}
	return 0, false
}

// LookupSequence also finds named sequences, as unicodedata.lookup does. It returns "" for an unknown name.
func LookupSequence(name string) string {
	if digits, ok := strings.CutPrefix(name, ideographPrefix); ok {
		if r, err := strconv.ParseInt(digits, 16, 32); err == nil && Name(rune(r)) == name {
			return string(rune(r))
		}
		return ""
	}
	upper := strings.Map(func(r rune) rune {
		if r >= 'a' && r <= 'z' {
			return r - 'a' + 'A'
		}
		return r
	}, name)
	if upper != name && strings.HasPrefix(upper, "HANGUL SYLLABLE ") {
		return "" // computed names are case-sensitive in CPython
	}
	return byName()[upper]
}

var byName = sync.OnceValue(func() map[string]string {
	table := make(map[string]string, 48000)
	// The other planes hold only unified ideographs and private use.
	for _, span := range [][2]rune{{0, 0x33FF}, {0x4DC0, 0x4DFF}, {0xA000, 0x1FFFF}, {0x2F800, 0x2FA1F}, {0xE0000, 0xE01FF}} {
		for r := span[0]; r <= span[1]; r++ {
			if name := Name(r); name != "" {
				table[name] = string(r)
			}
		}
	}
	for line := range strings.Lines(aliases) {
		if line[0] == '#' {
			continue
		}
		name, codes, _ := strings.Cut(line, ";")
		for code := range strings.FieldsSeq(codes) {
			r, _ := strconv.ParseInt(code, 16, 32)
			table[name] += string(rune(r))
		}
	}
	return table
})
