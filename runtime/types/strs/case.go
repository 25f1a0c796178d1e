package strs

import (
	"encoding/binary"

	"obtype/runtime/object"
	"obtype/runtime/text"
	"obtype/runtime/text/ucd"
)

// recasing is what a method such as lower does.
type recasing uint8

const (
	toLower recasing = iota
	toUpper
	toFolded
	toCapitalized
	toTitle
	toSwapped
)

// mapping returns the case that a character gets, from its place and its classes.
func (to recasing) mapping(isFirst bool, previous, class ucd.Class) (_ ucd.Case, changes bool) {
	switch {
	case to == toFolded:
		return ucd.FoldedCase, true
	case to == toUpper, to == toSwapped && class&ucd.Lower != 0:
		return ucd.UpperCase, true
	case to == toCapitalized && isFirst, to == toTitle && previous&ucd.Cased == 0:
		return ucd.TitleCase, true
	}
	return ucd.LowerCase, to != toSwapped || class&ucd.Upper != 0
}

func (f Family) recaser(to recasing) object.Native {
	return func(t *thread, self value, _ arguments) (value, error) {
		s := f.content(self)
		if !f.isNarrow(self) {
			scratch := text.NewScratch(len(s))
			out := to.appendText(scratch.Bytes, s)
			defer scratch.Recycle(out)
			return t.CopyFreshStr(out), nil
		}
		return f.build(t, len(s), len(s), func(out []byte) { to.writeASCII(out, s) }), nil
	}
}

const (
	caseBit = 0x20
	// eachByte, times a byte, is a word with eight of it.
	eachByte = 0x0101010101010101
)

// flipRange copies s to out, changing the case of the letters from first on, eight at a time.
func flipRange(out []byte, s string, first byte) {
	const letters = 26
	in := text.ViewBytes(s)
	for ; len(in) >= 8; in, out = in[8:], out[8:] {
		word := binary.LittleEndian.Uint64(in)
		low := word & (0x7F * eachByte)
		inRange := (low + uint64(0x80-first)*eachByte) &^ (low + uint64(0x80-first-letters)*eachByte) &^ word & (0x80 * eachByte)
		binary.LittleEndian.PutUint64(out, word^inRange>>2)
	}
	for i, c := range in {
		if c-first < letters {
			c ^= caseBit
		}
		out[i] = c
	}
}

func (to recasing) writeASCII(out []byte, s string) {
	switch to {
	case toUpper:
		flipRange(out, s, 'a')
	case toLower, toFolded:
		flipRange(out, s, 'A')
	case toCapitalized:
		flipRange(out, s, 'A')
		flipRange(out, s[:min(len(s), 1)], 'a')
	default:
		inWord := false
		for i, c := range []byte(s) {
			isLetter := (c|caseBit)-'a' < 26
			switch {
			case !isLetter:
			case to == toSwapped:
				c ^= caseBit
			case inWord:
				c |= caseBit
			default:
				c &^= caseBit
			}
			out[i], inWord = c, isLetter
		}
	}
}

func (to recasing) appendText(out []byte, s string) []byte {
	var previous ucd.Class
	copied := 0
	for i := 0; i < len(s); {
		r, width := text.Decode(s[i:])
		class := ucd.ClassOf(r)
		if class&ucd.ChangesCase != 0 {
			mapping, changes := to.mapping(i == 0, previous, class)
			mapped := mapping.Map(r)
			if r == 'Σ' && mapping == ucd.LowerCase && endsWord(s[:i], s[i+width:]) {
				mapped = "ς"
			}
			if changes && mapped != "" {
				out, copied = append(append(out, s[copied:i]...), mapped...), i+width
			}
		}
		i, previous = i+width, class
	}
	return append(out, s[copied:]...)
}

// endsWord is Unicode's condition Final_Sigma.
func endsWord(before, after string) bool {
	before, after = before[:Text.skipBack(before, ucd.CaseIgnorable, true)], after[Text.skip(after, ucd.CaseIgnorable, true):]
	if before == "" {
		return false
	}
	if r, _ := text.DecodeLast(before); !ucd.Is(r, ucd.Cased) || after == "" {
		return ucd.Is(r, ucd.Cased)
	}
	r, _ := text.Decode(after)
	return !ucd.Is(r, ucd.Cased)
}

func (f Family) classTester(class ucd.Class, ifEmpty bool) object.Native {
	return func(_ *thread, self value, _ arguments) (value, error) {
		s := f.content(self)
		return object.Bool(f.skip(s, class, true) == len(s) && (s != "" || ifEmpty)), nil
	}
}

func (f Family) caseTester(wanted ucd.Class) object.Native {
	return func(_ *thread, self value, _ arguments) (value, error) {
		s := f.content(self)
		s = s[f.skip(s, ucd.Cased, false):]
		return object.Bool(s != "" && f.skip(s, ucd.Cased&^wanted, false) == len(s)), nil
	}
}

func (f Family) isTitle(_ *thread, self value, _ arguments) (value, error) {
	inWord, hasWords := false, false
	for s := f.content(self); s != ""; {
		class, width := f.classAt(s)
		isCased := class&ucd.Cased != 0
		if isCased && inWord != (class&ucd.Lower != 0) {
			return object.False, nil
		}
		s, inWord, hasWords = s[width:], isCased, hasWords || isCased
	}
	return object.Bool(hasWords), nil
}

func (f Family) isASCII(_ *thread, self value, _ arguments) (value, error) {
	if f == Text {
		return object.Bool(self.Str().IsASCII()), nil
	}
	return object.Bool(text.IsASCII(f.content(self))), nil
}
