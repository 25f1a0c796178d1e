// Package unparse writes an expression back as the text that
// "from __future__ import annotations" stores.
package unparse

import (
	"strings"

	"obtype/runtime/syntax"
)

// precedence is how tightly a construct binds.
type precedence int

const (
	tuple precedence = iota
	conditional
	or
	and
	not
	comparison
	bitOr
	bitXor
	bitAnd
	shift
	sum
	product
	sign
	power
	await
	atom
)

type operator struct {
	text       string
	precedence precedence
}

var (
	binaryOperators = [...]operator{
		syntax.Add: {" + ", sum}, syntax.Sub: {" - ", sum}, syntax.Mult: {" * ", product}, syntax.MatMult: {" @ ", product},
		syntax.Div: {" / ", product}, syntax.Modulo: {" % ", product}, syntax.FloorDiv: {" // ", product},
		syntax.Pow: {" ** ", power}, syntax.LShift: {" << ", shift}, syntax.RShift: {" >> ", shift},
		syntax.BitOr: {" | ", bitOr}, syntax.BitXor: {" ^ ", bitXor}, syntax.BitAnd: {" & ", bitAnd},
	}
	unaryOperators = [...]operator{
		syntax.Invert: {"~", sign}, syntax.Not: {"not ", not}, syntax.UAdd: {"+", sign}, syntax.USub: {"-", sign},
	}
	boolOperators = [...]operator{syntax.And: {" and ", and}, syntax.Or: {" or ", or}}
	comparisons   = [...]string{
		syntax.Eq: " == ", syntax.NotEq: " != ", syntax.Lt: " < ", syntax.LtE: " <= ", syntax.Gt: " > ", syntax.GtE: " >= ",
		syntax.Is: " is ", syntax.IsNot: " is not ", syntax.In: " in ", syntax.NotIn: " not in ",
	}
)

// Expr returns the text of e.
func Expr(e syntax.Expr) string {
	var w writer
	w.expr(e, conditional)
	return w.String()
}

type writer struct{ strings.Builder }

func (w *writer) text(parts ...string) {
	for _, part := range parts {
		w.WriteString(part)
	}
}

// after writes prefix and e, if there is an e.
func (w *writer) after(prefix string, e syntax.Expr, least precedence) {
	if e != nil {
		w.text(prefix)
		w.expr(e, least)
	}
}

func (w *writer) join(list []syntax.Expr, separator string, least precedence) {
	for i, e := range list {
		if i > 0 {
			w.text(separator)
		}
		w.expr(e, least)
	}
}

// commas returns a function that gives "" at first, and ", " from then on.
func commas() func() string {
	next := ""
	return func() (separator string) {
		separator, next = next, ", "
		return separator
	}
}

func precedenceOf(e syntax.Expr) precedence {
	switch e := e.(type) {
	case *syntax.BoolOp:
		return boolOperators[e.Op].precedence
	case *syntax.BinOp:
		return binaryOperators[e.Op].precedence
	case *syntax.UnaryOp:
		return unaryOperators[e.Op].precedence
	case *syntax.Lambda, *syntax.IfExp:
		return conditional
	case *syntax.Compare:
		return comparison
	case *syntax.Await:
		return await
	case *syntax.NamedExpr:
		return tuple
	case *syntax.Tuple:
		if len(e.Elts) > 0 {
			return tuple
		}
	case *syntax.Yield, *syntax.YieldFrom, *syntax.GeneratorExp:
		return tuple - 1
	}
	return atom
}

// expr writes e, in parentheses if it binds less tightly than least.
func (w *writer) expr(e syntax.Expr, least precedence) {
	own := precedenceOf(e)
	if own < least {
		w.text("(")
		defer w.text(")")
	}
	switch e := e.(type) {
	case *syntax.Name:
		w.text(e.ID)
	case *syntax.Constant:
		w.text(e.Kind, literal(e.Value))
	case *syntax.BoolOp:
		w.join(e.Values, boolOperators[e.Op].text, own+1)
	case *syntax.BinOp:
		left, right := own, own+1
		if e.Op == syntax.Pow {
			left, right = right, left
		}
		w.expr(e.Left, left)
		w.after(binaryOperators[e.Op].text, e.Right, right)
	case *syntax.UnaryOp:
		w.after(unaryOperators[e.Op].text, e.Operand, own)
	case *syntax.Compare:
		w.expr(e.Left, own+1)
		for i, op := range e.Ops {
			w.after(comparisons[op], e.Comparators[i], own+1)
		}
	case *syntax.IfExp:
		w.join([]syntax.Expr{e.Body, e.Test}, " if ", own+1)
		w.after(" else ", e.OrElse, own)
	case *syntax.NamedExpr:
		w.join([]syntax.Expr{e.Target, e.Value}, " := ", atom)
	case *syntax.Lambda:
		w.lambda(e)
	case *syntax.Await:
		w.after("await ", e.Value, atom)
	case *syntax.Yield:
		w.text("yield")
		w.after(" ", e.Value, conditional)
	case *syntax.YieldFrom:
		w.after("yield from ", e.Value, conditional)
	case *syntax.Starred:
		w.after("*", e.Value, bitOr)
	case *syntax.Attribute:
		w.expr(e.Value, atom)
		if isInteger(e.Value) {
			w.text(" ")
		}
		w.text(".", e.Attr)
	case *syntax.Subscript:
		w.expr(e.Value, atom)
		w.after("[", e.Slice, tuple)
		w.text("]")
	case *syntax.Slice:
		w.after("", e.Lower, conditional)
		w.text(":")
		w.after("", e.Upper, conditional)
		w.after(":", e.Step, conditional)
	case *syntax.Call:
		w.call(e)
	case *syntax.JoinedStr:
		w.text("f", Repr(fStringBody(e)))
	case *syntax.FormattedValue:
		w.text(fStringBody(e))
	default:
		w.collection(e)
	}
}

