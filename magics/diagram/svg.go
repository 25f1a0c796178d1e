package diagram

import (
	"fmt"
	"html"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A theme gives each tone a colour for text, for outlines and for fills.
type theme struct {
	page, panel, rule string
	tones             [toneCount]struct{ ink, line, fill string }
}

var light = theme{page: "#fff", panel: "#f8f9fb", rule: "#dde1e8", tones: [toneCount]struct{ ink, line, fill string }{
	Plain:        {"#1b2130", "#566072", "#eff1f5"},
	Muted:        {"#566072", "#8791a1", "#f1f3f6"},
	ClassTone:    {"#1a56b4", "#2f6fd0", "#e4eefd"},
	MetaTone:     {"#6b2fb8", "#8347cf", "#f1e9fd"},
	InstanceTone: {"#116b43", "#1f8f5c", "#e2f5ea"},
	Win:          {"#855700", "#c08400", "#ffefc2"},
	Bad:          {"#bd2418", "#d6382b", "#fde9e7"},
	Teal:         {"#09687a", "#0f8ea3", "#dcf4f8"},
	Pink:         {"#a82370", "#cf3f91", "#fce6f3"},
	Brown:        {"#8f4a14", "#b5651d", "#f9eadb"},
}}

var dark = theme{page: "#14171d", panel: "#1b1f27", rule: "#353c49", tones: [toneCount]struct{ ink, line, fill string }{
	Plain:        {"#e9ecf2", "#a6afbe", "#272c37"},
	Muted:        {"#a6afbe", "#7b8595", "#242933"},
	ClassTone:    {"#8fbcff", "#629cf2", "#182c4b"},
	MetaTone:     {"#cdaaff", "#b088f0", "#2f2149"},
	InstanceTone: {"#74dba7", "#45bd83", "#153527"},
	Win:          {"#f6cb63", "#e3ad2b", "#463610"},
	Bad:          {"#ff958a", "#f46f62", "#461f1d"},
	Teal:         {"#6fd8ea", "#3ab9cf", "#12353d"},
	Pink:         {"#fa9ed1", "#ea74b7", "#421d34"},
	Brown:        {"#efb27c", "#d98f4c", "#3e2916"},
}}

// The style sheet is scoped, in case a viewer puts the SVG straight into its page.
const baseStyle = `.obtype text{font-family:Helvetica,Arial,"Liberation Sans","PingFang SC","Microsoft YaHei","Noto Sans CJK SC",sans-serif;white-space:pre}` +
	`.obtype .c{font-family:Menlo,"DejaVu Sans Mono","Cascadia Mono",Consolas,"PingFang SC","Microsoft YaHei","Noto Sans CJK SC",monospace}` +
	`.obtype .b{font-weight:bold}`

func (t *theme) writeStyle(b *strings.Builder, used [toneCount]bool) {
	fmt.Fprintf(b, ".obtype .page{fill:%s}.obtype .panel{fill:%s}.obtype .rule{stroke:%s}", t.page, t.panel, t.rule)
	for i, c := range t.tones {
		if used[i] {
			fmt.Fprintf(b, ".obtype .i%d{fill:%s}.obtype .s%[1]d{stroke:%[3]s}.obtype .h%[1]d{fill:%[3]s}.obtype .f%[1]d{fill:%[4]s}",
				i, c.ink, c.line, c.fill)
		}
	}
}

// SVG paints the picture on a background of its own, light or dark as the viewer prefers.
func (p *Picture) SVG() string {
	var s painter
	// Lines go over backdrops and under everything else.
	for _, box := range p.Boxes {
		if box.Shape >= Tint {
			s.box(box)
		}
	}
	for _, strong := range []bool{false, true} {
		for _, path := range p.Paths {
			if path.Strong == strong {
				s.path(path)
			}
		}
	}
	for _, box := range p.Boxes {
		if box.Shape < Tint {
			s.box(box)
		}
	}
	for _, label := range p.Labels {
		s.label(label)
	}

	var b strings.Builder
	fmt.Fprintf(&b, `<svg xmlns="http://www.w3.org/2000/svg" class="obtype" width="%s" height="%s" viewBox="0 0 %[1]s %[2]s" role="img" xml:space="preserve" fill="none" stroke-width="1.3" stroke-linejoin="round">`,
		number(p.W), number(p.H))
	fmt.Fprintf(&b, "\n<title>%s</title>\n<desc>%s</desc>\n<style>%s", html.EscapeString(p.Title), html.EscapeString(p.Description), baseStyle)
	light.writeStyle(&b, s.used)
	b.WriteString("@media(prefers-color-scheme:dark){")
	dark.writeStyle(&b, s.used)
	fmt.Fprintf(&b, "}</style>\n<rect class=\"page\" width=\"%s\" height=\"%s\" rx=\"8\"/>\n%s</svg>\n", number(p.W), number(p.H), s.String())
	return b.String()
}

type painter struct {
	strings.Builder
	used [toneCount]bool
}

func number(x float64) string {
	tenths := int(math.Round(x * 10))
	if tenths < 0 {
		return "-" + number(-x)
	}
	if tenths%10 == 0 {
		return strconv.Itoa(tenths / 10)
	}
	return strconv.Itoa(tenths/10) + "." + strconv.Itoa(tenths%10)
}

func (p Point) String() string { return number(p.X) + " " + number(p.Y) }

// class names one colour of a tone: 'i' ink, 's' stroke, 'h' the stroke's colour as a fill, 'f' fill.
func (s *painter) class(use byte, tone Tone) string {
	s.used[tone] = true
	return string(use) + strconv.Itoa(int(tone))
}

func (s *painter) rect(r Rect, radius float64, class, more string) {
	s.WriteString(`<rect class="` + class + `" x="` + number(r.X) + `" y="` + number(r.Y) + `" width="` + number(r.W) +
		`" height="` + number(r.H) + `" rx="` + number(radius) + `"` + more + "/>\n")
}

func (s *painter) box(b Box) {
	fill, stroke := s.class('f', b.Tone), s.class('s', b.Tone)
	radius := min(8, b.H/4)
	switch b.Shape {
	case Panel:
		s.rect(b.Rect, 8, "panel rule", "")
		return
	case Tint:
		s.rect(b.Rect, 5, fill, "")
		return
	case Bar:
		s.rect(b.Rect, 4, fill, "")
		s.rect(Rect{b.X, b.Y, 4, b.H}, 1, s.class('h', b.Tone), "")
		return
	case Badge:
		s.rect(b.Rect, b.H/2, s.class('i', b.Tone), "")
		return
	case Square:
		radius = 0
	case Pill:
		if radius = b.H / 2; b.H > 40 {
			radius = 14
		}
	}
	var more string
	if b.Strong {
		more = ` stroke-width="2.6"`
	}
	if b.Dashed {
		more += ` stroke-dasharray="5 3"`
	}
	s.rect(b.Rect, radius, fill+" "+stroke, more)
	if b.Double {
		s.rect(Rect{b.X + 3.5, b.Y + 3.5, b.W - 7, b.H - 7}, max(radius-3, 0), stroke, ` stroke-width="1"`)
	}
}

func (s *painter) label(l Label) {
	class := s.class('i', l.Tone)
	if l.Inverse {
		class = "page"
	}
	if l.Code {
		class += " c"
	}
	if l.Bold {
		class += " b"
	}
	s.WriteString(`<text class="` + class + `" x="` + number(l.X) + `" y="` + number(l.Y+0.79*l.H) + `" font-size="` + number(l.Size) +
		`" textLength="` + number(l.W) + `" lengthAdjust="spacingAndGlyphs">` + html.EscapeString(l.Text) + "</text>\n")
	if l.Struck {
		fmt.Fprintf(&s.Builder, `<path class="%s" d="M%vh%s" stroke-width="1"/>`+"\n", s.class('s', l.Tone), Point{l.X, l.Y + 0.55*l.H}, number(l.W))
	}
}

const (
	hollowHead   = 12
	filledHead   = 9
	cornerRadius = 7
)

func (s *painter) path(p Path) {
	if p.Link == Rule {
		fmt.Fprintf(&s.Builder, `<path class="rule" d="M%vL%v" stroke-width="1"/>`+"\n", p.Points[0], p.Points[1])
		return
	}
	// The line is drawn from its head, so that the dashes of lines that share
	// their last stretch fall on one another.
	p.Points = slices.Clone(p.Points)
	slices.Reverse(p.Points)
	stroke := s.class('s', p.Tone)
	head, length, halfWidth := s.class('h', p.Tone), float64(filledHead), 4.2
	if p.Link == SubclassOf || p.Link == VirtualOf {
		head, length, halfWidth = "page", hollowHead, 5.5
	}
	tip := toward(p.Points[0], p.Points[1], 1)
	neck := toward(p.Points[0], p.Points[1], 1+length)
	across := Point{(tip.Y - neck.Y) / length * halfWidth, (neck.X - tip.X) / length * halfWidth}

	var width, dashes string
	if p.Strong {
		width = ` stroke-width="2.2"`
	}
	switch p.Link {
	case InstanceOf:
		dashes = ` stroke-dasharray="6 4"`
	case VirtualOf, WeaklyAt:
		dashes = ` stroke-dasharray="2.5 3.5"`
	}
	fmt.Fprintf(&s.Builder, `<path class="%s" d="M%v%s"%s%s/>`, stroke, neck, p.outline(), width, dashes)
	fmt.Fprintf(&s.Builder, `<path class="%s %s" d="M%vL%vL%vz"%s/>`+"\n", stroke, head,
		tip, Point{neck.X + across.X, neck.Y + across.Y}, Point{neck.X - across.X, neck.Y - across.Y}, width)
}

// outline returns the SVG path commands that follow the first point.
func (p *Path) outline() string {
	var b strings.Builder
	for i := 1; i < len(p.Points); i++ {
		before, at := p.Points[i-1], p.Points[i]
		switch {
		case p.Smooth && math.Abs(before.X-at.X) > 0.05:
			first, second := p.controls(i)
			b.WriteString("C" + first.String() + " " + second.String() + " " + at.String())
		case p.Smooth || i == len(p.Points)-1:
			b.WriteString("L" + at.String())
		default:
			after := p.Points[i+1]
			radius := min(cornerRadius, distance(before, at)/2, distance(at, after)/2)
			b.WriteString("L" + toward(at, before, radius).String() + "Q" + at.String() + " " + toward(at, after, radius).String())
		}
	}
	return b.String()
}
