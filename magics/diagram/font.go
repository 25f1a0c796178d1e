package diagram

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"
)

// A font is the setting in which spans are drawn.
//
// An SVG image cannot measure text, and the reader's fonts are unknown. Widths
// are therefore those of Helvetica and of a 0.6 em fixed-width face, which
// nearly every system matches, and the SVG holds each label to its width.
type font struct {
	size float64
	bold bool
	tone Tone
}

var (
	titleFont    = font{size: 20, bold: true}
	sentenceFont = font{size: 16}
	bodyFont     = font{size: 15}
	nameFont     = font{size: 16}
	headFont     = font{size: 13.5, bold: true, tone: Muted}
	noteFont     = font{size: 13, tone: Muted}
)

const (
	codeScale   = 0.94 // fixed-width faces look larger than their size
	chipPadding = 5
)

// Advance widths of the printable ASCII characters, in thousandths of an em.
var (
	regularAdvances = [95]uint16{
		278, 278, 355, 556, 556, 889, 667, 191, 333, 333, 389, 584, 278, 333, 278, 278,
		556, 556, 556, 556, 556, 556, 556, 556, 556, 556, 278, 278, 584, 584, 584, 556,
		1015, 667, 667, 722, 722, 667, 611, 778, 722, 278, 500, 667, 556, 833, 722, 778,
		667, 778, 722, 667, 611, 722, 667, 944, 667, 667, 611, 278, 278, 278, 469, 556,
		333, 556, 556, 500, 556, 556, 278, 556, 556, 222, 222, 500, 222, 833, 556, 556,
		556, 556, 333, 500, 278, 556, 500, 722, 500, 500, 500, 334, 260, 334, 584,
	}
	boldAdvances = [95]uint16{
		278, 333, 474, 556, 556, 889, 722, 238, 333, 333, 389, 584, 278, 333, 278, 278,
		556, 556, 556, 556, 556, 556, 556, 556, 556, 556, 333, 333, 584, 584, 584, 611,
		975, 722, 722, 722, 722, 667, 611, 778, 722, 278, 556, 722, 611, 833, 722, 778,
		667, 778, 722, 667, 611, 722, 667, 944, 667, 667, 611, 333, 278, 333, 584, 556,
		333, 556, 611, 556, 611, 556, 333, 611, 611, 278, 278, 556, 278, 889, 611, 611,
		611, 611, 389, 556, 333, 611, 556, 778, 556, 556, 500, 389, 280, 389, 584,
	}
)

// runeColumns returns how many cells of a terminal r takes.
func runeColumns(r rune) int {
	if r < 0x300 {
		return 1
	}
	if unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf) {
		return 0
	}
	if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		return 2
	}
	return 1
}

func stringColumns(s string) int {
	n := 0
	for _, r := range s {
		n += runeColumns(r)
	}
	return n
}

func spanColumns(s Span) float64 { return float64(stringColumns(s.typed())) }

// advance returns the width of r in ems.
func advance(r rune, code, bold bool) float64 {
	switch columns := runeColumns(r); {
	case columns == 0:
		return 0
	case columns == 2 && unicode.Is(unicode.So, r): // emoji
		return 1.25
	case columns == 2:
		return 1
	case code:
		return 0.6
	case r >= ' ' && r <= '~' && bold:
		return float64(boldAdvances[r-' ']) / 1000
	case r >= ' ' && r <= '~':
		return float64(regularAdvances[r-' ']) / 1000
	case strings.ContainsRune("→←…—", r):
		return 1
	case r == '·':
		return 0.333
	case unicode.IsSymbol(r):
		return 0.8
	case unicode.IsUpper(r):
		return 0.72
	}
	return 0.58
}

func (f font) sizeOf(s Span) float64 {
	if s.Code {
		return f.size * codeScale
	}
	return f.size
}

func (f font) lineHeight() float64 { return f.size*1.4 + 3 }

// measure returns the room that s takes on a line.
func (f font) measure(s Span) float64 {
	ems := 0.0
	for _, r := range s.Text {
		ems += advance(r, s.Code, s.Bold || f.bold)
	}
	if s.boxed() {
		return ems*f.sizeOf(s) + 2*chipPadding
	}
	return ems * f.sizeOf(s)
}

// draw sets t in lines of at most width.
func (f font) draw(t Text, width float64) *Picture { return f.drawAligned(t, width, 0) }

// drawAligned is draw with lines flush left (0), centred (0.5) or flush right (1).
func (f font) drawAligned(t Text, width, align float64) *Picture {
	p := &Picture{}
	lines := wrap(t, width, f.measure)
	for _, line := range lines {
		p.W = max(p.W, extent(line, f.measure))
	}
	for _, line := range lines {
		x := align * (p.W - extent(line, f.measure))
		for _, s := range line {
			f.drawSpan(p, s, x, p.H)
			x += f.measure(s)
		}
		p.H += f.lineHeight()
	}
	return p
}