func (w *writer) collection(e syntax.Expr) {
	switch e := e.(type) {
	case *syntax.Tuple:
		w.join(e.Elts, ", ", conditional)
		if len(e.Elts) == 0 {
			w.text("()")
		} else if len(e.Elts) == 1 {
			w.text(",")
		}
	case *syntax.List:
		w.display("[", e.Elts, ", ", nil, "]")
	case *syntax.Set:
		w.display("{", e.Elts, ", ", nil, "}")
	case *syntax.ListComp:
		w.display("[", []syntax.Expr{e.Elt}, "", e.Generators, "]")
	case *syntax.SetComp:
		w.display("{", []syntax.Expr{e.Elt}, "", e.Generators, "}")
	case *syntax.DictComp:
		w.display("{", []syntax.Expr{e.Key, e.Value}, ": ", e.Generators, "}")
	case *syntax.GeneratorExp:
		w.display("", []syntax.Expr{e.Elt}, "", e.Generators, "")
	case *syntax.Dict:
		comma := commas()
		w.text("{")
		for i, key := range e.Keys {
			if key == nil {
				w.after(comma()+"**", e.Values[i], bitOr)
			} else {
				w.after(comma(), key, conditional)
				w.after(": ", e.Values[i], conditional)
			}
		}
		w.text("}")
	}
}

func (w *writer) display(opening string, items []syntax.Expr, separator string, loops []*syntax.Comprehension, closing string) {
	w.text(opening)
	w.join(items, separator, conditional)
	for _, loop := range loops {
		if loop.IsAsync {
			w.text(" async")
		}
		w.after(" for ", loop.Target, tuple)
		w.after(" in ", loop.Iter, conditional+1)
		for _, condition := range loop.Ifs {
			w.after(" if ", condition, conditional+1)
		}
	}
	w.text(closing)
}

func (w *writer) call(e *syntax.Call) {
	w.expr(e.Func, atom)
	if len(e.Args) == 1 && len(e.Keywords) == 0 {
		if generator, ok := e.Args[0].(*syntax.GeneratorExp); ok {
			w.expr(generator, atom)
			return
		}
	}
	comma := commas()
	w.text("(")
	for _, arg := range e.Args {
		w.after(comma(), arg, conditional)
	}
	for _, keyword := range e.Keywords {
		prefix := "**"
		if keyword.Arg != "" {
			prefix = keyword.Arg + "="
		}
		w.after(comma()+prefix, keyword.Value, conditional)
	}
	w.text(")")
}

func (w *writer) lambda(e *syntax.Lambda) {
	args, comma := e.Args, commas()
	positional := append(args.PosOnlyArgs[:len(args.PosOnlyArgs):len(args.PosOnlyArgs)], args.Args...)
	w.text("lambda")
	if len(positional) > 0 {
		w.text(" ")
	}
	for i, arg := range positional {
		w.text(comma(), arg.Arg)
		if withDefault := i - len(positional) + len(args.Defaults); withDefault >= 0 {
			w.after("=", args.Defaults[withDefault], conditional)
		}
		if i+1 == len(args.PosOnlyArgs) {
			w.text(", /")
		}
	}
	if args.VarArg != nil {
		w.text(comma(), "*", args.VarArg.Arg)
	} else if len(args.KwOnlyArgs) > 0 {
		w.text(comma(), "*")
	}
	for i, arg := range args.KwOnlyArgs {
		w.text(comma(), arg.Arg)
		w.after("=", args.KwDefaults[i], conditional)
	}
	if args.KwArg != nil {
		w.text(comma(), "**", args.KwArg.Arg)
	}
	w.after(": ", e.Body, conditional)
}

// fStringBody returns what stands between the quotes of an f-string, for a part of one.
func fStringBody(e syntax.Expr) string {
	var w writer
	switch e := e.(type) {
	case *syntax.Constant:
		text, _ := e.Value.(string)
		return strings.ReplaceAll(strings.ReplaceAll(text, "{", "{{"), "}", "}}")
	case *syntax.JoinedStr:
		for _, part := range e.Values {
			w.text(fStringBody(part))
		}
	case *syntax.FormattedValue:
		var value writer
		value.expr(e.Value, conditional+1)
		w.text("{")
		if strings.HasPrefix(value.String(), "{") {
			w.text(" ")
		}
		w.text(value.String())
		if e.Conversion > 0 {
			w.text("!", string(rune(e.Conversion)))
		}
		if e.FormatSpec != nil {
			w.text(":", fStringBody(e.FormatSpec))
		}
		w.text("}")
	}
	return w.String()
}
