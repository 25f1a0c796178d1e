package introspect

import (
	"fmt"
	"strings"

	"obtype/kernel/cell"
	"obtype/runtime/object"
	"obtype/runtime/source/lines"
)

// Describe returns what name? shows for v, or with source what name?? shows.
func Describe(t *object.Thread, name string, v object.Value, withSource bool) string {
	var b strings.Builder
	field := func(label, text string) {
		if strings.Contains(text, "\n") {
			fmt.Fprintf(&b, "%s:\n%s\n", label, text)
		} else if text != "" {
			fmt.Fprintf(&b, "%-10s %s\n", label+":", text)
		}
	}
	definition := definitionOf(t, v)
	if parameters, known := signature(t, v); known {
		text := name + "(" + strings.Join(parameters, ", ") + ")"
		if definition.Kind() == object.KindFunction && annotationOf(t, definition.Function(), "return") != "" {
			text += " -> " + annotationOf(t, definition.Function(), "return")
		}
		field("Signature", text)
	}
	field("Type", t.TypeOf(v).QualName())
	if v.Kind() == object.KindType {
		var bases []string
		for _, base := range v.AsType().BaseTypes() {
			bases = append(bases, base.QualName())
		}
		field("Bases", strings.Join(bases, ", "))
	} else if kindOf(v) == "instance" {
		field("Value", Brief(t, v))
	}
	place := placeOf(definition)
	source := lines.Text(t, place.File)
	if place.Line > 0 {
		field("Defined", fmt.Sprintf("%s:%d", place.File, place.Line))
		source = cell.Statement(source, place.Line)
	} else {
		field("File", place.File)
	}
	if withSource && source != "" {
		b.WriteString("Source:\n" + source + "\n")
	} else {
		field("Docstring", docstring(t, v))
	}
	return strings.TrimSuffix(b.String(), "\n")
}

// definitionOf returns the function, class or module whose source is that of v.
func definitionOf(t *object.Thread, v object.Value) object.Value {
	switch v = unwrap(t, v); v.Kind() {
	case object.KindMethod:
		return unwrap(t, object.As[object.Method](v).Func)
	case object.KindProperty:
		return unwrap(t, object.As[object.Property](v).Getter)
	case object.KindFunction, object.KindType, object.KindModule:
		return v
	}
	return t.TypeOf(v).Value()
}

func placeOf(definition object.Value) object.Place {
	switch definition.Kind() {
	case object.KindFunction:
		code := definition.Function().Code
		return object.Place{File: code.Filename, Line: code.FirstLine}
	case object.KindType:
		if origin := definition.AsType().Origin; origin != nil {
			return origin.Place
		}
	case object.KindModule:
		if file := object.As[object.Module](definition).Dict().GetString("__file__"); file.Kind() == object.KindStr {
			return object.Place{File: file.Str().S}
		}
	}
	return object.Place{}
}

func docstring(t *object.Thread, v object.Value) string {
	if v.Kind() == object.KindMethod {
		v = object.As[object.Method](v).Func
	}
	s := Scope{T: t}
	doc := s.attribute(s.known(v), t.Name(object.NameDoc)).value
	if doc.Kind() != object.KindStr {
		return "<no docstring>"
	}
	first, rest, _ := strings.Cut(doc.Str().S, "\n")
	margin := len(rest)
	for line := range strings.Lines(rest) {
		if strings.TrimSpace(line) != "" {
			margin = min(margin, len(line)-len(strings.TrimLeft(line, " \t")))
		}
	}
	text := first + "\n"
	for line := range strings.SplitSeq(rest, "\n") {
		text += line[min(margin, len(line)):] + "\n"
	}
	return strings.TrimSpace(text)
}

// Brief is a short repr that calls no __repr__ written in Python.
func Brief(t *object.Thread, v object.Value) string { return brief(t, v, 0) }

func brief(t *object.Thread, v object.Value, depth int) string {
	const maxItems, maxDepth, maxLength = 6, 2, 60
	var parts []string
	list := func(open string, length int, closing string) string {
		if length > len(parts) {
			parts = append(parts, fmt.Sprintf("... %d items", length))
		}
		return open + strings.Join(parts, ", ") + closing
	}
	add := func(items []object.Value) {
		for _, item := range items {
			if len(parts) == maxItems || depth == maxDepth {
				break
			}
			parts = append(parts, brief(t, item, depth+1))
		}
	}
	switch kind := v.Exact(); kind {
	case object.KindList:
		add(v.List().Items)
		return list("[", len(v.List().Items), "]")
	case object.KindTuple:
		if add(v.Tuple().Items); v.Tuple().Len() == 1 {
			return list("(", 1, ",)")
		}
		return list("(", v.Tuple().Len(), ")")
	case object.KindDict:
		for key, value := range v.Dict().All {
			if len(parts) == maxItems || depth == maxDepth {
				break
			}
			parts = append(parts, brief(t, key, depth+1)+": "+brief(t, value, depth+1))
		}
		return list("{", v.Dict().Len(), "}")
	case object.KindSet, object.KindFrozenSet:
		length, _ := t.Len(v)
		return "<" + t.TypeName(v) + " of " + object.Count(length, "item") + ">"
	case object.KindInt, object.KindFloat, object.KindComplex, object.KindStr, object.KindBytes, object.KindRange, object.KindFunction, object.KindBuiltin:
	default:
		if v.Kind() == object.KindType {
			return "<class '" + v.AsType().FullName() + "'>"
		} else if v.Kind() == object.KindModule && depth < maxDepth {
			return "<module " + brief(t, v.Header().OwnAttribute(t.Name(object.NameName)).Or(object.None), maxDepth) + ">"
		} else if v.IsHeap() {
			return "<" + t.TypeOf(v).QualName() + " object>"
		}
	}
	text := []rune(t.ReprOr(v))
	if len(text) > maxLength {
		return string(text[:maxLength]) + "..."
	}
	return string(text)
}