func (f font) drawSpan(p *Picture, s Span, x, y float64) {
	label := Label{Code: s.Code, Bold: s.Bold || f.bold, Struck: s.Mark == Struck, Size: f.sizeOf(s), Tone: s.Tone}
	if s.Mark == Chipped {
		p.Boxes = append(p.Boxes, Box{
			Rect: Rect{x, y + 2, f.measure(s), f.lineHeight() - 2.5}, Shape: Rounded, Tone: s.Tone, Dashed: s.Tone == Bad,
		})
		label.Tone, y = Plain, y-0.5 // so that underscores clear the outline
	} else if s.Tone == Plain {
		label.Tone = f.tone
	}
	if s.boxed() {
		x, s.Mark = x+chipPadding, Unmarked
	}
	label.Text = strings.Trim(s.Text, " ")
	if label.Text == "" {
		return
	}
	indent := s
	indent.Text, s.Text = s.Text[:strings.Index(s.Text, label.Text)], label.Text
	label.Rect = Rect{x + f.measure(indent), y + (f.lineHeight()-1.2*f.size)/2, f.measure(s), 1.2 * f.size}
	p.Labels = append(p.Labels, label)
}

func extent(t Text, measure func(Span) float64) float64 {
	total := 0.0
	for _, s := range t {
		total += measure(s)
	}
	return total
}

// wrap breaks t into lines of at most width, and at each newline. It breaks
// inside a word only when the word is longer than a line.
func wrap(t Text, width float64, measure func(Span) float64) []Text {
	if len(t) == 0 {
		return nil
	}
	width += 0.01 // text must fit the width that was measured from it
	if extent(t, measure) <= width && !strings.Contains(t.String(), "\n") {
		return []Text{t}
	}
	var (
		lines []Text
		line  Text
		used  float64
	)
	endLine := func() { lines, line, used = append(lines, trimmed(line)), nil, 0 }
	for _, word := range words(t) {
		needed := extent(trimmed(word), measure)
		if used > 0 && used+needed > width && needed > 0 {
			endLine()
		}
		for _, s := range word {
			for needed > width && used+measure(s) > width && s.Text != "" {
				head := s
				head.Text = fitting(s, width-used, used == 0, measure)
				line, s.Text = line.with(head), s.Text[len(head.Text):]
				endLine()
				s.Text = strings.TrimLeft(s.Text, " ")
			}
			if s.Text == "\n" {
				endLine()
			} else if s.Text != "" {
				line, used = line.with(s), used+measure(s)
			}
		}
	}
	if len(line) > 0 {
		endLine()
	}
	return lines
}

// fitting returns a prefix of s within room: one character at least, if forced.
// It ends at a joint of the name if there is one in the last two thirds.
func fitting(s Span, room float64, forced bool, measure func(Span) float64) string {
	whole, end, joint := s.Text, 0, 0
	for end < len(whole) {
		_, size := utf8.DecodeRuneInString(whole[end:])
		if isJoint(whole[:end], whole[end:]) {
			joint = end
		}
		if s.Text = whole[:end+size]; measure(s) > room && (end > 0 || !forced) {
			break
		}
		end += size
	}
	if end < len(whole) && 3*joint > end {
		end = joint
	}
	return whole[:end]
}

// isJoint reports whether two parts of a name meet between head and tail, as in Base|View, get_|name or Base.|get(|x).
func isJoint(head, tail string) bool {
	last, size := utf8.DecodeLastRuneInString(head)
	next, _ := utf8.DecodeRuneInString(tail)
	if last == '_' {
		before, _ := utf8.DecodeLastRuneInString(head[:len(head)-size])
		return unicode.IsLetter(before) && unicode.IsLetter(next)
	}
	return unicode.IsLower(last) && unicode.IsUpper(next) || strings.ContainsRune(".([", last) && !unicode.IsDigit(next) && !strings.ContainsRune(".)]", next)
}

// words splits t where a line may end: after a space, around a newline and
// between ideographs that are not part of a name.
func words(t Text) []Text {
	var (
		all      []Text
		word     Text
		previous rune
	)
	for _, s := range t {
		whole, start := s.Text, 0
		for i, r := range whole {
			if (i == 0 || !s.boxed()) && breaksBetween(previous, r, s.Code) {
				s.Text, start = whole[start:i], i
				all, word = append(all, word.with(s)), nil
			}
			previous = r
		}
		s.Text = whole[start:]
		word = word.with(s)
	}
	return append(all, word)
}

func breaksBetween(a, b rune, code bool) bool {
	if a == '\n' || b == '\n' {
		return true
	}
	return b != ' ' && (a == ' ' || !code && runeColumns(a) == 2 && runeColumns(b) == 2 && !unicode.IsPunct(b))
}

// trimmed returns t without the spaces at its end.
func trimmed(t Text) Text {
	for n := len(t) - 1; n >= 0; n-- {
		last := t[n]
		if last.Text = strings.TrimRight(last.Text, " \n"); last.Text != "" {
			return append(t[:n:n], last)
		}
	}
	return nil
}
