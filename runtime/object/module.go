package object

import (
	"maps"
	"slices"
	"strings"
)

// Module is a module. Its namespace is its instance dict.
type Module struct {
	Header
	// Native says that the module was written in Go.
	Native bool
}

// Dict returns the module's namespace.
func (m *Module) Dict() *Dict { return m.ExistingDict() }

// NewModule returns an empty module, as types.ModuleType(name) does.
func (t *Thread) NewModule(name string) *Module { return t.NewModuleIn(name, t.NewDict()) }

// NewModuleIn is NewModule with a given namespace.
func (t *Thread) NewModuleIn(name string, namespace *Dict) *Module {
	m := Make[Module](t, ModuleType)
	m.SetInstanceDict(namespace)
	m.Reset(t, t.Intern(name).Value(), None)
	return m
}

// Reset sets the attributes that every module starts with.
func (m *Module) Reset(t *Thread, name, doc Value) {
	d := m.Dict()
	d.SetStr(t.Name(NameName), name)
	d.SetStr(t.Name(NameDoc), doc)
	for _, key := range [...]string{"__package__", "__loader__", "__spec__"} {
		d.SetString(t, key, None)
	}
}

var nativeModules = map[string][]func(*ModuleBuilder) error{}

// DeclareModule describes a native module. Call it from init; define runs when
// the module is imported. Several declarations of one name add up.
func DeclareModule(name string, define func(*ModuleBuilder) error) {
	nativeModules[name] = append(nativeModules[name], define)
}

// NativeModuleNames lists the declared modules in order.
func NativeModuleNames() []string { return slices.Sorted(maps.Keys(nativeModules)) }

// IsNativeModule reports whether a module of this name was declared.
func IsNativeModule(name string) bool { return nativeModules[name] != nil }

// FillNativeModule runs the definitions of the native module name in m.
func (t *Thread) FillNativeModule(name string, m *Module) error {
	m.Native = true
	builder := &ModuleBuilder{T: t, Module: m, name: t.Intern(name)}
	for _, define := range nativeModules[name] {
		if err := define(builder); err != nil {
			return err
		}
	}
	return nil
}

// ModuleBuilder fills in a native module for one world.
type ModuleBuilder struct {
	T      *Thread
	Module *Module
	name   *Str
}

// Doc sets the docstring.
func (m *ModuleBuilder) Doc(doc string) { m.Set("__doc__", m.T.Str(doc)) }

// Rename gives the module, and the functions added from now on, another name than the one it is imported by.
func (m *ModuleBuilder) Rename(name string) {
	m.name = m.T.Intern(name)
	m.Set("__name__", m.name.Value())
}

// Set binds a name.
func (m *ModuleBuilder) Set(name string, value Value) { m.Module.Dict().SetString(m.T, name, value) }

// Type binds a native type under its own name.
func (m *ModuleBuilder) Type(spec *Spec) {
	typ := m.T.Type(spec)
	m.Set(typ.ShortName(), typ.Value())
}

// Func adds a function, whose self is the module; signature is as NativeDef describes.
func (m *ModuleBuilder) Func(signature, doc string, f Native) *NativeDef {
	return m.add(NewNativeDef(signature, doc, f))
}

// RawFunc adds a function that binds its own arguments.
func (m *ModuleBuilder) RawFunc(signature, doc string, f CallFunc) *NativeDef {
	return m.add(NewRawDef(signature, doc, f))
}

func (m *ModuleBuilder) add(def *NativeDef) *NativeDef {
	def.module = m.name.S
	function := m.T.NewBuiltin(def, m.Module.Value())
	function.Module = m.name.Value()
	m.Set(def.Name, function.Value())
	return def
}

// moduleExceptions holds the classes that Exception made, by their full names.
type moduleExceptions struct{ classes *Dict }

// Exception adds an exception class, named as in "struct.error", that behaves as
// a class statement's would. Fresh copies of the module share it.
func (m *ModuleBuilder) Exception(fullName string, base *Spec) (*Type, error) {
	t, made := m.T, State[moduleExceptions](m.T)
	if made.classes == nil {
		made.classes = t.NewDict()
	}
	if made.classes.GetString(fullName).IsNil() {
		dot, namespace := strings.LastIndexByte(fullName, '.'), t.NewDict()
		namespace.SetStr(t.Name(NameModule), t.Str(fullName[:dot]))
		class, err := t.NewClass(fullName[dot+1:], []*Type{t.Type(base)}, namespace)
		if err != nil {
			return nil, err
		}
		made.classes.SetString(t, fullName, class.Value())
	}
	class := made.classes.GetString(fullName).AsType()
	m.Set(class.Name, class.Value())
	return class, nil
}
