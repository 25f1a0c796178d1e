// Package tokenize is _tokenize, the scanner beneath the tokenize module.
package tokenize

import (
	"strings"

	"obtype/runtime/codec"
	"obtype/runtime/object"
	"obtype/runtime/syntax"
	"obtype/runtime/syntax/token"
	"obtype/runtime/text"
)

type (
	thread = object.Thread
	value  = object.Value
)

const filename = "<string>"

// keywords are the only two that have token types of their own.
var keywords = token.Keywords{'a': {{Text: "async", Kind: token.Async}, {Text: "await", Kind: token.Await}}}

type tokenizer struct {
	object.Header
	readline value
	encoding string // of the lines, or "" if they are str

	scanner      *token.Scanner `ref:"-"`
	caller       *thread        `ref:"-"` // while a token is being scanned
	err          error          // from readline
	addedNewline bool           // the current line had none
	exhausted    bool           // readline has no more
	done         bool

	// Tokens of one line share its str, and count their columns on from each other.
	line         value
	lineStart    int
	offset, char int
}

var tokenizerType = object.Declare[tokenizer]("_tokenize.TokenizerIter", nil)

func init() {
	tokenizerType.Define(func(b *object.Builder) {
		b.Constructor("tokenizeriter(readline, /, *, extra_tokens, encoding='utf-8')", newTokenizer)
		b.Slots.Iter, b.Slots.Next = object.SelfIter, next
	})
	object.DeclareModule("_tokenize", func(m *object.ModuleBuilder) error {
		m.Type(tokenizerType)
		return nil
	})
}

func newTokenizer(t *thread, class value, args object.Args) (value, error) {
	extra, err := t.Truth(args[1])
	if err != nil {
		return object.Nil, err
	}
	z := object.New[tokenizer](t, class.AsType())
	if encoding := args.Opt(2); !encoding.IsNil() {
		if encoding.Kind() != object.KindStr {
			return object.Nil, t.ArgumentError("tokenizeriter", "argument 'encoding'", "str", encoding)
		}
		z.encoding = encoding.Str().S
	}
	z.readline = args[0]
	config := token.Config{Lenient: extra, ReadLine: z.readLine}
	if !extra {
		config.Keywords = &keywords
	}
	z.scanner = token.NewScanner("", config)
	return z.Value(), nil
}

func (z *tokenizer) readLine() string {
	var line string
	if line, z.err = z.fetch(z.caller); line == "" {
		z.exhausted = true
		return ""
	}
	if z.addedNewline = !strings.HasSuffix(line, "\n"); z.addedNewline {
		line += "\n"
	}
	return line
}

func (z *tokenizer) fetch(t *thread) (string, error) {
	line, err := t.Call(z.readline)
	switch {
	case t.Matches(err, object.StopIteration):
		return "", nil
	case err != nil:
		return "", err
	case z.encoding == "" && line.Kind() != object.KindStr:
		return "", t.Errorf(object.TypeError, "readline() returned a non-string object")
	case z.encoding == "":
		return line.Str().S, nil
	case line.Kind() != object.KindBytes:
		return "", t.Errorf(object.TypeError, "readline() returned a non-bytes object")
	}
	decoded, err := codec.Decode(t, line.Bytes().S, z.encoding, "replace")
	if err != nil {
		return "", err
	}
	return decoded.Str().S, nil
}

func next(t *thread, self value) (value, error) {
	z := object.As[tokenizer](self)
	if z.caller != nil {
		return object.Nil, t.Errorf(object.RuntimeError, "the tokenizer is already running")
	}
	if z.done {
		return object.Nil, nil
	}
	var tok token.Token
	z.caller = t
	z.scanner.Next(&tok)
	z.caller = nil
	z.done = z.err != nil || tok.Kind == token.Illegal || tok.Kind == token.EndMarker
	source := z.scanner.Source()
	switch {
	case z.err != nil:
		return object.Nil, z.err
	case strings.Contains(source[tok.Start:tok.End], "\x00"):
		line := lineAt(source, int(tok.Start-tok.Col))
		return object.Nil, raise(t, object.SyntaxError, "source code cannot contain null bytes", int(tok.EndLine), 0, t.Str(line))
	case tok.Kind == token.Illegal:
		return object.Nil, z.complain(t)
	}
	return z.describe(t, tok, source), nil
}

