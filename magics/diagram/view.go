// Package diagram draws explanations. It knows no Python.
//
// A View is a model: a title, a sentence and a tree of blocks. Layout turns it
// into a Picture, which is plain geometry, and Picture.SVG paints that. Each
// block also draws itself as text, with the same facts. The same model always
// gives the same bytes.
package diagram

import (
	"encoding/base64"
	"fmt"
	"html"
	"math"
	"strings"
)

const (
	pageWidth     = 960 // what blocks aim to fit; a notebook scales down anything wider
	sentenceWidth = 720 // the least room that the sentence gets
	pageMargin    = 22
	textColumns   = 100
)

// A View is one answer: a title, a sentence that gives it, and a picture that shows it.
type View struct {
	Title    Text
	Sentence Text
	Body     Block // may be nil
}

// A Block is a part of a view.
type Block interface {
	// draw lays the block out at the origin, within width if it can.
	draw(width float64) *Picture
	// lines draws the block as text, within columns if it can.
	lines(columns int) []string
}

// Layout returns the view's geometry.
func (v *View) Layout() *Picture {
	body := &Picture{}
	if v.Body != nil {
		body = v.Body.draw(pageWidth)
	}
	width := max(body.W, sentenceWidth)
	page := &Picture{Title: v.Title.String(), Description: v.Sentence.String()}
	page.add(titleFont.draw(v.Title, width), pageMargin, pageMargin-6)
	page.add(sentenceFont.draw(v.Sentence, width), pageMargin, page.H)
	if body.H > 0 {
		page.add(body, pageMargin, page.H+16)
	}
	page.W, page.H = math.Ceil(page.W+pageMargin), math.Ceil(page.H+pageMargin-4)
	return page
}

// Text returns the view drawn in characters.
func (v *View) Text() string {
	lines := append(v.Title.lines(textColumns), v.Sentence.lines(textColumns)...)
	if v.Body != nil {
		if body := v.Body.lines(textColumns); len(body) > 0 {
			lines = append(append(lines, ""), body...)
		}
	}
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " ")
	}
	return strings.Join(lines, "\n")
}

// HTML returns the picture as an image element, the one form that JupyterLab
// shows in a notebook that someone else ran. svg is the result of p.SVG.
func (p *Picture) HTML(svg string) string {
	return fmt.Sprintf(`<img src="data:image/svg+xml;base64,%s" alt="%s" width="%.0f" style="max-width:100%%;height:auto;margin-top:6px">`,
		base64.StdEncoding.EncodeToString([]byte(svg)), html.EscapeString(p.Title+". "+p.Description), p.W)
}

// Hidden returns markup folded away behind a line to click on.
func Hidden(summary, markup string) string {
	return `<details><summary style="cursor:pointer;font-weight:bold;margin:8px 0">` +
		html.EscapeString(summary) + "</summary>" + markup + "</details>"
}
