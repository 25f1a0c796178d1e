// Package syntax turns Python 3.12 source into the tree of Python's ast module,
// or into the SyntaxError that CPython would raise.
//
// The parser descends recursively and decides from the next token, so it reads a
// valid program once. A rule that does not match returns nil and leaves the
// cursor where it found it, and a rule takes the longest prefix that it can.
// Only when the whole source fails is it read again, with the checks in the
// diagnose files switched on; they look for known mistakes and may backtrack.
// If none applies, the furthest token of the first pass gets the blame.
package syntax

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"obtype/runtime/bytecode"
	"obtype/runtime/syntax/token"
)

// Mode is the third argument of compile().
type Mode uint8

// The modes, and the root that each yields.
const (
	Exec     Mode = iota // *Module
	Eval                 // *Expression
	Single               // *Interactive
	FuncType             // *FunctionType
)

// Options adjusts Parse. The zero value parses ordinary source.
type Options struct {
	// Warn receives warnings. By returning true it turns the warning into a
	// SyntaxError, as the warnings filter "error" does.
	Warn func(Warning) (escalate bool)

	// Future holds the features of __future__ that the source inherits, for the parser of a dialect.
	Future bytecode.Flags

	TypeComments    bool // PyCF_TYPE_COMMENTS
	DontImplyDedent bool // PyCF_DONT_IMPLY_DEDENT
	AllowIncomplete bool // PyCF_ALLOW_INCOMPLETE_INPUT
	BarryAsFLUFL    bool // "<>" replaces "!="
	FeatureVersion  int  // refuse syntax newer than Python 3.FeatureVersion; 0 refuses none
	MaxIntDigits    int  // of a decimal literal; 0 is Python's default, and a negative number no limit
}

// tokenBuffers spares each import the garbage of its tokens.
var tokenBuffers = sync.Pool{New: func() any { return new([]token.Token) }}

// Parse parses UTF-8 source. Any error is an *Error. Names and strings in the
// tree may share memory with source. Nesting is bounded, except to the left:
// "a+b+c..." and "a.b.c..." make trees as deep as they are long.
func Parse(source, filename string, mode Mode, options Options) (Mod, error) {
	if err := checkText(source, filename); err != nil {
		return nil, err
	}
	p := &parser{Options: options, src: normalize(source, mode), filename: filename, mode: mode}
	buffer := tokenBuffers.Get().(*[]token.Token)
	defer tokenBuffers.Put(buffer)
	const bytesPerToken, mostGuessed = 8, 1 << 16
	p.scan(slices.Grow((*buffer)[:0], min(len(source)/bytesPerToken, mostGuessed)))
	*buffer = p.tokens

	root, err := p.pass()
	if root != nil {
		if mode == Single && !p.onlyCommentsLeft() {
			return nil, p.errorAtLast(SyntaxError, "multiple statements found while compiling a single statement")
		}
		return root, nil
	}
	if err != nil && err.Kind == TooDeep {
		return nil, err
	}
	incomplete := p.reachedEnd()
	if incomplete && p.AllowIncomplete {
		err = p.errorAtLast(SyntaxError, "incomplete input")
	} else {
		err = p.explain(err)
	}
	err.Incomplete = incomplete
	return nil, err
}

func checkText(source, filename string) *Error {
	switch {
	case len(source) >= math.MaxInt32:
		return &Error{Kind: TooDeep, Msg: "source code is longer than 2 GB", Line: -1}
	case strings.IndexByte(source, 0) >= 0:
		return &Error{Msg: "source code string cannot contain null bytes", Line: -1}
	case utf8.ValidString(source):
		return nil
	}
	i := 0
	for {
		r, width := utf8.DecodeRuneInString(source[i:])
		if r == utf8.RuneError && width == 1 {
			break
		}
		i += width
	}
	return &Error{Line: -1, Msg: fmt.Sprintf("Non-UTF-8 code starting with '\\x%02x' in file %s on line %d, "+
		"but no encoding declared; see https://peps.python.org/pep-0263/ for details",
		source[i], filename, 1+strings.Count(source[:i], "\n"))}
}

