// Package diagramtest checks that a picture can be read.
package diagramtest

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"

	"obtype/magics/diagram"
)

const slack = 0.05 // for rounding

// Check returns an error if boxes or labels overlap, a line crosses either,
// anything leaves its box or the page, or the SVG does not hold the labels as text.
func Check(p *diagram.Picture) error {
	page := diagram.Rect{W: p.W, H: p.H}
	for i, a := range p.Boxes {
		if !inside(a.Rect, page) {
			return fmt.Errorf("box %v leaves the page %v", a, page)
		}
		for _, b := range p.Boxes[i+1:] {
			if overlap(a.Rect, b.Rect) && !inside(b.Rect, a.Rect) {
				return fmt.Errorf("boxes %v and %v overlap", a, b)
			}
		}
	}
	for i, l := range p.Labels {
		if !inside(l.Rect, page) {
			return fmt.Errorf("label %v leaves the page %v", l, page)
		}
		for _, b := range p.Boxes {
			if overlap(l.Rect, b.Rect) && !inside(l.Rect, b.Rect) {
				return fmt.Errorf("label %v is cut by box %v", l, b)
			}
		}
		for _, other := range p.Labels[i+1:] {
			if overlap(l.Rect, other.Rect) {
				return fmt.Errorf("labels %v and %v overlap", l, other)
			}
		}
	}
	for _, path := range p.Paths {
		if err := checkPath(p, path); err != nil {
			return err
		}
	}
	return checkSVG(p)
}

func checkPath(p *diagram.Picture, path diagram.Path) error {
	for _, piece := range pieces(path) {
		if !inside(piece, diagram.Rect{W: p.W, H: p.H}) {
			return fmt.Errorf("line %v leaves the page", path)
		}
		for _, b := range p.Boxes {
			if b.Shape < diagram.Tint && overlap(piece, b.Rect) {
				return fmt.Errorf("line %v crosses box %v", path, b)
			}
		}
		for _, l := range p.Labels {
			if overlap(piece, l.Rect) {
				return fmt.Errorf("line %v crosses label %v", path, l)
			}
		}
	}
	return nil
}

// pieces covers a path with rectangles. A curve stays between its two ends.
func pieces(path diagram.Path) []diagram.Rect {
	var rects []diagram.Rect
	for i, b := range path.Points[1:] {
		a := path.Points[i]
		rects = append(rects, diagram.Rect{X: min(a.X, b.X), Y: min(a.Y, b.Y), W: math.Abs(a.X - b.X), H: math.Abs(a.Y - b.Y)})
	}
	return rects
}

func checkSVG(p *diagram.Picture) error {
	decoder := xml.NewDecoder(strings.NewReader(p.SVG()))
	for labels := p.Labels; ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) && len(labels) == 0 {
			return nil
		} else if err != nil {
			return fmt.Errorf("reading the SVG: %w", err)
		}
		start, ok := token.(xml.StartElement)
		if !ok {
			continue
		}
		switch start.Name.Local {
		case "svg", "title", "desc", "style", "rect", "path":
			if strings.Contains(fmt.Sprint(start.Attr), "NaN") || strings.Contains(fmt.Sprint(start.Attr), "92233720") {
				return fmt.Errorf("the SVG has an undefined number in %v", start)
			}
		case "text":
			var text string
			if err := decoder.DecodeElement(&text, &start); err != nil {
				return fmt.Errorf("reading the SVG: %w", err)
			}
			if len(labels) == 0 || text != labels[0].Text {
				return fmt.Errorf("the SVG has the text %q, which is not the next label", text)
			}
			labels = labels[1:]
		default:
			return fmt.Errorf("the SVG has a %s element", start.Name.Local)
		}
	}
}

func overlap(a, b diagram.Rect) bool {
	return a.X+slack < b.X+b.W && b.X+slack < a.X+a.W && a.Y+slack < b.Y+b.H && b.Y+slack < a.Y+a.H
}

func inside(a, b diagram.Rect) bool {
	return a.X+slack >= b.X && a.Y+slack >= b.Y && a.X+a.W <= b.X+b.W+slack && a.Y+a.H <= b.Y+b.H+slack
}
