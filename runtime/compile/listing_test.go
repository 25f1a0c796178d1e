package compile_test

import (
	"encoding/hex"
	"fmt"
	"math"
	"slices"
	"strings"

	"obtype/runtime/bytecode"
	"obtype/runtime/compile/fold"
)

// description is a code object as testdata/describe.py prints it.
type description struct {
	Header                                  string
	FirstLine                               int
	Code, LineTable, ExceptionTable, Consts string
	Inner                                   []*description
}

func describe(code *bytecode.Code) *description {
	variables := func(kind bytecode.LocalKind) string {
		var names []string
		for i, name := range code.Locals {
			if code.LocalKinds[i]&kind != 0 {
				names = append(names, name)
			}
		}
		return strings.Join(names, ",")
	}
	d := &description{
		Header: strings.TrimSuffix(fmt.Sprintln(code.Name, code.QualName, code.FirstLine, code.Flags, code.ArgCount,
			code.PosOnlyArgCount, code.KwOnlyArgCount, code.StackSize, strings.Join(code.Names, ","),
			variables(bytecode.Local), variables(bytecode.Cell), variables(bytecode.Free)), "\n"),
		FirstLine: code.FirstLine, Code: hex.EncodeToString(code.Code), LineTable: hex.EncodeToString(code.LineTable),
		ExceptionTable: hex.EncodeToString(code.ExceptionTable), Consts: strings.Join(describeConstants(code.Consts), " "),
	}
	for _, value := range code.Consts {
		if inner, ok := value.(*bytecode.Code); ok {
			d.Inner = append(d.Inner, describe(inner))
		}
	}
	return d
}

func describeConstants(values []bytecode.Const) (list []string) {
	for _, value := range values {
		list = append(list, describeConstant(value))
	}
	return list
}

func describeConstant(value bytecode.Const) string {
	switch v := value.(type) {
	case nil:
		return "None"
	case bool:
		return map[bool]string{true: "True", false: "False"}[v]
	case bytecode.Ellipsis:
		return "Ellipsis"
	case *bytecode.Code:
		return "code"
	case *bytecode.Tuple:
		return "(" + strings.Join(describeConstants(v.Items), ",") + ")"
	case *bytecode.FrozenSet:
		seen := map[any]bool{}
		items := describeConstants(slices.DeleteFunc(slices.Clone(v.Items), func(item bytecode.Const) bool {
			key := fold.EqualityKey(item)
			defer func() { seen[key] = true }()
			return seen[key]
		}))
		slices.Sort(items)
		return "{" + strings.Join(items, ",") + "}"
	case string:
		return fmt.Sprintf("s%x", v)
	case bytecode.Bytes:
		return fmt.Sprintf("b%x", v)
	case float64:
		if math.IsNaN(v) {
			return "nan"
		}
		return fmt.Sprintf("f%016x", math.Float64bits(v))
	case complex128:
		return describeConstant(real(v)) + "+" + describeConstant(imag(v))
	}
	return fmt.Sprintf("%x", value)
}

// listing spells a description out. Offsets come last, so that the first line
// to differ is near the cause.
func (d *description) listing() []string {
	unhex := func(s string) []byte {
		b, _ := hex.DecodeString(s)
		return b
	}
	code := &bytecode.Code{FirstLine: d.FirstLine, Code: unhex(d.Code), LineTable: unhex(d.LineTable), ExceptionTable: unhex(d.ExceptionTable)}
	var lines []string
	spans, instructions := slices.Collect(code.Spans()), code.Instructions()
	for _, in := range instructions {
		for len(spans) > 1 && spans[0].End <= in.Offset {
			spans = spans[1:]
		}
		if in.Op.IsJump() {
			in.Arg = 0
		}
		lines = append(lines, fmt.Sprint(in.Op, " ", in.Arg, " ", spans[0].Position))
	}
	lines = append(append(lines, d.Header), strings.Fields(d.Consts)...)
	for _, in := range instructions {
		lines = append(lines, fmt.Sprint(in))
	}
	for _, handler := range code.Handlers() {
		lines = append(lines, fmt.Sprintf("%+v", handler))
	}
	return append(lines, d.LineTable)
}

// differences counts the code objects in want, and explains each that got does not match.
func differences(got, want *description) (count int, reports []string) {
	if got.Header != want.Header || got.Code != want.Code || got.LineTable != want.LineTable ||
		got.ExceptionTable != want.ExceptionTable || got.Consts != want.Consts {
		ours, theirs := got.listing(), want.listing()
		first := 0
		for first < min(len(ours), len(theirs)) && ours[first] == theirs[first] {
			first++
		}
		around := func(lines []string) string {
			return strings.Join(lines[max(first-3, 0):min(first+4, len(lines))], "; ")
		}
		reports = append(reports, fmt.Sprintf("%.60s\n got: %.600s\nwant: %.600s", want.Header, around(ours), around(theirs)))
	}
	for i := range min(len(got.Inner), len(want.Inner)) {
		innerCount, innerReports := differences(got.Inner[i], want.Inner[i])
		count, reports = count+innerCount, append(reports, innerReports...)
	}
	return count + 1, reports
}
