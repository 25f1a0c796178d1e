package pickle

import (
	"strings"

	"obtype/runtime/object"
	"obtype/runtime/text"
	"obtype/runtime/types/container"
)

var nameReduceEx = object.NewName("__reduce_ex__")

// saveObject writes what has no instruction of its own: by name, or by the recipe it gives.
func (p *pickler) saveObject(t *object.Thread, v object.Value) error {
	recipe, byName, err := p.findCustomRecipe(t, v)
	if recipe.IsNil() && !byName && err == nil {
		if done, err := p.savePlain(t, v); done || err != nil {
			return err
		}
		recipe, err = p.askForRecipe(t, v)
	}
	switch {
	case err != nil:
		return err
	case recipe.IsNil() && v.Kind() == object.KindType:
		return p.saveClass(t, v)
	case recipe.IsNil() || recipe.Kind() == object.KindStr:
		return p.saveGlobal(t, v, recipe)
	case recipe.Kind() != object.KindTuple:
		return picklingError.errorf(t, "__reduce__ must return a string or tuple")
	}
	defer t.Release(t.Hold(recipe))
	return p.saveRecipe(t, v, recipe.Tuple().Items)
}

// findCustomRecipe asks the pickler's hooks and copyreg. Failing those, a class or function goes by its name.
func (p *pickler) findCustomRecipe(t *object.Thread, v object.Value) (recipe object.Value, byName bool, err error) {
	if !p.override.IsNil() {
		if recipe, err := t.Call(p.override, v); !recipe.IsNotImplemented() {
			return recipe, false, err
		}
	}
	if v.Exact() == object.KindType || v.Exact() == object.KindFunction {
		return object.Nil, true, nil
	}
	reducer, err := p.findReducer(t, container.Class(t, v))
	if !reducer.IsNil() {
		recipe, err = t.Call(reducer, v)
	}
	return recipe, v.Kind() == object.KindType, err
}

func (p *pickler) findReducer(t *object.Thread, class object.Value) (_ object.Value, err error) {
	if !p.dispatch.IsNil() {
		return t.OptionalItem(p.dispatch, class)
	}
	if p.registered == nil {
		if p.registered, err = dispatchTable.dict(t); err != nil {
			return object.Nil, err
		}
	}
	return p.registered.Get(t, class)
}

// savePlain writes an instance that leaves pickling to object, without making its recipe.
func (p *pickler) savePlain(t *object.Thread, v object.Value) (done bool, err error) {
	if p.protocol < 2 {
		return false, nil
	}
	state, err := t.PlainState(v)
	if state.IsNil() {
		return false, err
	}
	defer t.Release(t.Hold(state))
	if err = p.saveThen(t, opNewObj, container.Class(t, v), t.Tuple()); err != nil {
		return true, err
	}
	if p.rememberCreated(v); !state.IsNone() {
		err = p.saveThen(t, opBuild, state)
	}
	return true, err
}

// rememberCreated prefers an earlier copy, which there is if the arguments led back to v.
func (p *pickler) rememberCreated(v object.Value) {
	if p.knows(v) {
		p.emit(opPop)
		p.recall(v)
	} else {
		p.remember(v)
	}
}

func (p *pickler) askForRecipe(t *object.Thread, v object.Value) (object.Value, error) {
	name, class := t.Name(nameReduceEx), t.TypeOf(v)
	if v.IsHeap() && t.Observer() == nil && class.SlotOwner(object.SlotGetAttr) == object.ObjectType &&
		t.Lookup(class, name).Kind() == object.KindMethodDescriptor && v.Header().OwnAttribute(name).IsNil() {
		return t.CallSpecial(v, name, t.Int(p.protocol)) // which binds no method
	}
	reducer, err := t.OptionalAttr(v, name)
	if !reducer.IsNil() {
		return t.Call(reducer, t.Int(p.protocol))
	}
	if err == nil {
		reducer, err = t.OptionalAttrString(v, "__reduce__")
	}
	if !reducer.IsNil() {
		return t.Call(reducer)
	}
	if err == nil {
		err = picklingError.errorf(t, "can't pickle '%s' object: %s", t.TypeName(v), t.ReprOr(v))
	}
	return object.Nil, err
}

func (p *pickler) saveClass(t *object.Thread, class object.Value) error {
	// The types of the singletons have no name to be found under.
	for _, singleton := range [...]object.Value{object.None, object.Ellipsis, object.NotImplemented} {
		if t.TypeOf(singleton) == class.AsType() {
			return p.saveCall(t, class, t.Type(object.TypeType).Value(), singleton)
		}
	}
	return p.saveGlobal(t, class, object.Nil)
}

// saveCall writes v as function(*args).
func (p *pickler) saveCall(t *object.Thread, v, function object.Value, args ...object.Value) error {
	return p.saveRecipe(t, v, object.Args{function, t.Tuple(args...)})
}

// The parts of a recipe.
const (
	partFunction = iota
	partArgs
	partState
	partListItems
	partDictItems
	partStateSetter
	partCount
)

