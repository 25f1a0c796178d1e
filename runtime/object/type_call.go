package object

import (
	"slices"
	"strings"
)

var nameAbstractMethods = NewName("__abstractmethods__")

// typeCall is type.__call__: __new__, then __init__ if the result is an instance of the class.
func typeCall(t *Thread, self Value, args []Value, keywords *Tuple) (Value, error) {
	class := self.AsType()
	if class.spec == TypeType {
		switch given := len(args) - keywords.Len(); {
		case given == 1 && keywords != nil:
			return Nil, t.CheckNoKeywords("type", keywords)
		case given == 1:
			return t.TypeOf(args[0]).Value(), nil
		case given != 3:
			return Nil, t.Errorf(TypeError, "type() takes 1 or 3 arguments")
		}
	}
	if class.Slots.New == nil {
		return Nil, t.Errorf(TypeError, "cannot create '%s' instances", class.Name)
	}
	instance, err := traced(t, class, SlotNew, class.Slots.New)(t, class, args, keywords)
	if err != nil {
		return Nil, err
	}
	return t.Initialize(class, instance, args, keywords)
}

// Initialize ends a call of a class, whose __new__ has given instance.
func (t *Thread) Initialize(class *Type, instance Value, args []Value, keywords *Tuple) (Value, error) {
	// object.__init__ has nothing to add to what __new__ accepted.
	actual := t.TypeOf(instance)
	if actual.SlotOwner(SlotInit) == ObjectType && actual == class && t.observer == nil {
		return instance, nil
	}
	if actual.Slots.Init != nil && actual.IsSubtype(class) {
		held := t.Reserve(1)
		held[0] = instance
		err := traced(t, actual, SlotInit, actual.Slots.Init)(t, instance, args, keywords)
		t.Release(1)
		if err != nil {
			return Nil, err
		}
	}
	return instance, nil
}

// A Recipe is what calling a class written in Python starts with. The zero Recipe leaves it to the metaclass.
type Recipe struct {
	// New is a __new__ written in Python.
	New *Function
	// Init is an __init__ written in Python. If IsPlain, __new__ only calls NewInstance.
	Init    *Function
	IsPlain bool
	// IsBare says that a call without arguments is only NewInstance.
	IsBare bool

	// The recipe holds for a version of the class and a stamp of its metaclass.
	version, stamp uint64
}

// RecipeOf returns a class's recipe.
func (t *Thread) RecipeOf(class *Type) *Recipe {
	if r := &class.recipe; r.version != class.version || r.stamp != class.Stamp() || r.stamp == 0 {
		t.findRecipe(class)
	}
	return &class.recipe
}

func (t *Thread) findRecipe(class *Type) {
	var r Recipe
	isPlain := class.SlotOwner(SlotNew) == ObjectType && class.native == ObjectType && !class.Has(FlagAbstract)
	switch create, init := t.Lookup(class, t.Name(NameNew)), t.Lookup(class, t.Name(NameInit)); {
	case class.Type().SlotOwner(SlotCall) != TypeType:
	case class.SlotIsDynamic(SlotNew):
		// Calling looks __new__ up as any attribute of the class.
		if create.IsExactly(KindStaticMethod) && As[Wrapped](create).Func.IsExactly(KindFunction) && t.dynamic == &dynamicSlots &&
			class.Type().SlotOwner(SlotGetAttr) == TypeType && !t.isDataDescriptor(t.Lookup(class.Type(), t.Name(NameNew))) {
			if r.New = As[Wrapped](create).Func.Function(); init.IsExactly(KindFunction) {
				r.Init = init.Function()
			}
		}
	case init.Kind() != KindFunction:
		r.IsBare = isPlain && class.SlotOwner(SlotInit) == ObjectType
	case isPlain:
		r.Init, r.IsPlain = init.Function(), true
	case class.Slots.New != nil && class.kind != KindType && t.dynamic == &dynamicSlots:
		r.Init = init.Function()
	}
	if class.version != 0 {
		r.version, r.stamp = class.version, t.StampOf(class.Value())
	}
	class.recipe = r
}

