package traceback

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"obtype/runtime/object"
)

// A Role is the job of a piece of a report, which may decide its colour.
type Role uint8

// The roles.
const (
	RoleHeading Role = iota // "Traceback ...", and the sentences between chained exceptions
	RoleFile
	RoleLine
	RoleFunction
	RoleSource
	RoleCarets
	RoleName
	RoleMessage
)

// A Painter decorates a piece of a report.
type Painter func(role Role, text string) string

// Text returns the report as CPython prints it.
func (r *Report) Text() string { return r.Render(unpainted) }

func unpainted(_ Role, text string) string { return text }

// Render is Text with each piece passed through paint.
func (r *Report) Render(paint Painter) string {
	p := &printer{paint: paint}
	p.chain(r)
	return p.String()
}

type printer struct {
	strings.Builder
	paint Painter
	depth int // of exception groups
	// boxOpen says that the last member of a group still needs the line under it.
	boxOpen bool
}

func (p *printer) indent() string { return strings.Repeat("  ", p.depth) }

// line writes one line, after the margin of the enclosing groups.
func (p *printer) line(text string) {
	if p.depth > 0 {
		p.WriteString(p.indent() + "| ")
	}
	p.WriteString(text + "\n")
}

func (p *printer) chain(last *Report) {
	var reports []*Report
	for r := last; r != nil; r = r.Earlier {
		reports = append(reports, r)
	}
	boxOpen := p.boxOpen
	for _, r := range slices.Backward(reports) {
		if r.Earlier != nil {
			link := "During handling of the above exception, another exception occurred:"
			if r.Caused {
				link = "The above exception was the direct cause of the following exception:"
			}
			p.line("")
			p.line(p.paint(RoleHeading, link))
			p.line("")
		}
		switch p.boxOpen = boxOpen; {
		case r.TooDeep:
			p.line(fmt.Sprintf("... (max_group_depth is %d)", maxGroupDepth))
		case r.IsGroup:
			p.group(r)
		default:
			p.stack(r.Frames)
			p.exception(r)
		}
	}
}

func (p *printer) stack(frames []Frame) {
	if len(frames) > 0 {
		p.line(p.paint(RoleHeading, "Traceback (most recent call last):"))
		p.frames(frames)
	}
}

func (p *printer) frames(frames []Frame) {
	for _, f := range frames {
		p.line(p.place(f) + ", in " + p.paint(RoleFunction, f.Function))
		if f.Source != "" {
			p.line("    " + p.paint(RoleSource, f.Source))
		}
		if f.Carets != "" {
			p.line("    " + p.paint(RoleCarets, f.Carets))
		}
		if f.Repeats > 0 {
			p.line("  [Previous line repeated " + object.Count(f.Repeats, "more time") + "]")
		}
	}
}

func (p *printer) place(f Frame) string {
	return "  File " + p.paint(RoleFile, `"`+f.File+`"`) + ", line " + p.paint(RoleLine, strconv.Itoa(f.Line))
}

func (p *printer) exception(r *Report) {
	if f := r.Fault; f != nil {
		p.line(p.place(*f))
		if f.Source != "" || f.Carets != "" {
			p.WriteString("    " + p.paint(RoleSource, f.Source) + "\n")
		}
		if f.Carets != "" {
			p.WriteString("    " + p.paint(RoleCarets, f.Carets) + "\n")
		}
	}
	summary := p.paint(RoleName, r.Name)
	if r.Message != "" {
		summary += ": " + p.paint(RoleMessage, r.Message)
	}
	p.line(summary + r.Hint)
	for _, note := range r.Notes {
		for line := range strings.SplitSeq(note, "\n") {
			p.line(line)
		}
	}
}

func (p *printer) group(r *Report) {
	const heading = "Exception Group Traceback (most recent call last):"
	outermost := p.depth == 0
	if outermost {
		p.depth++
		defer func() { p.depth-- }()
	}
	if len(r.Frames) > 0 && outermost {
		p.WriteString("  + " + p.paint(RoleHeading, heading) + "\n")
	} else if len(r.Frames) > 0 {
		p.line(p.paint(RoleHeading, heading))
	}
	p.frames(r.Frames)
	p.exception(r)
	boxes := len(r.Members) + min(r.Omitted, 1)
	for i := range boxes {
		corner, title := "  ", "..."
		if i == 0 {
			corner = "+-"
		}
		if i < len(r.Members) {
			title = strconv.Itoa(i + 1)
		}
		p.WriteString(p.indent() + corner + "+---------------- " + title + " ----------------\n")
		p.depth++
		last := i == boxes-1
		p.boxOpen = last
		if i < len(r.Members) {
			p.chain(r.Members[i])
		} else {
			p.line("and " + object.Count(r.Omitted, "more exception"))
		}
		if last && p.boxOpen {
			p.WriteString(p.indent() + "+------------------------------------\n")
			p.boxOpen = false
		}
		p.depth--
	}
}
