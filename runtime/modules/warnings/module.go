package warnings

import "obtype/runtime/object"

func init() {
	object.DeclareModule("_warnings", func(m *object.ModuleBuilder) error {
		m.Doc("The filtering of warnings, under the warnings module.")
		m.Func("warn($module, /, message, category=None, stacklevel=1, source=None, *, skip_file_prefixes=<unrepresentable>)",
			"Issue a warning. The filters decide whether it is shown, ignored or raised.", warn)
		m.Func("warn_explicit($module, /, message, category, filename, lineno, module=<unrepresentable>, registry=None, module_globals=None, source=None)",
			"Issue a warning against a given line.", warnExplicit)
		m.Func("_filters_mutated($module, /)", "Note that the filters have changed.",
			func(t *object.Thread, _ object.Value, _ object.Args) (object.Value, error) {
				stateOf(t).version++
				return object.None, nil
			})
		s := stateOf(m.T)
		m.Set("filters", s.filters)
		m.Set("_onceregistry", s.onceRegistry)
		m.Set("_defaultaction", s.defaultAction)
		return nil
	})
}

func warn(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	w := warning{message: args[0], category: args.Opt(1), source: args.Opt(3)}
	stackLevel, err := t.ToInt(args.Opt(2).Or(t.Int(1)))
	if err != nil {
		return object.Nil, err
	}
	if t.HasType(w.message, object.Warning) {
		w.category = t.TypeOf(w.message).Value()
	} else if w.category.IsNilOrNone() {
		w.category = t.Type(object.UserWarning).Value()
	}
	if ok, _ := t.IsSubclass(w.category, t.Type(object.Warning).Value()); !ok {
		return object.Nil, t.Errorf(object.TypeError, "category must be a Warning subclass, not '%s'", t.TypeName(w.category))
	}
	prefixes := args.Opt(4).Or(t.Tuple())
	if prefixes.Kind() != object.KindTuple {
		return object.Nil, t.ArgumentError("warn", "argument 'skip_file_prefixes'", "tuple", prefixes)
	}
	for _, prefix := range prefixes.Tuple().Items {
		if prefix.Kind() != object.KindStr {
			return object.Nil, t.Errorf(object.TypeError, "Found non-str '%s' in skip_file_prefixes.", t.TypeName(prefix))
		}
		stackLevel = max(stackLevel, 2)
	}
	w.locate(t, stackLevel, prefixes.Tuple().Items)
	return object.None, w.issue(t)
}

func warnExplicit(t *object.Thread, _ object.Value, args object.Args) (object.Value, error) {
	if args[2].Kind() != object.KindStr {
		return object.Nil, t.ArgumentError("warn_explicit", "argument 'filename'", "str", args[2])
	}
	line, err := t.ToInt(args[3])
	if err != nil {
		return object.Nil, err
	}
	if globals := args.Opt(6); !globals.IsNilOrNone() && globals.Kind() != object.KindDict {
		return object.Nil, t.Errorf(object.TypeError, "module_globals must be a dict, not '%s'", t.TypeName(globals))
	}
	w := warning{message: args[0], category: args[1], filename: args[2], line: line, module: args.Opt(4), registry: args.Opt(5), source: args.Opt(7)}
	return object.None, w.issue(t)
}
