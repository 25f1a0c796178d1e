package object

import (
	_ "embed"
	"slices"
	"strings"
)

//go:embed namespaces.txt
var namespaceTable string

var namespaceRows = rowsOf(namespaceTable)

// orderNamespace puts the __dict__ of a native type that is being built in CPython's order. Names that CPython lacks go last.
func (typ *Type) orderNamespace() {
	rest, moved := typ.Dict.entries, false
	for name := range strings.FieldsSeq(namespaceRows()[typ.Name]) {
		if at := slices.IndexFunc(rest, func(e DictEntry) bool { return e.Key.Str().S == name }); at >= 0 {
			rest[0], rest[at] = rest[at], rest[0]
			rest, moved = rest[1:], moved || at > 0
		}
	}
	if moved {
		typ.Dict.stamp = 0
		typ.Dict.reindex()
	}
}
