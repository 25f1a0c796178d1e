package object

import (
	_ "embed"
	"slices"
	"strings"
)

//go:embed unsigned.txt
var unsignedTable string

// textSignature is empty where CPython publishes none, which inspect and mock can tell.
func (def *NativeDef) textSignature() string {
	owner := def.module
	if def.owner != nil {
		owner = def.owner.Name
	}
	_, row, _ := strings.Cut(unsignedTable, "\n"+owner+"\t")
	row, _, _ = strings.Cut(row, "\n")
	return pick(slices.Contains(strings.Fields(row), def.Name), "", def.signature)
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
