package magics

import (
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"obtype/magics/diagram"
	"obtype/runtime/bytecode"
	"obtype/runtime/numeric"
	"obtype/runtime/object"
	"obtype/runtime/syntax"
	pytext "obtype/runtime/text"
)

func disMagic() *Magic {
	return view(Magic{
		Name:    "dis",
		Summary: "What does this compile to?",
		Usage: []string{
			"%dis FUNCTION     a function, method, class or code object",
			"%dis STATEMENT    one line of code, which is not run",
			"%%dis             the cell, which is not run",
		},
		Details: "Shows CPython 3.12's instructions for each line, and the stack that each leaves, bottom first.",
		Example: "%%dis\nclass Point:\n    x = 0",
	}, drawDisLine, func(s *scene) (*answer, error) { return s.drawSource(say("this cell"), s.body, 1) })
}

func drawDisLine(s *scene) (*answer, error) {
	if s.args == "" {
		return nil, UsageError("Give %dis a function, as in %dis f, or a line of code, as in %dis a.b(1).")
	}
	if !isDottedName(parseExpression(s.args)) {
		return s.drawSource(code(clip(s.args, longestName)), s.args, 0)
	}
	v, err := s.eval(s.args)
	if err != nil {
		return nil, err
	}
	var codes []*bytecode.Code
	switch {
	case v.Kind() == object.KindStr:
		return s.drawSource(code(s.args), v.Str().S, 0)
	case v.Kind() == object.KindCode:
		codes = append(codes, object.As[object.Code](v).Code)
	case pythonFunction(v) != nil:
		codes = append(codes, pythonFunction(v).Code.Code)
	case v.Kind() == object.KindType:
		for _, member := range v.AsType().Dict.All {
			if f := pythonFunction(member); f != nil {
				codes = append(codes, f.Code.Code)
			}
		}
	}
	if len(codes) == 0 {
		return nil, Usagef("%s has no Python code to show. Give %%dis a function written in Python, or put code under %%%%dis.", s.args)
	}
	return s.drawCodes(code(s.args), codes, s.sourceAt), nil
}

func isDottedName(e syntax.Expr) bool {
	if attribute, ok := e.(*syntax.Attribute); ok {
		return isDottedName(attribute.Value)
	}
	_, ok := e.(*syntax.Name)
	return ok
}

// drawSource compiles source that starts after some lines of its cell.
func (s *scene) drawSource(what text, source string, skipped int) (*answer, error) {
	source = strings.Repeat("\n", skipped) + source
	compiled, err := s.t.Call(s.t.Builtins.GetString("compile").Or(object.None), s.t.Str(source), s.t.Str("<dis>"), s.t.Str("exec"))
	if err != nil {
		return nil, err
	}
	lines := strings.Split(source, "\n")
	return s.drawCodes(what, []*bytecode.Code{object.As[object.Code](compiled).Code}, func(p object.Place) string {
		if p.Line < 1 || p.Line > len(lines) {
			return ""
		}
		return clip(strings.TrimSpace(lines[p.Line-1]), 100)
	}), nil
}

func (s *scene) drawCodes(what text, codes []*bytecode.Code, sourceAt func(object.Place) string) *answer {
	given := len(codes)
	for i := 0; i < len(codes); i++ {
		for _, constant := range codes[i].Consts {
			if inner, ok := constant.(*bytecode.Code); ok {
				codes = append(codes, inner)
			}
		}
	}
	var body diagram.Stack
	room, total, makesClass := s.limit(80), 0, false
	for _, c := range codes {
		list := c.Instructions()
		makesClass = makesClass || slices.ContainsFunc(list, func(in bytecode.Instruction) bool { return in.Op == bytecode.LoadBuildClass })
		if shown := min(room-total, len(list)); shown > 0 {
			body = append(body, diagram.Section{Heading: codeHeading(c), Body: listing(c, list, shown, sourceAt)})
		}
		total += len(list)
	}
	if total > room {
		body = append(body, s.more(total-room, "instruction"))
	}
	sentence := say("It compiles to {}", counted(total, "instruction"))
	switch {
	case makesClass:
		sentence = say("A class statement is a call: its body becomes a function, which is handed to `__build_class__` with the name and the bases.")
	case given == 1 && unbound(codes[0]) != "":
		sentence = say("`{}` is assigned somewhere in the function, so it is local all through it. `LOAD_FAST_CHECK` raises `UnboundLocalError` if it has no value yet.", unbound(codes[0]))
	case given == 1 && slices.Contains(codes[0].Locals, "__class__"):
		sentence = say("It names `super` or `__class__`, so the compiler gave it a hidden cell, `__class__`, which holds the class that it stands in.")
	case len(codes) > given:
		sentence = say("{} in {}: a nested function is compiled once, and kept as a constant of the code around it.", sentence, counted(len(codes), "code object"))
	case given > 1:
		sentence = say("{} in {}.", sentence, counted(given, "method"))
	default:
		sentence = say("{}, which {} on the stack.", sentence, choose(codes[0].StackSize == 0, "keep nothing", "keep at most "+counted(codes[0].StackSize, "value")))
	}
	return &answer{
		View:     diagram.View{Title: say("Bytecode of {}", what), Sentence: sentence, Body: body},
		question: say("Which instructions does {} compile to?", what),
		given:    s.givenCell(),
	}
}