func normalize(source string, mode Mode) string {
	source = strings.TrimPrefix(source, byteOrderMark)
	if strings.IndexByte(source, '\r') >= 0 {
		source = strings.ReplaceAll(strings.ReplaceAll(source, "\r\n", "\n"), "\r", "\n")
	}
	if mode == Exec && source != "" && !strings.HasSuffix(source, "\n") {
		source += "\n"
	}
	return source
}

// scan reads all tokens, up to an EndMarker or the first Illegal one.
func (p *parser) scan(tokens []token.Token) {
	config := token.Config{Keywords: &token.Python3, TypeComments: p.TypeComments}
	if p.Warn != nil {
		config.Warn = func(w token.Warning) bool { return p.Warn(Warning{Msg: w.Msg, Filename: p.filename, Line: w.Line}) }
	}
	p.scanner = token.NewScanner(p.src, config)
	for started := false; ; {
		tokens = append(tokens, token.Token{})
		t := &tokens[len(tokens)-1]
		p.scanner.Next(t)
		switch {
		case t.Kind == token.TypeIgnore:
			p.typeIgnores = append(p.typeIgnores, &TypeIgnore{Line: int(t.Line), Tag: p.text(t)})
			tokens = tokens[:len(tokens)-1]
		case t.Kind == token.EndMarker && p.mode == Single && started:
			// At a prompt, the end of input is the empty line that ends a block.
			t.Kind, started = token.Newline, false
			if !p.DontImplyDedent {
				p.scanner.CloseBlocks()
			}
		case t.Kind == token.EndMarker || t.Kind == token.Illegal:
			p.tokens = append(tokens, *t) // so that the cursor may pass the last
			return
		default:
			started = true
		}
	}
}

// pass reads the source once. It returns neither result if no rule matches.
func (p *parser) pass() (root Mod, err *Error) {
	defer func() {
		if r := recover(); r != nil {
			var ours bool
			if err, ours = r.(*Error); !ours {
				panic(r)
			}
		}
	}()
	p.reset(0)
	p.stuck, p.depth = -1, 0
	switch p.mode {
	case Exec:
		if body := p.statements(); p.at(token.EndMarker) {
			return &Module{Body: body, TypeIgnores: p.typeIgnores}, nil
		}
	case Eval:
		if body := p.expressions(); body != nil && p.atEnd() {
			return &Expression{Body: body}, nil
		}
	case Single:
		if body := p.interactive(); body != nil {
			return &Interactive{Body: body}, nil
		}
	case FuncType:
		if signature := p.functionType(); signature != nil && p.atEnd() {
			return signature, nil
		}
	}
	return nil, nil
}

func (p *parser) atEnd() bool {
	for p.at(token.Newline) {
		p.pos++
	}
	return p.at(token.EndMarker)
}

func (p *parser) interactive() []Stmt {
	start := p.pos
	if p.accept(token.Newline) {
		return []Stmt{&Pass{p.span(start)}}
	}
	if s := p.compoundStatement(); s != nil && p.at(token.Newline) {
		return []Stmt{s}
	}
	p.reset(start)
	from := p.stmts.mark()
	if !p.simpleStatements() {
		return nil
	}
	p.pos-- // nothing after the line has been read
	return p.stmts.take(from)
}

func (p *parser) onlyCommentsLeft() bool {
	for line := range strings.Lines(p.src[p.last().End:]) {
		if line = strings.TrimLeft(line, " \t\n\f"); line != "" && line[0] != '#' {
			return false
		}
	}
	return true
}

// functionType parses "(int, *str) -> None".
func (p *parser) functionType() *FunctionType {
	if !p.accept(token.LParen) {
		return nil
	}
	signature := &FunctionType{}
	for stars := 0; !p.accept(token.RParen); {
		if signature.ArgTypes != nil && !p.accept(token.Comma) {
			return nil
		}
		switch {
		case stars < 1 && p.accept(token.Star):
			stars = 1
		case stars < 2 && p.accept(token.DoubleStar):
			stars = 2
		case stars > 0:
			return nil
		}
		argument := p.expression()
		if argument == nil {
			return nil
		}
		signature.ArgTypes = append(signature.ArgTypes, argument)
	}
	if signature.Returns = p.after(token.Arrow, (*parser).expression); signature.Returns == nil {
		return nil
	}
	return signature
}
