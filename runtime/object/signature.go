package object

import (
	_ "embed"
	"slices"
	"strings"
)

//go:embed unsigned.txt
var unsignedTable string

// isUnsigned reports whether CPython publishes no signature for a type, or for a function of a type or a module. Inspect and mock can tell.
func isUnsigned(owner, name string) bool {
	_, row, _ := strings.Cut(unsignedTable, "\n"+owner+"\t")
	row, _, _ = strings.Cut(row, "\n")
	return slices.Contains(strings.Fields(row), name)
}

func (def *NativeDef) textSignature() string {
	owner := def.module
	if def.owner != nil {
		owner = def.owner.Name
	}
	return pick(isUnsigned(owner, def.Name), "", def.signature)
}

// splitDoc separates "name(signature)\n--\n\ntext". A signature that CPython does not publish stays at the head of the text.
func (typ *Type) splitDoc() (signature, text string) {
	name := typ.ShortName()
	head, rest, ok := strings.Cut(typ.doc, ")\n--\n\n")
	if !ok || !strings.HasPrefix(head, name+"(") {
		return "", typ.doc
	} else if typ.spec != nil && isUnsigned(typ.Name, name) {
		return "", head + ")\n\n" + rest
	}
	return head[len(name):] + ")", rest
}

// docstring starts with the parameters if help could not show them otherwise.
func (def *NativeDef) docstring() string {
	if def.Doc == "" || def.signature == "" || def.textSignature() != "" || strings.HasPrefix(def.Doc, def.Name+"(") {
		return def.Doc
	}
	parameters := slices.DeleteFunc(splitParameters(def.signature[1:len(def.signature)-1]), func(p string) bool { return p[0] == '$' || p == "/" })
	if len(parameters) == 0 {
		return def.Doc
	}
	return def.Name + "(" + strings.ReplaceAll(strings.Join(parameters, ", "), "<unrepresentable>", "...") + ")\n\n" + def.Doc
}