// describe makes the five-part tuple of a token.
func (z *tokenizer) describe(t *thread, tok token.Token, source string) value {
	extra := z.scanner.Lenient
	lineStart := int(tok.Start - tok.Col)
	position := func(line int32, col int) value { return t.Tuple(t.Int(int(line)), t.Int(col)) }
	empty := tok.Kind == token.Indent || tok.Kind == token.Dedent || tok.Kind == token.EndMarker
	switch {
	case empty && extra && z.exhausted:
		end := position(tok.Line+1, 0)
		return t.Tuple(t.Int(int(tok.Kind)), t.Str(""), end, end, t.Str(""))
	case empty && !extra:
		nowhere := position(tok.Line, -1)
		return t.Tuple(t.Int(int(tok.Kind)), t.Str(""), nowhere, nowhere, z.lines(t, source, lineStart))
	case tok.Kind == token.Indent:
		tok.Start = int32(lineStart)
	case tok.Kind == token.Newline && !extra:
		tok.End--
	}
	spelling := source[tok.Start:tok.End]
	col := z.column(source, lineStart, int(tok.Start))
	endCol := col + text.Len(spelling)
	if tok.EndLine != tok.Line {
		endCol = text.Len(source[z.scanner.LineStart():tok.End])
	}
	switch {
	case extra && tok.Kind > token.Dedent && tok.Kind < token.Op:
		tok.Kind = token.Op
	case extra && (tok.Kind == token.Newline || tok.Kind == token.NL) && z.addedNewline:
		spelling = ""
	}
	return t.Tuple(t.Int(int(tok.Kind)), t.Str(spelling), position(tok.Line, col), position(tok.EndLine, endCol), z.lines(t, source, lineStart))
}

// column counts the characters from lineStart to offset.
func (z *tokenizer) column(source string, lineStart, offset int) int {
	if z.offset <= lineStart || z.offset > offset {
		z.offset, z.char = lineStart, 0
	}
	z.char += text.Len(source[z.offset:offset])
	z.offset = offset
	return z.char
}

// lines returns the source from start to the end of the current line.
func (z *tokenizer) lines(t *thread, source string, start int) value {
	lines := source[start:]
	if z.addedNewline {
		lines = strings.TrimSuffix(lines, "\n")
	}
	if z.line.IsNil() || start != z.lineStart || len(lines) != len(z.line.Str().S) {
		z.line, z.lineStart = t.Str(lines), start
	}
	return z.line
}

func lineAt(source string, start int) string {
	line, _, _ := strings.Cut(source[start:], "\n")
	return line
}

func (z *tokenizer) complain(t *thread) error {
	fault, source := z.scanner.Fault, z.scanner.Source()
	class := object.IndentationError
	switch fault.Cause {
	case token.Malformed, token.UnclosedString:
		e := syntax.FaultError(fault, source, filename)
		return t.Raise(object.SyntaxError, t.Str(e.Msg),
			t.Tuple(t.Str(filename), t.Int(e.Line), t.Int(e.Offset), t.Str(e.Text), t.Int(e.EndLine), t.Int(e.EndOffset)))
	case token.UnexpectedEOF:
		offset := 0
		if strings.HasSuffix(strings.TrimRight(source, "\r\n"), `\`) {
			offset = len(source) - fault.LineStart
		}
		return raise(t, object.SyntaxError, "unexpected EOF in multi-line statement", fault.Line, offset, object.None)
	case token.BadContinuation:
		class = object.SyntaxError
	case token.MixedTabs:
		class = object.TabError
	}
	line := lineAt(source, fault.LineStart)
	return raise(t, class, fault.Msg, fault.Line, text.Len(line)+1, t.Str(line))
}

func raise(t *thread, class *object.Spec, msg string, line, offset int, source value) error {
	return t.Raise(class, t.Str(msg), t.Tuple(t.Str(filename), t.Int(line), t.Int(offset), source, object.None, object.None))
}
