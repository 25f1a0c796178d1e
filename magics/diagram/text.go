package diagram

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Tone is a colour with a meaning. Colour never carries a fact alone.
type Tone uint8

// The tones. The last three only tell the members of a series apart.
const (
	Plain Tone = iota
	Muted
	ClassTone
	MetaTone
	InstanceTone
	Win
	Bad
	Teal
	Pink
	Brown
	toneCount
)

// Series returns the i'th of a cycle of tones that mean nothing but "different".
func Series(i int) Tone {
	series := [...]Tone{MetaTone, Teal, Pink, Brown, InstanceTone}
	return series[i%len(series)]
}

// A Mark sets a span off from its neighbours.
type Mark uint8

// The marks.
const (
	Unmarked Mark = iota
	Chipped       // in a small box, which is dashed when the tone is Bad
	Padded        // spaced as a chip is, so that columns of both line up
	Struck
)

// A Span is a run of characters in one style. They are never markup.
type Span struct {
	Text       string
	Code, Bold bool
	Tone       Tone
	Mark       Mark
}

func (s Span) boxed() bool { return s.Mark == Chipped || s.Mark == Padded }

// Text is a sequence of spans. As a block it is a wrapped paragraph.
type Text []Span

// Say builds text from a trusted format, in which `backquotes` set code and
// each {} stands for an argument. A Text argument keeps its own style; any
// other is printed as by fmt.Sprint, and is never read as a format.
func Say(format string, args ...any) Text {
	var t Text
	for i, part := range strings.Split(format, "`") {
		code := i%2 == 1
		for {
			before, after, found := strings.Cut(part, "{}")
			t = t.with(Span{Text: before, Code: code})
			if !found {
				break
			}
			if inner, ok := args[0].(Text); ok {
				for _, s := range inner {
					s.Code = s.Code || code
					t = t.with(s)
				}
			} else {
				t = t.with(Span{Text: printable(fmt.Sprint(args[0])), Code: code})
			}
			part, args = after, args[1:]
		}
	}
	return t
}

// Words returns s as ordinary text.
func Words(s string) Text { return Text{}.with(Span{Text: printable(s)}) }

// Code returns s in a fixed-width font.
func Code(s string) Text { return Text{}.with(Span{Text: printable(s), Code: true}) }

// Chip returns s as code in a small box.
func Chip(s string, tone Tone) Text {
	return Text{{Text: printable(s), Code: true, Tone: tone, Mark: Chipped}}
}

// Join puts separator between the parts that are not empty.
func Join(separator string, parts ...Text) Text {
	var t Text
	for _, part := range parts {
		if len(t) > 0 && len(part) > 0 {
			t = t.with(Span{Text: separator})
		}
		for _, s := range part {
			t = t.with(s)
		}
	}
	return t
}

// In returns t with its plain spans in tone.
func (t Text) In(tone Tone) Text {
	return t.restyled(func(s *Span) {
		if s.Tone == Plain {
			s.Tone = tone
		}
	})
}

// Strong returns t in bold.
func (t Text) Strong() Text { return t.restyled(func(s *Span) { s.Bold = true }) }

// Marked returns t with mark on each span.
func (t Text) Marked(mark Mark) Text { return t.restyled(func(s *Span) { s.Mark = mark }) }

func (t Text) restyled(change func(*Span)) Text {
	changed := append(Text(nil), t...)
	for i := range changed {
		change(&changed[i])
	}
	return changed
}

// with appends s, merging it into a last span of the same style.
func (t Text) with(s Span) Text {
	if s.Text == "" {
		return t
	}
	if n := len(t) - 1; n >= 0 && !s.boxed() {
		last := t[n]
		last.Text = s.Text
		if last == s {
			t[n].Text += s.Text
			return t
		}
	}
	return append(t, s)
}

// String returns the characters of t, without marks.
func (t Text) String() string {
	var b strings.Builder
	for _, s := range t {
		b.WriteString(s.Text)
	}
	return b.String()
}

// printable spells out what has no glyph, would reorder its neighbours or is
// not allowed in XML.
func printable(s string) string {
	if !strings.ContainsFunc(s, invisible) {
		return s
	}
	var b strings.Builder
	for len(s) > 0 {
		r, size := utf8.DecodeRuneInString(s)
		switch {
		case size == 1 && s[0] == 0xED && len(s) >= 3: // a lone surrogate
			size = 3
			fmt.Fprintf(&b, `\ud%03x`, int(s[1]&0x3F)<<6|int(s[2]&0x3F))
		case r == utf8.RuneError || !invisible(r):
			b.WriteRune(r)
		default:
			b.WriteString(strings.Trim(fmt.Sprintf("%+q", r), "'"))
		}
		s = s[size:]
	}
	return b.String()
}

func invisible(r rune) bool {
	if r < utf8.RuneSelf {
		return r < ' ' || r == 0x7F
	}
	return r == utf8.RuneError || r == 0xFFFE || r == 0xFFFF ||
		unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control)
}

func (t Text) draw(width float64) *Picture { return bodyFont.draw(t, width) }

func (t Text) lines(columns int) []string {
	var lines []string
	for _, line := range wrap(t, float64(columns), spanColumns) {
		var b strings.Builder
		for _, s := range line {
			b.WriteString(s.typed())
		}
		lines = append(lines, b.String())
	}
	return lines
}

// Wrapped breaks t into lines of at most so many characters' width.
func (t Text) Wrapped(columns int) []Text { return wrap(t, float64(columns), spanColumns) }

// line returns t typed on one line.
func (t Text) line() string { return strings.Join(t.lines(1<<30), " ") }

// typed returns the span with its mark made of characters.
func (s Span) typed() string {
	switch {
	case s.Mark == Chipped && s.Tone == Bad:
		return "!" + s.Text + "!"
	case s.Mark == Chipped:
		return "[" + s.Text + "]"
	}
	return s.Text
}
