package vm

import (
	"fmt"
	"strings"

	"obtype/runtime/object"
	"obtype/runtime/types/exceptions"
)

var nameImport = object.NewName("__import__")

func importName(t *thread, f *frame, in *instr) (*instr, error) {
	stack := in.stack(f, 2)
	importer, err := t.OptionalItem(f.Func.Builtins, t.Name(nameImport).Value())
	if importer.IsNil() && err == nil {
		err = t.Errorf(object.ImportError, "__import__ not found")
	}
	if err != nil {
		return nil, err
	}
	module, err := t.Call(importer, in.name(f).Value(), f.Func.Globals.Value(), f.Locals.Or(object.None), stack[1], stack[0])
	return in.finish(f, module, err)
}

func importFrom(t *thread, f *frame, in *instr) (_ *instr, err error) {
	stack, name := in.stack(f, 2), in.name(f)
	module := stack[0]
	if stack[1], err = t.OptionalAttr(module, name); !stack[1].IsNil() || err != nil {
		return in.done(err)
	}
	// In a circular import, a submodule is in sys.modules before it is an attribute.
	moduleName, _ := t.OptionalAttr(module, t.Name(object.NameName))
	shown := "'<unknown module name>'"
	if moduleName.Kind() == object.KindStr {
		if stack[1] = t.Modules.GetString(moduleName.Str().S + "." + name.S); !stack[1].IsNil() {
			return in.next(), nil
		}
		shown = t.ReprOr(moduleName)
	} else {
		moduleName = object.None
	}
	path, location := object.None, "unknown location"
	if module.Kind() == object.KindModule {
		if file := object.As[object.Module](module).Dict().GetString("__file__"); file.Kind() == object.KindStr {
			path, location = file, file.Str().S
		}
	}
	if !path.IsNone() && t.IsInitializing(module) {
		shown = "partially initialized module " + shown + " (most likely due to a circular import)"
	}
	message := fmt.Sprintf("cannot import name %s from %s (%s)", t.ReprOr(name.Value()), shown, location)
	return nil, exceptions.RaiseImportError(t, object.ImportError, message, moduleName, path, name.Value())
}

func importStar(t *thread, f *frame, module value) error {
	names, err := t.OptionalAttrString(module, "__all__")
	listed := !names.IsNil()
	if !listed && err == nil {
		if names, err = t.OptionalAttr(module, t.Name(object.NameDict)); !names.IsNil() {
			names, err = t.MappingKeys(names)
		} else if err == nil {
			err = t.Errorf(object.ImportError, "from-import-* object has no __dict__ and no __all__")
		}
	}
	if err != nil {
		return err
	}
	if !t.IsSequence(names) {
		return t.Errorf(object.TypeError, "'%s' object does not support indexing", t.TypeName(names))
	}
	return t.Each(names, func(name value) error {
		if name.Kind() != object.KindStr {
			return badExportedName(t, module, name, listed)
		}
		if !listed && strings.HasPrefix(name.Str().S, "_") {
			return nil
		}
		v, err := t.GetAttr(module, name.Str())
		if err != nil {
			return err
		}
		return t.SetItem(f.Locals, name, v)
	})
}

func badExportedName(t *thread, module, name value, listed bool) error {
	moduleName, err := t.GetAttr(module, t.Name(object.NameName))
	switch {
	case err != nil:
		return err
	case moduleName.Kind() != object.KindStr:
		return t.Errorf(object.TypeError, "module __name__ must be a string, not %s", t.TypeName(moduleName))
	case listed:
		return t.Errorf(object.TypeError, "Item in %s.__all__ must be str, not %s", moduleName.Str().S, t.TypeName(name))
	}
	return t.Errorf(object.TypeError, "Key in %s.__dict__ must be str, not %s", moduleName.Str().S, t.TypeName(name))
}
