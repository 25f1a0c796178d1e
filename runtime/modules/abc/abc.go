// Package abc is the _abc module, beneath abc.ABCMeta.
package abc

import (
	"maps"
	"slices"
	"weak"

	"obtype/runtime/modules/weakref"
	"obtype/runtime/object"
	"obtype/runtime/types/sets"
)

type (
	value  = object.Value
	thread = object.Thread
	args   = object.Args
)

// data is an ABC's _abc_impl.
type data struct {
	object.Header
	registry, yes, no classSet
	// token is the world's when no was last emptied.
	token int
}

// classSet holds classes weakly, by their serial numbers.
type classSet map[uint64]weak.Pointer[object.Type]

// registrations counts calls of register, each of which outdates every negative answer.
type registrations struct{ token int }

var (
	dataType = object.Declare[data]("_abc._abc_data", nil)

	nameImpl         = object.NewName("_abc_impl")
	nameSubclassHook = object.NewName("__subclasshook__")
)

func (s *classSet) add(class value) {
	if *s == nil {
		*s = classSet{}
	}
	if n := len(*s); n >= 1024 && n&(n-1) == 0 {
		maps.DeleteFunc(*s, func(_ uint64, p weak.Pointer[object.Type]) bool { return p.Value() == nil })
	}
	(*s)[class.AsType().Serial] = weak.Make(class.AsType())
}

func (s classSet) has(class value) bool {
	if class.Kind() != object.KindType {
		return false
	}
	_, ok := s[class.AsType().Serial]
	return ok
}

func (s classSet) classes() (live []*object.Type) {
	for _, serial := range slices.Sorted(maps.Keys(s)) {
		if class := s[serial].Value(); class != nil && !class.Buried {
			live = append(live, class)
		}
	}
	return live
}

// Registered returns the virtual subclasses of an ABC, and runs no Python code.
func Registered(t *thread, class *object.Type) []*object.Type {
	if impl := class.Dict.GetStr(t.Name(nameImpl)); !impl.IsNil() && t.HasType(impl, dataType) {
		return object.As[data](impl).registry.classes()
	}
	return nil
}

func init() {
	dataType.Define(func(b *object.Builder) {
		b.Doc("The registry and caches of an abstract base class.")
		b.Slots.New = object.NewEmpty[data]
	})
	object.DeclareModule("_abc", func(m *object.ModuleBuilder) error {
		m.Doc("What abc.ABCMeta does natively.")
		m.Func("get_cache_token($module, /)", "Return a number that changes whenever a virtual subclass is registered.",
			func(t *thread, _ value, _ args) (value, error) {
				return t.Int(object.State[registrations](t).token), nil
			})
		m.Func("_abc_init($module, self, /)", "Find a new class's abstract methods.", initialize)
		withData := func(signature, doc string, f func(t *thread, d *data, a args) (value, error)) {
			m.Func(signature, doc, func(t *thread, _ value, a args) (value, error) {
				impl, err := t.GetAttr(a[0], t.Name(nameImpl))
				if err != nil {
					return object.Nil, err
				}
				if !t.HasType(impl, dataType) {
					return object.Nil, t.Errorf(object.TypeError, "_abc_impl is set to a wrong type")
				}
				return f(t, object.As[data](impl), a)
			})
		}
		withData("_abc_register($module, self, subclass, /)", "Add a virtual subclass.", register)
		withData("_abc_instancecheck($module, self, instance, /)", "What isinstance does with an ABC.", instanceCheck)
		withData("_abc_subclasscheck($module, self, subclass, /)", "What issubclass does with an ABC.", subclassCheck)
		withData("_get_dump($module, self, /)", "Return the registry and the caches.", dump)
		withData("_reset_registry($module, self, /)", "Forget the virtual subclasses.", func(_ *thread, d *data, _ args) (value, error) {
			d.registry = nil
			return object.None, nil
		})
		withData("_reset_caches($module, self, /)", "Forget earlier answers.", func(t *thread, d *data, _ args) (value, error) {
			d.yes, d.no = nil, nil
			t.ForgetVerdicts()
			return object.None, nil
		})
		return nil
	})
}