// unbound returns a local variable that c may read before it has a value, or "".
func unbound(c *bytecode.Code) string {
	for _, in := range c.Instructions() {
		if in.Op == bytecode.LoadFastCheck && c.Flags&bytecode.Optimized != 0 {
			return clip(describeArgument(c, in), longestName)
		}
	}
	return ""
}

// givenCell shows the body of a cell magic under a question.
func (s *scene) givenCell() diagram.Block {
	if strings.TrimSpace(s.body) == "" {
		return nil
	}
	lines := mapped(strings.Split(strings.Trim(s.body, "\n"), "\n"), func(line string) string { return clip(line, 100) })
	return diagram.Listing(strings.Join(shortened(lines, 30), "\n"))
}

func codeHeading(c *bytecode.Code) text {
	heading := say("code of `{}`", clip(c.QualName, longestName))
	for _, kind := range []bytecode.LocalKind{bytecode.Cell, bytecode.Free} {
		var names []string
		for i, name := range c.Locals {
			if c.LocalKinds[i]&kind != 0 {
				names = append(names, name)
			}
		}
		if names != nil {
			heading = say("{}; {} {}", heading, choose(kind == bytecode.Cell, "makes a cell for", "closes over"), listed(names))
		}
	}
	return heading
}

// listing shows the first count instructions, beside their lines of source.
func listing(c *bytecode.Code, list []bytecode.Instruction, count int, sourceAt func(object.Place) string) diagram.Block {
	const mostValues, sourceColumns = 7, 26
	table := &diagram.Table{Columns: diagram.Heads("", "source", "", "instruction", "", "", "stack afterwards"), ArrowColumn: 2}
	table.Columns[1].Rigid = true
	for _, column := range []int{0, 2, 4} {
		table.Columns[column].Align = diagram.Right
	}
	stacks, handlers, rowAt, line := stacksAfter(c, list), c.Handlers(), map[int]int{}, 0
	var source []text // what is left of the line, which runs on beside its later instructions
	finishLine := func() {
		if len(source) > 0 {
			last := &table.Rows[len(table.Rows)-1].Cells[1]
			last.Text, source = diagram.Join("\n", append([]text{last.Text}, source...)...), nil
		}
	}
	for i, in := range list[:count] {
		var lineNumber, piece text
		at := c.PositionAt(in.Offset).Line
		newLine, handles := at > 0 && at != line, slices.ContainsFunc(handlers, func(h bytecode.Handler) bool { return h.Target == in.Start })
		if newLine || handles {
			finishLine()
		}
		if handles {
			table.Rows = append(table.Rows, diagram.Row{Cells: diagram.Cells(nil, nil, nil, say("on an exception:").In(diagram.Bad)).Cells, Rule: true})
		}
		if newLine {
			line, lineNumber = at, muted("{}", at)
			source = code(sourceAt(object.Place{File: c.Filename, Line: line})).In(diagram.ClassTone).Strong().Wrapped(sourceColumns)
		}
		if len(source) > 0 {
			piece, source = source[0], source[1:]
		}
		var number, argument text
		if in.Op.HasArg() {
			number, argument = muted("`{}`", in.Arg), code(clip(describeArgument(c, in), longestValue))
		}
		stack := stacks[i]
		var chips []text
		if len(stack) > mostValues {
			chips, stack = []text{muted("…")}, stack[len(stack)-mostValues:]
		}
		for _, name := range stack {
			chips = append(chips, diagram.Chip(clip(name, 24), diagram.Muted))
		}
		rowAt[in.Start] = len(table.Rows)
		row := diagram.Cells(lineNumber, piece, muted("`{}`", in.Offset), code(in.Op.String()), number, argument, diagram.Join(" ", chips...))
		row.Rule = newLine && !handles || i == 0
		table.Rows = append(table.Rows, row)
	}
	finishLine()
	for _, in := range list[:count] {
		if to, shown := rowAt[in.Target]; shown && to != rowAt[in.Start] && len(table.Arrows) < 40 {
			table.Arrows = append(table.Arrows, diagram.Arrow{From: rowAt[in.Start], To: to, Tone: diagram.ClassTone})
		}
	}
	return table
}

