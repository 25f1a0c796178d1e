package magics

import (
	"slices"
	"strings"
	"unicode/utf8"

	"obtype/runtime/bytecode"
)

// stacksAfter names what is on the value stack after each instruction, bottom
// first, without running anything. An instruction that nothing reaches gets nil.
func stacksAfter(c *bytecode.Code, list []bytecode.Instruction) [][]string {
	before, after := make([][]string, len(list)), make([][]string, len(list))
	var pending []int
	arrive := func(offset int, stack []string) {
		i, found := slices.BinarySearchFunc(list, offset, func(in bytecode.Instruction, offset int) int { return in.Start - offset })
		if !found {
			return
		}
		changed := before[i] == nil
		if changed {
			before[i] = append([]string{}, stack...)
		}
		for n := range min(len(stack), len(before[i])) {
			if before[i][n] != stack[n] && before[i][n] != eitherValue {
				before[i][n], changed = eitherValue, true
			}
		}
		if changed {
			pending = append(pending, i)
		}
	}
	handlers := c.Handlers()
	for arrive(0, nil); len(pending) > 0; {
		i := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		in := list[i]
		after[i] = stackAfter(c, in, before[i])
		for _, h := range handlers {
			if h.Start <= in.Offset && in.Offset < h.End && h.Depth <= len(before[i]) {
				stack := slices.Clone(before[i][:h.Depth])
				if h.Lasti {
					stack = append(stack, "lasti")
				}
				arrive(h.Target, append(stack, "exception"))
			}
		}
		if in.Op.IsJump() {
			arrive(in.Target, after[i])
		}
		if in.Op.FallsThrough() && i+1 < len(list) {
			arrive(list[i+1].Start, after[i])
		}
	}
	return after
}

// eitherValue stands where paths that meet have put different things.
const eitherValue = "value"

// stackAfter returns the stack that an instruction leaves.
func stackAfter(c *bytecode.Code, in bytecode.Instruction, stack []string) []string {
	depth := max(len(stack)+in.Op.StackEffect(in.Arg), 0)
	if in.Op == bytecode.ReturnGenerator {
		depth++
	}
	top := func(n int) string {
		if n < 1 || n > len(stack) {
			return eitherValue
		}
		return stack[len(stack)-n]
	}
	next := append([]string{}, stack...)
	if n := len(next); in.Op == bytecode.Swap && in.Arg >= 1 && in.Arg <= n {
		next[n-1], next[n-in.Arg] = next[n-in.Arg], next[n-1]
	}
	made := results(c, in, top)
	next = append(next[:min(max(depth-len(made), 0), len(next))], made...)
	for len(next) < depth {
		next = append(next, eitherValue)
	}
	return next
}

// fixedResults names what an instruction pushes, where that is always the same.
var fixedResults = [256]string{
	bytecode.PushNull: "NULL", bytecode.LoadBuildClass: "__build_class__", bytecode.LoadAssertionError: "AssertionError",
	bytecode.LoadLocals: "locals", bytecode.GetIter: "iterator", bytecode.GetYieldFromIter: "iterator",
	bytecode.GetAIter: "iterator", bytecode.GetANext: "awaitable", bytecode.GetAwaitable: "awaitable",
	bytecode.ForIter: "item", bytecode.GetLen: "length", bytecode.MatchMapping: "matches", bytecode.MatchSequence: "matches",
	bytecode.MatchKeys: "values", bytecode.MatchClass: "attributes", bytecode.CheckExcMatch: "matches",
	bytecode.CheckEGMatch: "rest matched", bytecode.PushExcInfo: "previous exception", bytecode.WithExceptStart: "suppress",
	bytecode.BeforeWith: "__exit__ entered", bytecode.BeforeAsyncWith: "__aexit__ awaitable",
	bytecode.ReturnGenerator: "sent", bytecode.YieldValue: "sent", bytecode.Send: "yielded", bytecode.EndSend: "result",
	bytecode.CleanupThrow: "None result", bytecode.CallFunctionEx: "result", bytecode.CallIntrinsic1: "result",
	bytecode.CallIntrinsic2: "result", bytecode.BuildList: "list", bytecode.BuildSet: "set", bytecode.BuildMap: "dict",
	bytecode.BuildConstKeyMap: "dict", bytecode.BuildTuple: "tuple", bytecode.BuildSlice: "slice",
	bytecode.BuildString: "str", bytecode.FormatValue: "str", bytecode.BinarySlice: "slice", bytecode.MakeFunction: "function",
}

// results names the values that an instruction pushes; top(1) is the top of the stack before it.
func results(c *bytecode.Code, in bytecode.Instruction, top func(int) string) []string {
	argument := describeArgument(c, in)
	operand := func(n int) string {
		if strings.Contains(top(n), " ") {
			return "(" + top(n) + ")"
		}
		return top(n)
	}
	one := func(name string) []string {
		if utf8.RuneCountInString(name) > 24 {
			name = "result"
		}
		return []string{name}
	}
	switch in.Op {
	case bytecode.LoadConst:
		return []string{clip(argument, 20)}
	case bytecode.LoadName, bytecode.LoadFast, bytecode.LoadFastCheck, bytecode.LoadDeref, bytecode.LoadFromDictOrGlobals,
		bytecode.LoadFromDictOrDeref, bytecode.ImportFrom, bytecode.ImportName:
		return []string{argument}
	case bytecode.LoadFastAndClear:
		return []string{"saved " + argument}
	case bytecode.LoadClosure:
		return []string{"cell " + argument}
	case bytecode.LoadGlobal:
		return strings.Split(argument, " + ")
	case bytecode.LoadAttr, bytecode.LoadSuperAttr:
		name, method := strings.CutPrefix(argument, "NULL|self + ")
		owner := operand(1)
		if in.Op == bytecode.LoadSuperAttr {
			owner = "super()"
		}
		if method {
			return []string{name, top(1)}
		}
		return one(owner + "." + name)
	case bytecode.BinaryOp:
		return one(operand(2) + " " + strings.TrimSuffix(argument, "=") + " " + operand(1))
	case bytecode.CompareOp, bytecode.IsOp, bytecode.ContainsOp:
		return one(operand(2) + " " + argument + " " + operand(1))
	case bytecode.BinarySubscr:
		return one(operand(2) + "[" + top(1) + "]")
	case bytecode.UnaryNegative:
		return one("-" + operand(1))
	case bytecode.UnaryInvert:
		return one("~" + operand(1))
	case bytecode.UnaryNot:
		return one("not " + operand(1))
	case bytecode.Copy:
		return []string{top(in.Arg)}
	case bytecode.UnpackSequence, bytecode.UnpackEx:
		return slices.Repeat([]string{"item"}, min(in.Op.StackEffect(in.Arg)+1, 1<<16))
	case bytecode.Call:
		callee := top(in.Arg + 2)
		if callee == "NULL" {
			callee = top(in.Arg + 1)
		}
		switch {
		case callee == "__build_class__":
			return []string{"class"}
		case in.Arg == 0:
			return one(callee + "()")
		}
		return one(callee + "(…)")
	}
	return strings.Fields(fixedResults[in.Op])
}
