package vm

import (
	"fmt"
	"slices"
	"strings"

	"obtype/runtime/bytecode"
	"obtype/runtime/object"
)

// bind returns a frame for function with the arguments in its parameters.
func bind(t *thread, function *object.Function, args []value, keywords *object.Tuple) (*frame, error) {
	if keywords == nil {
		return bindNamed(t, function, args, nil)
	}
	return bindNamed(t, function, args, keywords.Items)
}

// bindNamed takes the last of args as the values of keywords, which are distinct.
func bindNamed(t *thread, function *object.Function, args, keywords []value) (*frame, error) {
	f := newFrame(t, function)
	code := function.Code
	if code.Flags&bytecode.Optimized == 0 {
		f.Locals, f.Kept = function.Globals.Value(), true
	}
	if len(keywords) == 0 && len(args) == programOf(code).simpleArgs {
		object.CopyFew(f.Registers, args)
		return f, nil
	}
	if err := bindInto(t, function, f.Registers, args, keywords); err != nil {
		f.Back = nil
		retire(t, f)
		if explain := t.Dialect.BadCall; explain != nil {
			err = explain(t, function, args, t.NewTuple(keywords...))
		}
		return nil, err
	}
	return f, nil
}

func bindInto(t *thread, function *object.Function, slots, args, keywords []value) error {
	code := function.Code
	given := len(args) - len(keywords)
	named, parameters := min(given, code.ArgCount), code.ArgCount+code.KwOnlyArgCount
	object.CopyFew(slots, args[:named])
	for i := named; i < parameters; i++ {
		slots[i].Clear()
	}
	next := parameters
	if code.Flags&bytecode.VarArgs != 0 {
		object.CopyFew(programOf(code).extraArgs(t, &slots[next], given-named), args[named:given])
		next++
	}
	var extra *object.Dict
	if code.Flags&bytecode.VarKeywords != 0 {
		extra = programOf(code).extraKeywords(t, &slots[next], len(keywords))
	}
	for i, arg := range args[given:] {
		name := keywords[i]
		position, err := slices.Index(code.LocalStrs[:parameters], name.Str()), error(nil)
		if position < code.PosOnlyArgCount && (position >= 0 || !t.IsInterned(name.Str())) {
			position, err = findParameter(t, code, name)
		}
		switch {
		case err != nil:
		case position >= 0 && slots[position].IsNil():
			slots[position] = arg
		case position >= 0:
			err = argumentError(t, function, "got multiple values for argument '%s'", name.Str().S)
		case extra != nil && name.Exact() == object.KindStr:
			extra.Add(name, name.Str().Hash(), arg)
		case extra != nil:
			err = extra.Set(t, name, arg)
		default:
			err = unexpectedKeyword(t, function, keywords, name.Str())
		}
		if err != nil {
			return err
		}
	}
	if given > named && code.Flags&bytecode.VarArgs == 0 {
		return tooManyArguments(t, function, slots, given)
	}
	if named == parameters {
		return nil
	}
	return fillDefaults(t, function, slots[:parameters], named)
}

func findParameter(t *thread, code *object.Code, name value) (int, error) {
	names := code.LocalStrs[code.PosOnlyArgCount : code.ArgCount+code.KwOnlyArgCount]
	if name.Exact() == object.KindStr {
		text := name.Str().S
		for i, parameter := range names {
			if parameter.S == text {
				return code.PosOnlyArgCount + i, nil
			}
		}
		return -1, nil
	}
	for i, parameter := range names {
		if same, err := t.Equal(name, parameter.Value()); same || err != nil {
			return code.PosOnlyArgCount + i, err
		}
	}
	return -1, nil
}

// defaultOf returns the default of a parameter, or Nil.
func defaultOf(function *object.Function, parameter int) value {
	fromEnd := function.Code.ArgCount - parameter
	switch defaults := function.Defaults; {
	case fromEnd > defaults.Len():
	case fromEnd > 0:
		return defaults.Items[len(defaults.Items)-fromEnd]
	case function.KwDefaults != nil:
		return function.KwDefaults.GetStr(function.Code.LocalStrs[parameter])
	}
	return object.Nil
}

func fillDefaults(t *thread, function *object.Function, slots []value, from int) error {
	complete := true
	for i := from; i < len(slots); i++ {
		if slots[i].IsNil() {
			slots[i] = defaultOf(function, i)
			complete = complete && !slots[i].IsNil()
		}
	}
	if complete {
		return nil
	}
	code, kind, first, end := function.Code, "positional", 0, function.Code.ArgCount
	if !slices.ContainsFunc(slots[:end], value.IsNil) {
		kind, first, end = "keyword-only", end, len(slots)
	}
	var missing []string
	for i := first; i < end; i++ {
		if slots[i].IsNil() {
			missing = append(missing, code.Locals[i])
		}
	}
	return missingArguments(t, function, kind, missing)
}

func argumentError(t *thread, function *object.Function, format string, args ...any) error {
	return t.Errorf(object.TypeError, "%s() %s", function.QualName.S, fmt.Sprintf(format, args...))
}

func missingArguments(t *thread, function *object.Function, kind string, names []string) error {
	last := len(names) - 1
	list := "'" + names[last] + "'"
	switch {
	case last == 1:
		list = "'" + names[0] + "' and " + list
	case last > 1:
		list = "'" + strings.Join(names[:last], "', '") + "', and " + list
	}
	return argumentError(t, function, "missing %s: %s", object.Count(len(names), "required "+kind+" argument"), list)
}

func unexpectedKeyword(t *thread, function *object.Function, keywords []value, name *object.Str) error {
	var misplaced []string
	for _, parameter := range function.Code.Locals[:function.Code.PosOnlyArgCount] {
		if slices.ContainsFunc(keywords, func(keyword value) bool { return keyword.Str().S == parameter }) {
			misplaced = append(misplaced, parameter)
		}
	}
	if misplaced != nil {
		return argumentError(t, function, "got some positional-only arguments passed as keyword arguments: '%s'", strings.Join(misplaced, ", "))
	}
	return argumentError(t, function, "got an unexpected keyword argument '%s'", name.S)
}

func tooManyArguments(t *thread, function *object.Function, slots []value, given int) error {
	code := function.Code
	takes := object.Count(code.ArgCount, "positional argument")
	if defaults := function.Defaults.Len(); defaults > 0 {
		takes = fmt.Sprintf("from %d to %d positional arguments", code.ArgCount-defaults, code.ArgCount)
	}
	byKeyword := 0
	for _, slot := range slots[code.ArgCount : code.ArgCount+code.KwOnlyArgCount] {
		byKeyword += count(!slot.IsNil())
	}
	switch {
	case byKeyword > 0:
		return argumentError(t, function, "takes %s but %s (and %s) were given", takes,
			object.Count(given, "positional argument"), object.Count(byKeyword, "keyword-only argument"))
	case given == 1:
		return argumentError(t, function, "takes %s but 1 was given", takes)
	}
	return argumentError(t, function, "takes %s but %d were given", takes, given)
}
