// Package token splits Python source into tokens.
package token

// Kind is the type of a token. Up to Illegal, the numbers are those of Python's token module.
type Kind uint8

// The kinds of token.
const (
	EndMarker Kind = iota
	Name
	Number
	String
	Newline
	Indent
	Dedent
	LParen
	RParen
	LBracket
	RBracket
	Colon
	Comma
	Semicolon
	Plus
	Minus
	Star
	Slash
	Bar
	Ampersand
	Less
	Greater
	Equal
	Dot
	Percent
	LBrace
	RBrace
	EqualEqual
	NotEqual
	LessEqual
	GreaterEqual
	Tilde
	Caret
	LeftShift
	RightShift
	DoubleStar
	PlusEqual
	MinusEqual
	StarEqual
	SlashEqual
	PercentEqual
	AmpersandEqual
	BarEqual
	CaretEqual
	LeftShiftEqual
	RightShiftEqual
	DoubleStarEqual
	DoubleSlash
	DoubleSlashEqual
	At
	AtEqual
	Arrow
	Ellipsis
	ColonEqual
	Exclamation
	Op // a printable character that is no operator, such as "$"
	Await
	Async
	TypeIgnore
	TypeComment
	_
	FStringStart
	FStringMiddle
	FStringEnd
	Comment
	NL
	Illegal // see Scanner.Fault

	False
	None
	True
	And
	As
	Assert
	Break
	Class
	Continue
	Def
	Del
	Elif
	Else
	Except
	Finally
	For
	From
	Global
	If
	Import
	In
	Is
	Lambda
	Nonlocal
	Not
	Or
	Pass
	Raise
	Return
	Try
	While
	With
	Yield

	// Kinds is the number of kinds.
	Kinds
)

// Token is one token. Lines count from 1, columns in bytes from 0. Indent, Dedent
// and EndMarker are empty, and stand where the scanner stood.
type Token struct {
	Kind                       Kind
	Depth                      uint8 // brackets open after the token
	Wide                       bool  // a Name with letters outside ASCII
	Start, End                 int32 // the text, as offsets into the source
	Line, Col, EndLine, EndCol int32
}

// Keywords maps the reserved words of a dialect to their kinds, indexed by first letter.
type Keywords [128][]Keyword

// Keyword is one reserved word.
type Keyword struct {
	Text string
	Kind Kind
}

// Python3 holds the reserved words of Python 3.12.
var Python3 = Keywords{
	'F': {{"False", False}},
	'N': {{"None", None}},
	'T': {{"True", True}},
	'a': {{"and", And}, {"as", As}, {"assert", Assert}, {"async", Async}, {"await", Await}},
	'b': {{"break", Break}},
	'c': {{"class", Class}, {"continue", Continue}},
	'd': {{"def", Def}, {"del", Del}},
	'e': {{"else", Else}, {"elif", Elif}, {"except", Except}},
	'f': {{"for", For}, {"from", From}, {"finally", Finally}},
	'g': {{"global", Global}},
	'i': {{"if", If}, {"in", In}, {"is", Is}, {"import", Import}},
	'l': {{"lambda", Lambda}},
	'n': {{"not", Not}, {"nonlocal", Nonlocal}},
	'o': {{"or", Or}},
	'p': {{"pass", Pass}},
	'r': {{"return", Return}, {"raise", Raise}},
	't': {{"try", Try}},
	'w': {{"with", With}, {"while", While}},
	'y': {{"yield", Yield}},
}

func (k *Keywords) lookup(word string) Kind {
	for _, keyword := range k[word[0]] {
		if keyword.Text == word {
			return keyword.Kind
		}
	}
	return Name
}

// operators gives, for a first character, its kind alone, before "=", doubled, and doubled before "=".
var operators = [128][4]Kind{
	'!': {Exclamation, NotEqual},
	'%': {Percent, PercentEqual},
	'&': {Ampersand, AmpersandEqual},
	'*': {Star, StarEqual, DoubleStar, DoubleStarEqual},
	'+': {Plus, PlusEqual},
	',': {Comma},
	'-': {Minus, MinusEqual},
	'/': {Slash, SlashEqual, DoubleSlash, DoubleSlashEqual},
	':': {Colon, ColonEqual},
	';': {Semicolon},
	'<': {Less, LessEqual, LeftShift, LeftShiftEqual},
	'=': {Equal, EqualEqual},
	'>': {Greater, GreaterEqual, RightShift, RightShiftEqual},
	'@': {At, AtEqual},
	'^': {Caret, CaretEqual},
	'|': {Bar, BarEqual},
	'~': {Tilde},
	'(': {LParen}, ')': {RParen}, '[': {LBracket}, ']': {RBracket}, '{': {LBrace}, '}': {RBrace},
}
