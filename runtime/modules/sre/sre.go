// Package sre is _sre, the module beneath re: the Python face of package regex.
package sre

import (
	"math"

	"obtype/runtime/object"
	"obtype/runtime/regex"
)

type (
	thread = object.Thread
	value  = object.Value
)

const codeSize = 4

func init() {
	object.DeclareModule("_sre", func(m *object.ModuleBuilder) error {
		t := m.T
		m.Func("compile($module, /, pattern, flags, code, groups, groupindex, indexgroup)", "", compile)
		m.Func("template($module, pattern, template, /)", "Make a template from alternating literals and group numbers.", newTemplate)
		m.Func("getcodesize($module, /)", "", func(t *thread, _ value, _ object.Args) (value, error) { return t.Int(codeSize), nil })
		m.Func("ascii_iscased($module, character, /)", "", characterTest(regex.IsCasedASCII))
		m.Func("unicode_iscased($module, character, /)", "", characterTest(regex.IsCasedUnicode))
		m.Func("ascii_tolower($module, character, /)", "", characterMap(regex.LowerASCII))
		m.Func("unicode_tolower($module, character, /)", "", characterMap(regex.LowerUnicode))
		m.Set("MAGIC", t.Int(regex.Magic))
		m.Set("CODESIZE", t.Int(codeSize))
		m.Set("MAXREPEAT", t.Int(regex.MaxRepeat))
		m.Set("MAXGROUPS", t.Int(regex.MaxGroups))
		return nil
	})
}

func characterTest(test func(rune) bool) object.Native {
	return func(t *thread, _ value, args object.Args) (value, error) {
		c, err := t.ToInt(args[0])
		return object.Bool(test(rune(c))), err
	}
}

func characterMap(convert func(rune) rune) object.Native {
	return func(t *thread, _ value, args object.Args) (value, error) {
		c, err := t.ToInt(args[0])
		return t.Int(int(convert(rune(c)))), err
	}
}

func compile(t *thread, _ value, args object.Args) (_ value, err error) {
	p := object.Make[pattern](t, patternType)
	p.source = args[0]
	if p.flags, err = t.ToInt(args[1]); err != nil {
		return object.Nil, err
	}
	if args[2].Kind() != object.KindList {
		return object.Nil, t.ArgumentError("compile", "argument 'code'", "list", args[2])
	}
	if p.groups, err = t.ToInt(args[3]); err != nil {
		return object.Nil, err
	}
	if args[4].Kind() != object.KindDict {
		return object.Nil, t.ArgumentError("compile", "argument 'groupindex'", "dict", args[4])
	}
	if args[5].Kind() != object.KindTuple {
		return object.Nil, t.ArgumentError("compile", "argument 'indexgroup'", "tuple", args[5])
	}
	p.numbers, p.names = args[4].Dict(), args[5].Tuple()
	if p.code, err = codeWords(t, args[2].List().Items); err != nil {
		return object.Nil, err
	}
	forText := true
	if !p.source.IsNone() {
		source, err := newSubject(t, p.source)
		if err != nil {
			return object.Nil, err
		}
		forText = source.isText()
	}
	_, err = p.program(t, forText)
	return p.Value(), err
}

func codeWords(t *thread, items []value) ([]uint32, error) {
	code := make([]uint32, len(items))
	for i, item := range items {
		if item.Kind() != object.KindInt {
			return nil, t.Errorf(object.TypeError, "an integer is required")
		}
		word, fits := item.Small()
		if !fits || word < 0 || word > math.MaxUint32 {
			return nil, t.Errorf(object.OverflowError, "regular expression code size limit exceeded")
		}
		code[i] = uint32(word)
	}
	return code, nil
}

func defineCopying(b *object.Builder) {
	itself := func(_ *thread, self value, _ object.Args) (value, error) { return self, nil }
	b.Method("__copy__($self, /)", "", itself)
	b.Method("__deepcopy__($self, memo, /)", "", itself)
	b.Generic()
}