func initialize(t *thread, _ value, a args) (value, error) {
	class := a[0]
	names, err := abstractNames(t, class)
	if err == nil {
		err = t.SetAttrString(class, "__abstractmethods__", names)
	}
	if err != nil {
		return object.Nil, err
	}
	impl := object.Make[data](t, dataType)
	impl.token = object.State[registrations](t).token
	if err := t.SetAttr(class, t.Name(nameImpl), impl.Value()); err != nil || class.Kind() != object.KindType {
		return object.OrError(object.None, err)
	}
	// collections.abc tells match statements what is a sequence or a mapping.
	class.AsType().Modified()
	if declared := class.AsType().Dict.DeleteStr(t.Intern("__abc_tpflags__")); declared.IsInt() {
		flags := object.TypeFlags(declared.Int()) & collectionFlags
		if flags == collectionFlags {
			return object.Nil, t.Errorf(object.TypeError, "__abc_tpflags__ cannot be both Py_TPFLAGS_SEQUENCE and Py_TPFLAGS_MAPPING")
		}
		class.AsType().Flags |= flags
	}
	return object.None, nil
}

const collectionFlags = object.FlagSequence | object.FlagMapping

// abstractNames gathers the class's own abstract methods and the inherited ones that it leaves abstract.
func abstractNames(t *thread, class value) (value, error) {
	var names []value
	consider := func(name, method value) error {
		abstract, err := t.IsAbstract(method)
		if abstract {
			names = append(names, name)
		}
		return err
	}
	namespace, err := t.GetAttr(class, t.Name(object.NameDict))
	own := t.NewDict()
	if err == nil {
		if t.HasType(namespace, object.MappingProxyType) {
			namespace = object.As[object.MappingProxy](namespace).Mapping
		}
		err = own.Merge(t, namespace, nil)
	}
	for name, method := range own.All {
		if err == nil {
			err = consider(name, method)
		}
	}
	if err != nil {
		return object.Nil, err
	}
	bases, err := t.GetAttr(class, t.Name(object.NameBases))
	if err == nil {
		err = t.Each(bases, func(base value) error {
			inherited, err := t.OptionalAttrString(base, "__abstractmethods__")
			if inherited.IsNil() {
				return err
			}
			return t.Each(inherited, func(item value) error {
				name, err := t.AttributeName(item)
				if err != nil {
					return err
				}
				method, err := t.OptionalAttr(class, name)
				if err != nil {
					return err
				}
				return consider(item, method)
			})
		})
	}
	if err != nil {
		return object.Nil, err
	}
	return sets.NewFrozen(t, names)
}

func register(t *thread, d *data, a args) (value, error) {
	class, subclass := a[0], a[1]
	if subclass.Kind() != object.KindType {
		return object.Nil, t.Errorf(object.TypeError, "Can only register classes")
	}
	if already, err := t.IsSubclass(subclass, class); already || err != nil {
		return object.OrError(subclass, err)
	}
	if loops, err := t.IsSubclass(class, subclass); err != nil {
		return object.Nil, err
	} else if loops {
		return object.Nil, t.Errorf(object.RuntimeError, "Refusing to create an inheritance cycle")
	}
	d.registry.add(subclass)
	object.State[registrations](t).token++
	t.ForgetVerdicts()
	if class.Kind() == object.KindType && class.AsType().Has(collectionFlags) {
		passOnFlag(subclass.AsType(), class.AsType().Flags&collectionFlags)
	}
	return subclass, nil
}

func passOnFlag(class *object.Type, flag object.TypeFlags) {
	if class.Has(object.FlagImmutable) || class.Flags&collectionFlags == flag {
		return
	}
	class.Flags = class.Flags&^collectionFlags | flag
	for _, subclass := range class.Subclasses() {
		passOnFlag(subclass, flag)
	}
}

func instanceCheck(t *thread, d *data, a args) (value, error) {
	class := a[0]
	claimed, err := t.GetAttr(a[1], t.Name(object.NameClass))
	if err != nil {
		return object.Nil, err
	}
	actual := t.TypeOf(a[1]).Value()
	if yes := d.yes.has(claimed); yes || claimed.Is(actual) && d.token == object.State[registrations](t).token && d.no.has(claimed) {
		if claimed.Is(actual) && isStockCheck(t, class) {
			t.NoteVerdict(actual.AsType(), class.AsType(), yes)
		}
		return object.Bool(t.Judge(yes, object.ByABCCache, claimed, class, object.Nil)), nil
	}
	verdict, err := t.CallMethod(class, "__subclasscheck__", claimed)
	if err != nil || claimed.Is(actual) {
		return verdict, err
	}
	if truth, err := t.Truth(verdict); truth || err != nil {
		return object.OrError(verdict, err)
	}
	return t.CallMethod(class, "__subclasscheck__", actual)
}

