package traceback

import (
	"slices"
	"strings"

	"golang.org/x/text/width"

	"obtype/runtime/bytecode"
	"obtype/runtime/syntax"
	"obtype/runtime/text"
)

const blanks = " \t\f"

// excerpt returns a line without its indentation, and the marks under the part of it that failed.
func excerpt(line string, at bytecode.Position) (source, carets string) {
	source = strings.TrimLeft(line, blanks)
	if source == "" || at.Line < 0 || at.Col < 0 || at.EndCol < 0 {
		return source, ""
	}
	indent := len(line) - len(source)
	start, end := min(max(at.Col, indent), len(line)), min(at.EndCol, len(line))
	if at.EndLine != at.Line {
		end = len(strings.TrimRight(line, blanks))
	}
	end = max(start, end)
	from, to, found := 0, end-start, false
	if at.EndLine == at.Line {
		from, to, found = operatorIn(line[start:end])
	}
	if !found && end-start == len(source) {
		return source, ""
	}
	under := func(mark, part string) string { return strings.Repeat(mark, displayWidth(part)) }
	return source, under(" ", line[indent:start]) +
		under("~", line[start:start+from]) + under("^", line[start+from:start+to]) + under("~", line[start+to:end])
}

// operatorIn finds the operator of a binary operation, or the brackets of a subscript.
func operatorIn(segment string) (from, to int, found bool) {
	tree, err := syntax.Parse(segment, "", syntax.Exec, syntax.Options{})
	if err != nil || len(tree.(*syntax.Module).Body) != 1 {
		return 0, len(segment), false
	}
	statement, ok := tree.(*syntax.Module).Body[0].(*syntax.ExprStmt)
	if !ok {
		return 0, len(segment), false
	}
	switch e := statement.Value.(type) {
	case *syntax.BinOp:
		right := int(e.Right.Pos().Col)
		from = len(segment) - len(strings.TrimLeft(segment[e.Left.Pos().EndCol:], blanks+")"))
		to = from + 1
		if to < right && !strings.Contains(blanks, segment[to:to+1]) {
			to++
		}
		return from, to, true
	case *syntax.Subscript:
		from = int(e.Value.Pos().EndCol)
		return from + strings.IndexByte(segment[from:], '['), int(e.EndCol), true
	}
	return 0, len(segment), false
}

// displayWidth counts the columns of a terminal that s takes.
func displayWidth(s string) (columns int) {
	for _, r := range s {
		columns++
		if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
			columns++
		}
	}
	return columns
}

// faultExcerpt is excerpt for the text and the offsets, from 1, of a SyntaxError.
func faultExcerpt(source string, offset, endOffset int) (shown, carets string) {
	count := max(endOffset-offset, 1)
	shown = strings.TrimLeft(source, blanks)
	column := offset - 1 - (len(source) - len(shown))
	runes := text.Runes(strings.TrimSuffix(shown, "\n"))
	column = min(column, len(runes))
	for {
		newline := slices.Index(runes, '\n')
		if newline < 0 || newline >= column {
			break
		}
		runes, column = runes[newline+1:], column-newline-1
	}
	if shown = text.FromRunes(runes); column < 0 {
		return shown, ""
	}
	return shown, strings.Repeat(" ", column) + strings.Repeat("^", count)
}
