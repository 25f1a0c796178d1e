package shell

import (
	"slices"
	"strings"
	"unicode"

	"obtype/magics"
)

// habits returns the magics that people bring with them from IPython.
func habits() []*magics.Magic {
	return slices.Concat(timingMagics(), fileMagics(), namespaceMagics(), helpMagics())
}

// handle makes a magic's handler of a method of the host.
func handle(method func(*host, *magics.Call) error) func(*magics.Call) error {
	return func(c *magics.Call) error { return method(c.Host.(*host), c) }
}

// words splits a magic's arguments at spaces outside quotes, and expands $name and {expression}.
// A backslash is only a backslash, for the sake of paths on Windows.
func (h *host) words(args string) ([]string, error) {
	const placeholder = "\x00" // keeps a value in one word, whatever it holds
	text, values, err := h.expand(args, func(string, string, byte) string { return placeholder })
	if err != nil {
		return nil, err
	}
	var words []string
	for text = strings.TrimSpace(text); text != ""; text = strings.TrimSpace(text) {
		var word string
		if quote := text[:1]; quote == `"` || quote == "'" {
			word, text, _ = strings.Cut(text[1:], quote)
		} else if end := strings.IndexFunc(text, unicode.IsSpace); end >= 0 {
			word, text = text[:end], text[end:]
		} else {
			word, text = text, ""
		}
		for ; len(values) > 0 && strings.Contains(word, placeholder); values = values[1:] {
			word = strings.Replace(word, placeholder, values[0], 1)
		}
		words = append(words, word)
	}
	return words, nil
}

// cutFlag removes a flag, in any of its spellings, from the front of words.
func cutFlag(words []string, spellings ...string) (rest []string, found bool) {
	if len(words) > 0 && slices.Contains(spellings, words[0]) {
		return words[1:], true
	}
	return words, false
}