func checkRecipe(t *object.Thread, recipe object.Args) error {
	const element = "%s element of the tuple returned by __reduce__ must be %s, not %s"
	given := func(part int) bool { return !recipe.Opt(part).IsNilOrNone() }
	switch {
	case len(recipe) <= partArgs || len(recipe) > partCount:
		return picklingError.errorf(t, "tuple returned by __reduce__ must contain 2 through 6 elements")
	case !t.IsCallable(recipe[partFunction]):
		return picklingError.errorf(t, "first item of the tuple returned by __reduce__ must be callable")
	case recipe[partArgs].Kind() != object.KindTuple:
		return picklingError.errorf(t, "second item of the tuple returned by __reduce__ must be a tuple")
	case given(partListItems) && !t.IsIterator(recipe[partListItems]):
		return picklingError.errorf(t, element, "fourth", "an iterator", t.TypeName(recipe[partListItems]))
	case given(partDictItems) && !t.IsIterator(recipe[partDictItems]):
		return picklingError.errorf(t, element, "fifth", "an iterator", t.TypeName(recipe[partDictItems]))
	case given(partStateSetter) && !t.IsCallable(recipe[partStateSetter]):
		return picklingError.errorf(t, element, "sixth", "a function", t.TypeName(recipe[partStateSetter]))
	}
	return nil
}

func (p *pickler) saveRecipe(t *object.Thread, v object.Value, recipe object.Args) error {
	err := checkRecipe(t, recipe)
	if err == nil {
		err = p.saveCreation(t, v, recipe[partFunction], recipe[partArgs])
	}
	if err != nil {
		return err
	}
	p.rememberCreated(v)
	if items := recipe.Opt(partListItems); !items.IsNilOrNone() {
		err = p.saveBatches(t, items, p.save, opAppend, opAppends)
	}
	if items := recipe.Opt(partDictItems); err == nil && !items.IsNilOrNone() {
		err = p.saveBatches(t, items, p.savePair, opSetItem, opSetItems)
	}
	switch state, setter := recipe.Opt(partState), recipe.Opt(partStateSetter); {
	case err != nil || state.IsNilOrNone():
	case setter.IsNilOrNone():
		err = p.saveThen(t, opBuild, state)
	default:
		err = p.saveThen(t, opTuple2, setter, v, state)
		p.out = append(p.out, opReduce, opPop)
	}
	return err
}

// saveCreation writes function(*args), which for two helpers of copyreg has instructions of its own.
func (p *pickler) saveCreation(t *object.Thread, v, function, args object.Value) error {
	if p.protocol >= 2 {
		switch name, err := t.OptionalAttr(function, t.Name(object.NameName)); {
		case err != nil:
			return err
		case name.Kind() != object.KindStr:
		case name.Str().S == "__newobj__":
			return p.saveNew(t, v, args.Tuple().Items)
		case name.Str().S == "__newobj_ex__":
			return p.saveNewWithKeywords(t, args.Tuple().Items)
		}
	}
	return p.saveThen(t, opReduce, function, args)
}

func (p *pickler) saveNew(t *object.Thread, v object.Value, args []object.Value) error {
	switch {
	case len(args) == 0:
		return picklingError.errorf(t, "__newobj__ arglist is empty")
	case args[0].Kind() != object.KindType:
		return picklingError.errorf(t, "args[0] from __newobj__ args is not a type")
	}
	switch class, err := t.OptionalAttr(v, t.Name(object.NameClass)); {
	case err != nil:
		return err
	case !class.Or(container.Class(t, v)).Is(args[0]):
		return picklingError.errorf(t, "args[0] from __newobj__ args has the wrong class")
	}
	err := p.save(t, args[0])
	if err == nil {
		err = p.saveNewTuple(t, args[1:])
	}
	p.emit(opNewObj)
	return err
}

func (p *pickler) saveNewWithKeywords(t *object.Thread, args []object.Value) error {
	const item = "%s item from NEWOBJ_EX argument tuple must be a %s, not %s"
	switch {
	case len(args) != 3:
		return picklingError.errorf(t, "length of the NEWOBJ_EX argument tuple must be exactly 3, not %d", len(args))
	case args[0].Kind() != object.KindType:
		return picklingError.errorf(t, item, "first", "class", t.TypeName(args[0]))
	case args[1].Kind() != object.KindTuple:
		return picklingError.errorf(t, item, "second", "tuple", t.TypeName(args[1]))
	case args[2].Kind() != object.KindDict:
		return picklingError.errorf(t, item, "third", "dict", t.TypeName(args[2]))
	case p.protocol >= 4:
		return p.saveThen(t, opNewObjEx, args...)
	}
	partial, err := t.ImportFrom("functools", "partial")
	if err != nil {
		return err
	}
	create, err := t.GetAttr(args[0], t.Name(object.NameNew))
	if err == nil {
		create, err = t.CallDict(partial, append([]object.Value{create, args[0]}, args[1].Tuple().Items...), args[2].Dict())
	}
	if err != nil {
		return err
	}
	return p.saveThen(t, opReduce, create, t.Tuple())
}

