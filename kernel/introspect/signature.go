package introspect

import (
	"strings"

	"obtype/runtime/bytecode"
	"obtype/runtime/object"
)

// signature returns what one writes between the brackets to call v, and whether that is known.
func signature(t *object.Thread, v object.Value) (parameters []string, known bool) {
	switch v = unwrap(t, v); v.Kind() {
	case object.KindFunction:
		return functionParameters(t, v.Function()), true
	case object.KindMethod:
		if f := unwrap(t, object.As[object.Method](v).Func); f.Kind() == object.KindFunction {
			return withoutFirst(functionParameters(t, f.Function())), true
		}
	case object.KindBuiltin:
		return textParameters(object.As[object.Builtin](v).Def.Signature(), true)
	case object.KindMethodDescriptor:
		return textParameters(object.As[object.MethodDescriptor](v).Def.Signature(), false)
	case object.KindType:
		return classParameters(t, v.AsType())
	case object.KindOther:
		if v.IsHeap() {
			if call := t.Lookup(t.TypeOf(v), t.Intern("__call__")); call.Kind() == object.KindFunction {
				return withoutFirst(functionParameters(t, call.Function())), true
			}
		}
	}
	return nativeParameters(t, v)
}

// nativeParameters asks a native object for its __text_signature__.
func nativeParameters(t *object.Thread, v object.Value) ([]string, bool) {
	if v.IsNil() || t.TypeOf(v).Spec() == nil {
		return nil, false
	}
	text := Scope{T: t}.attribute(guess{value: v, class: t.TypeOf(v)}, t.Intern("__text_signature__")).value
	if text.Kind() != object.KindStr {
		return nil, false
	}
	return textParameters(text.Str().S, v.Kind() != object.KindSlotWrapper)
}

// classParameters takes the constructor that stands first in the MRO.
func classParameters(t *object.Thread, class *object.Type) ([]string, bool) {
	for _, base := range class.MRO {
		if base.Spec() != nil {
			return nativeParameters(t, base.Value())
		}
		for _, name := range []string{"__init__", "__new__"} {
			if f := unwrap(t, base.Dict.GetString(name)); f.Kind() == object.KindFunction {
				return withoutFirst(functionParameters(t, f.Function())), true
			}
		}
	}
	return nil, false
}

// unwrap looks through classmethod, staticmethod and functools.wraps.
func unwrap(t *object.Thread, v object.Value) object.Value {
	const maxWrappers = 100 // __wrapped__ can form a loop
	for range maxWrappers {
		var inner object.Value
		if kind := v.Kind(); kind == object.KindClassMethod || kind == object.KindStaticMethod {
			inner = object.As[object.Wrapped](v).Func
		} else if v.IsHeap() && kind != object.KindType {
			inner = v.Header().OwnAttribute(t.Intern("__wrapped__"))
		}
		if inner.IsNil() {
			break
		}
		v = inner
	}
	return v
}

func withoutFirst(parameters []string) []string {
	if len(parameters) > 0 && !strings.HasPrefix(parameters[0], "*") {
		parameters = parameters[1:]
	}
	if len(parameters) > 0 && parameters[0] == "/" {
		parameters = parameters[1:]
	}
	return parameters
}

func textParameters(text string, bound bool) (parameters []string, known bool) {
	if len(text) <= len("()") {
		return nil, text != ""
	}
	parameters = strings.Split(strings.ReplaceAll(text[1:len(text)-1], "<unrepresentable>", "..."), ", ")
	if first, isSelf := strings.CutPrefix(parameters[0], "$"); isSelf && bound {
		parameters = withoutFirst(parameters)
	} else {
		parameters[0] = first
	}
	return parameters, true
}

func functionParameters(t *object.Thread, f *object.Function) (parameters []string) {
	code := f.Code
	add := func(stars, name string, fallback object.Value) {
		text, equals := stars+name, "="
		if annotation := annotationOf(t, f, name); annotation != "" {
			text, equals = text+": "+annotation, " = "
		}
		if !fallback.IsNil() {
			text += equals + Brief(t, fallback)
		}
		parameters = append(parameters, text)
	}
	for i, name := range code.Locals[:code.ArgCount] {
		var fallback object.Value
		if at := i - code.ArgCount + f.Defaults.Len(); at >= 0 {
			fallback = f.Defaults.Items[at]
		}
		if add("", name, fallback); i+1 == code.PosOnlyArgCount {
			parameters = append(parameters, "/")
		}
	}
	starred := code.Locals[code.ArgCount+code.KwOnlyArgCount:]
	if code.Flags&bytecode.VarArgs != 0 {
		add("*", starred[0], object.Nil)
		starred = starred[1:]
	} else if code.KwOnlyArgCount > 0 {
		parameters = append(parameters, "*")
	}
	for _, name := range code.Locals[code.ArgCount:][:code.KwOnlyArgCount] {
		var fallback object.Value
		if f.KwDefaults != nil {
			fallback = f.KwDefaults.GetString(name)
		}
		add("", name, fallback)
	}
	if code.Flags&bytecode.VarKeywords != 0 {
		add("**", starred[0], object.Nil)
	}
	return parameters
}

func annotationOf(t *object.Thread, f *object.Function, name string) string {
	annotations, err := t.GetAttrString(f.Value(), "__annotations__")
	if err != nil || annotations.Kind() != object.KindDict {
		return ""
	}
	switch annotation := annotations.Dict().GetString(name); {
	case annotation.IsNil():
		return ""
	case annotation.Kind() == object.KindType:
		return annotation.AsType().QualName()
	case annotation.Kind() == object.KindOther && annotation.IsHeap():
		if class := t.TypeOf(annotation); class.Spec() != nil || class.ModuleName() == "typing" {
			return t.ReprOr(annotation) // such as list[int]
		}
		fallthrough
	default:
		return Brief(t, annotation)
	}
}
