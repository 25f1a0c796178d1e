// Package ucd is the Unicode Character Database as CPython 3.12 has it: version
// 15.0, whichever version Go's own tables follow.
package ucd

//go:generate python3.12 generate.py

import (
	_ "embed"
	"unicode/utf8"
)

var (
	//go:embed tables/classes.bin
	classes table
	//go:embed tables/cases.bin
	cases table
)

// Class is a set of the character classes that the methods of str test.
type Class uint16

// The classes.
const (
	Alpha Class = 1 << iota
	DecimalDigit
	Digit
	Numeric
	Lower
	Upper
	Title
	Space
	LineBreak
	Printable
	IdentifierStart
	IdentifierContinue
	CaseIgnorable
	// ChangesCase marks characters that some case mapping changes.
	ChangesCase

	Alnum = Alpha | DecimalDigit | Digit | Numeric
	Cased = Lower | Upper | Title
)

// ClassOf returns the classes of r; what is no code point has none.
func ClassOf(r rune) Class {
	if uint32(r) > utf8.MaxRune {
		return 0
	}
	return Class(classes.number(r))
}

// Is reports whether r is in any of the classes.
func Is(r rune, class Class) bool { return ClassOf(r)&class != 0 }

// Decimal returns the value of a decimal digit of any script, or -1.
func Decimal(r rune) int {
	if digit := Current.Property(r, DecimalValue); digit != "" {
		return int(digit[0] - '0')
	}
	return -1
}

// Case is a case mapping.
type Case int

// The case mappings.
const (
	LowerCase Case = iota
	UpperCase
	TitleCase
	FoldedCase
)

// Map returns what r becomes, which may be several characters, or "" if it stays.
func (c Case) Map(r rune) string { return cases.field(r, int(c)) }

func (c Case) first(r rune) rune {
	if mapped := c.Map(r); mapped != "" {
		r, _ = utf8.DecodeRuneInString(mapped)
	}
	return r
}

// ToLower returns the first character of r in lower case.
func ToLower(r rune) rune { return LowerCase.first(r) }

// ToUpper returns the first character of r in upper case.
func ToUpper(r rune) rune { return UpperCase.first(r) }
