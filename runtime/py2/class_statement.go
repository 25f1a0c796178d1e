package py2

import "obtype/runtime/object"

// MetaclassErrorPrefix starts a TypeError that the runtime raises while a class statement calls its metaclass.
const MetaclassErrorPrefix = "Error when calling the metaclass bases\n    "

// buildClass runs a class statement: the body first, and then whatever chooseMetaclass finds.
func buildClass(t *thread, _ value, args arguments) (value, error) {
	body := args[0].Function()
	s := &object.ClassStatement{Name: args[1].Str(), WrittenBases: t.NewTuple(args[2:]...)}
	class, err := s.Run(t, body, func(namespace *object.Dict) (value, object.MetaclassSource) {
		return chooseMetaclass(t, namespace, s.Bases.Items, body.Globals)
	})
	if t.Matches(err, object.TypeError) && s.Scan != nil {
		if e := err.(*object.Exception); !wasSeen(e) && e.Args.Len() == 1 && e.Args.Items[0].Kind() == object.KindStr {
			e.Args = t.NewTuple(t.Str(MetaclassErrorPrefix + e.Args.Items[0].Str().S))
		}
	}
	return class, err
}

// chooseMetaclass takes the first of: __metaclass__ in the body, the class of
// the first base, the module's __metaclass__, and classobj.
func chooseMetaclass(t *thread, namespace *object.Dict, bases []value, globals *object.Dict) (value, object.MetaclassSource) {
	if chosen := namespace.GetString("__metaclass__"); !chosen.IsNil() {
		return chosen, object.FromBody
	}
	if len(bases) > 0 {
		claimed, _ := t.OptionalAttr(bases[0], t.Name(object.NameClass))
		return claimed.Or(t.TypeOf(bases[0]).Value()), object.FromFirstBase
	}
	if chosen := globals.GetString("__metaclass__"); !chosen.IsNil() {
		return chosen, object.FromGlobal
	}
	return t.Type(ClassType).Value(), object.FromDefault
}