// isStockCheck reports whether the running function is abc's own __instancecheck__, and all that isinstance calls for class.
func isStockCheck(t *thread, class value) bool {
	f := t.Frame
	if f == nil || t.Observer() != nil || class.Kind() != object.KindType || f.Code.QualName != "ABCMeta.__instancecheck__" {
		return false
	}
	module := t.Modules.GetString("abc")
	return module.Kind() == object.KindModule && object.As[object.Module](module).Dict() == f.Func.Globals &&
		t.Lookup(t.TypeOf(class), t.Name(object.NameInstanceCheck)).Is(f.Func.Value())
}

func subclassCheck(t *thread, d *data, a args) (value, error) {
	class, subclass := a[0], a[1]
	if subclass.Kind() != object.KindType {
		return object.Nil, t.Errorf(object.TypeError, "issubclass() arg 1 must be a class")
	}
	if token := object.State[registrations](t).token; d.token < token {
		d.no, d.token = nil, token
	}
	if yes := d.yes.has(subclass); yes || d.no.has(subclass) {
		return object.Bool(t.Judge(yes, object.ByABCCache, subclass, class, object.Nil)), nil
	}
	holds, ground, via, err := d.decide(t, class, subclass)
	switch {
	case err != nil:
		return object.Nil, err
	case !holds:
		d.no.add(subclass)
	case ground != object.ByRegistry || !via.Is(subclass):
		d.yes.add(subclass)
	}
	return object.Bool(t.Judge(holds, ground, subclass, class, via)), nil
}

// decide asks the hook, then the MRO, then the registry, then the ABC's own subclasses.
func (d *data) decide(t *thread, class, subclass value) (holds bool, ground object.Ground, via value, err error) {
	verdict, err := t.GetAttr(class, t.Name(nameSubclassHook))
	if err == nil {
		verdict, err = t.Call(verdict, subclass)
	}
	switch {
	case err != nil || verdict.IsBool():
		return verdict.IsTrue(), object.BySubclassHook, object.Nil, err
	case !verdict.IsNotImplemented():
		return false, 0, object.Nil, t.Errorf(object.AssertionError, "__subclasshook__ must return either False, True, or NotImplemented")
	case class.Kind() == object.KindType && subclass.AsType().IsSubtype(class.AsType()):
		return true, object.ByMRO, object.Nil, nil
	}
	t.Judge(false, object.ByMRO, subclass, class, object.Nil)
	if d.registry.has(subclass) {
		return true, object.ByRegistry, subclass, nil
	}
	for _, registered := range d.registry.classes() {
		if holds, err = t.IsSubclass(subclass, registered.Value()); holds || err != nil {
			return holds, object.ByRegistry, registered.Value(), err
		}
	}
	t.Judge(false, object.ByRegistry, subclass, class, object.Nil)
	children, err := t.CallMethod(class, "__subclasses__")
	if err == nil && children.Kind() != object.KindList {
		err = t.Errorf(object.TypeError, "__subclasses__() must return a list")
	}
	for i := 0; err == nil && i < len(children.List().Items); i++ {
		child := children.List().Items[i]
		if holds, err = t.IsSubclass(subclass, child); holds {
			return true, object.ByABCSubclass, child, nil
		}
	}
	return false, object.ByABCSubclass, object.Nil, err
}

func dump(t *thread, d *data, _ args) (value, error) {
	parts := t.NewTuple(object.None, object.None, object.None, t.Int(d.token))
	for i, classes := range []classSet{d.registry, d.yes, d.no} {
		set := sets.New(t)
		for _, class := range classes.classes() {
			ref, err := weakref.New(t, t.Type(weakref.RefType), class.Value(), object.Nil)
			if err == nil {
				err = set.Add(t, ref)
			}
			if err != nil {
				return object.Nil, err
			}
		}
		parts.Items[i] = set.Value()
	}
	return parts.Value(), nil
}