// describeArgument says what an instruction's argument stands for.
func describeArgument(c *bytecode.Code, in bytecode.Instruction) string {
	nth := func(names []string, i int) string {
		if i < len(names) {
			return names[i]
		}
		return "?"
	}
	flagged := func(prefix string, shift int) string {
		return choose(in.Arg&1 != 0, prefix, "") + nth(c.Names, in.Arg>>shift)
	}
	switch in.Op {
	case bytecode.LoadConst, bytecode.ReturnConst, bytecode.KwNames:
		if in.Arg < len(c.Consts) {
			return describeConstant(c.Consts[in.Arg])
		}
	case bytecode.LoadName, bytecode.StoreName, bytecode.DeleteName, bytecode.StoreAttr, bytecode.DeleteAttr, bytecode.StoreGlobal,
		bytecode.DeleteGlobal, bytecode.ImportName, bytecode.ImportFrom, bytecode.LoadFromDictOrGlobals:
		return nth(c.Names, in.Arg)
	case bytecode.LoadFast, bytecode.LoadFastCheck, bytecode.LoadFastAndClear, bytecode.StoreFast, bytecode.DeleteFast, bytecode.MakeCell,
		bytecode.LoadClosure, bytecode.LoadDeref, bytecode.StoreDeref, bytecode.DeleteDeref, bytecode.LoadFromDictOrDeref:
		return nth(c.Locals, in.Arg)
	case bytecode.LoadGlobal:
		return flagged("NULL + ", 1)
	case bytecode.LoadAttr:
		return flagged("NULL|self + ", 1)
	case bytecode.LoadSuperAttr:
		return flagged("NULL|self + ", 2)
	case bytecode.BinaryOp:
		return object.BinaryOp(in.Arg%bytecode.BinaryInPlace).String() + choose(in.Arg >= bytecode.BinaryInPlace, "=", "")
	case bytecode.CompareOp:
		return object.CompareOp(in.Arg >> 4 % 6).String()
	case bytecode.IsOp:
		return choose(in.Arg == 0, "is", "is not")
	case bytecode.ContainsOp:
		return choose(in.Arg == 0, "in", "not in")
	}
	if in.Op.IsJump() {
		return "to " + strconv.Itoa(in.Target)
	}
	return ""
}

func describeConstant(constant bytecode.Const) string {
	several := func(items []bytecode.Const) string {
		return strings.Join(mapped(items[:min(len(items), 8)], describeConstant), ", ") + choose(len(items) > 8, ", …", "")
	}
	switch c := constant.(type) {
	case nil:
		return "None"
	case bool:
		return choose(c, "True", "False")
	case *big.Int:
		return choose(c.BitLen() > 110, "<large int>", new(big.Int).Rsh(c, uint(max(c.BitLen()-110, 0))).String())
	case float64:
		return numeric.FloatRepr(c)
	case complex128:
		return numeric.ComplexRepr(c)
	case string:
		return pytext.Quote(clip(c, longestValue))
	case bytecode.Bytes:
		return pytext.QuoteBytes(string(c[:min(len(c), longestValue)]))
	case bytecode.Ellipsis:
		return "Ellipsis"
	case *bytecode.Tuple:
		return "(" + several(c.Items) + choose(len(c.Items) == 1, ",)", ")")
	case *bytecode.FrozenSet:
		return "frozenset({" + several(c.Items) + "})"
	case *bytecode.Code:
		return "<code " + c.Name + ">"
	}
	return fmt.Sprint(constant)
}