// saveGlobal writes where v can be imported from; name may be Nil.
func (p *pickler) saveGlobal(t *object.Thread, v, name object.Value) error {
	module, name, err := locate(t, v, name)
	if err != nil {
		return err
	}
	codes, err := extensionCodes.dict(t)
	if err != nil {
		return err
	}
	if p.protocol >= 2 && codes.Len() > 0 {
		if code, err := codes.Get(t, t.Tuple(module, name)); err != nil {
			return err
		} else if !code.IsNil() {
			return p.saveExtension(t, code)
		}
	}
	if p.protocol >= 4 {
		err = p.saveThen(t, opStackGlobal, module, name)
	} else {
		err = p.saveDottedName(t, module, strings.Split(name.Str().S, "."))
	}
	p.remember(v)
	return err
}

// locate returns the module and name of v, having made sure that they lead to it.
func locate(t *object.Thread, v, given object.Value) (moduleName, name object.Value, err error) {
	if name = given; name.IsNil() {
		if name, err = t.OptionalAttr(v, t.Name(object.NameQualName)); name.IsNil() && err == nil {
			name, err = t.GetAttr(v, t.Name(object.NameName))
		}
	}
	if err == nil && name.Kind() != object.KindStr {
		err = t.Errorf(object.TypeError, "must be str, not %s", t.TypeName(name))
	}
	if err != nil {
		return moduleName, name, err
	}
	if isLocal(name.Str()) {
		return moduleName, name, t.Errorf(object.AttributeError, "Can't get local object %s", t.ReprOr(name))
	}
	if moduleName, err = homeOf(t, v, name.Str()); err != nil {
		return moduleName, name, err
	}
	var module object.Value
	if moduleName.Kind() == object.KindStr {
		module, err = t.Import(moduleName.Str().S)
	}
	if module.IsNil() || err != nil {
		return moduleName, name, picklingError.errorf(t, "Can't pickle %s: import of module %s failed", t.ReprOr(v), t.ReprOr(moduleName))
	}
	switch found, _ := resolve(t, module, name.Str()); {
	case found.IsNil():
		err = picklingError.errorf(t, "Can't pickle %s: attribute lookup %s on %s failed", t.ReprOr(v), name.Str().S, moduleName.Str().S)
	case !found.Is(v):
		err = picklingError.errorf(t, "Can't pickle %s: it's not the same object as %s.%s", t.ReprOr(v), moduleName.Str().S, name.Str().S)
	}
	return moduleName, name, err
}

// homeOf is v.__module__, or else the name of a loaded module that has v.
func homeOf(t *object.Thread, v object.Value, path *object.Str) (object.Value, error) {
	if name, err := t.OptionalAttr(v, t.Name(object.NameModule)); err != nil || !name.IsNilOrNone() {
		return name, err
	}
	main := t.Intern("__main__")
	for name, module := range t.Modules.All {
		if module.IsNone() || name.Kind() == object.KindStr && (name.Str().S == main.S || name.Str().S == "__mp_main__") {
			continue
		}
		if found, _ := resolve(t, module, path); found.Is(v) {
			return name, nil
		}
	}
	return main.Value(), nil
}

func (p *pickler) saveExtension(t *object.Thread, code object.Value) error {
	switch n, err := t.ToInt(code); {
	case err != nil:
		return err
	case n <= 0 || n >= 1<<31:
		return t.Errorf(object.RuntimeError, "extension code %d is out of range", n)
	case n < 1<<8:
		p.emitNumber(opExt1, n, 1)
	case n < 1<<16:
		p.emitNumber(opExt2, n, 2)
	default:
		p.emitNumber(opExt4, n, 4)
	}
	return nil
}

// saveDottedName writes a name for the protocols that reach nested ones only through getattr.
func (p *pickler) saveDottedName(t *object.Thread, module object.Value, path []string) (err error) {
	last := len(path) - 1
	if last == 0 {
		return p.saveName(t, module, t.Str(path[0]))
	}
	getattr, err := container.Builtin(t, "getattr")
	if err == nil {
		err = p.save(t, getattr)
	}
	pack := byte(opTuple2)
	if p.protocol < 2 {
		pack = opTuple
		p.emit(opMark)
	}
	if err == nil {
		err = p.saveDottedName(t, module, path[:last])
	}
	if err == nil {
		err = p.saveThen(t, pack, t.Str(path[last]))
	}
	p.emit(opReduce)
	return err
}

func (p *pickler) saveName(t *object.Thread, module, name object.Value) (err error) {
	if p.fixImports && p.protocol < 3 {
		if module, name, err = translate(t, namesToPython2, module, name); err != nil {
			return err
		}
	}
	for i, identifier := range [...]*object.Str{module.Str(), name.Str()} {
		if p.protocol < 3 && !identifier.IsASCII() || text.HasSurrogates(identifier.S) {
			return picklingError.errorf(t, "can't pickle %s identifier '%s' using pickle protocol %d",
				[...]string{"module", "global"}[i], identifier.S, p.protocol)
		}
	}
	p.emitLine(opGlobal, module.Str().S+"\n"+name.Str().S)
	return nil
}