// CheckInitResult enforces that __init__ returns None.
func (t *Thread) CheckInitResult(result Value) error {
	if result.IsNone() {
		return nil
	}
	return t.Errorf(TypeError, "__init__() should return None, not '%s'", t.TypeName(result))
}

// objectNew is object.__new__. It lets extra arguments pass only if they are meant for an overriding __init__.
func objectNew(t *Thread, class *Type, args []Value, _ *Tuple) (Value, error) {
	switch {
	case len(args) > 0 && class.SlotOwner(SlotNew) != ObjectType:
		return Nil, t.Errorf(TypeError, "object.__new__() takes exactly one argument (the type to instantiate)")
	case len(args) > 0 && class.SlotOwner(SlotInit) == ObjectType:
		return Nil, t.Errorf(TypeError, "%s() takes no arguments", class.Name)
	case class.Has(FlagAbstract):
		return Nil, t.refuseAbstract(class)
	}
	return t.allocate(class).Value(), nil
}

// objectInit is object.__init__, the mirror of objectNew.
func objectInit(t *Thread, self Value, args []Value, _ *Tuple) error {
	switch class := t.TypeOf(self); {
	case len(args) == 0:
	case class.SlotOwner(SlotInit) != ObjectType:
		return t.Errorf(TypeError, "object.__init__() takes exactly one argument (the instance to initialize)")
	case class.SlotOwner(SlotNew) == ObjectType:
		return t.Errorf(TypeError, "%s.__init__() takes exactly one argument (the instance to initialize)", class.Name)
	}
	return nil
}

// AbstractInstantiation is the event of calling a class that still has abstract methods.
type AbstractInstantiation struct {
	Class   *Type
	Missing []string
}

func (t *Thread) refuseAbstract(class *Type) error {
	methods, err := getAbstractMethods(t, class.Value())
	if err != nil {
		return err
	}
	var names []string
	err = t.Each(methods, func(name Value) error {
		if name.Kind() != KindStr {
			return t.Errorf(TypeError, "sequence item %d: expected str instance, %s found", len(names), t.TypeName(name))
		}
		names = append(names, name.Str().S)
		return nil
	})
	if err != nil {
		return err
	}
	slices.Sort(names)
	return t.fail(&AbstractInstantiation{class, names}, "Can't instantiate abstract class %s without an implementation for abstract method%s '%s'",
		class.Name, pick(len(names) > 1, "s", ""), strings.Join(names, "', '"))
}

// newFunction returns the __new__ that exposes a native type's New slot.
func (t *Thread) newFunction(owner *Type) Value {
	def := NewRawDef("__new__($type, *args, **kwargs)", "Make a new instance of the given class.", callNativeNew)
	def.owner = owner
	return t.NewBuiltin(def, owner.Value()).Value()
}

func isNativeNew(v Value) bool {
	return v.Kind() == KindBuiltin && As[Builtin](v).Def.Name == "__new__" && As[Builtin](v).Self.Kind() == KindType
}

func callNativeNew(t *Thread, self Value, args []Value, keywords *Tuple) (Value, error) {
	owner := self.AsType()
	if len(args) == keywords.Len() {
		return Nil, t.Errorf(TypeError, "%s.__new__(): not enough arguments", owner.Name)
	}
	if args[0].Kind() != KindType || args[0].AsType().Classic {
		return Nil, t.Errorf(TypeError, "%s.__new__(X): X is not a type object (%s)", owner.Name, t.TypeName(args[0]))
	}
	class := args[0].AsType()
	if !class.IsSubtype(owner) {
		return Nil, t.Errorf(TypeError, "%[1]s.__new__(%[2]s): %[2]s is not a subtype of %[1]s", owner.Name, class.Name)
	}
	// The nearest native __new__ knows the instance's struct; an earlier one would leave it half made.
	nearest := class
	for nearest.SlotIsDynamic(SlotNew) {
		nearest = nearest.Base
	}
	if nearest.slotOwner[SlotNew] != owner.slotOwner[SlotNew] {
		return Nil, t.Errorf(TypeError, "%s.__new__(%s) is not safe, use %s.__new__()", owner.Name, class.Name, nearest.Name)
	}
	return owner.Slots.New(t, class, args[1:], keywords)
}
