// Package magics holds the commands that begin with % and draw Python's object
// model. Each view reads facts from the runtime, its objects or the events it
// reports, and hands a model to package diagram. None re-enacts a rule of the
// language, and none runs the learner's code in order to draw.
package magics

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"obtype/runtime/object"
)

// A Bundle is one output in several forms, keyed by MIME type.
type Bundle map[string]string

// A Magic is a command typed as %name on a line or as %%name atop a cell.
type Magic struct {
	Name    string
	Summary string   // one line, for %lsmagic and completion
	Usage   []string // each way to type it
	Details string   // the rest of what %name? shows
	Example string   // a cell that works as it stands

	// Line and Cell run the two forms; either may be nil. They return a
	// UsageError or whatever the learner's code raised.
	Line, Cell func(*Call) error
}

// A Call is one use of a magic.
type Call struct {
	Host Host
	Args string // the rest of the magic's line
	Body string // the lines under a cell magic
}

// A UsageError says, in a sentence, what to type instead. It has no traceback.
type UsageError string

func (e UsageError) Error() string { return string(e) }

// Usagef formats a UsageError.
func Usagef(format string, args ...any) error {
	return UsageError(fmt.Sprintf(format, args...))
}

// A Registry is the magics of one shell, and their settings.
type Registry struct {
	magics map[string]*Magic
	quiet  bool                 // %explain off
	noted  map[int]object.Place // the classes that AfterCell has spoken of, by id
}

// NewRegistry returns a registry of the magics in this package.
func NewRegistry() *Registry {
	r := &Registry{magics: map[string]*Magic{}, noted: map[int]object.Place{}}
	r.Register(r.lsmagic(), r.explainMagic(), mroMagic(), metaclassMagic(), disMagic(),
		classesMagic(), buildMagic(), lookupMagic(), superMagic(), dispatchMagic(), isinstanceMagic(), issubclassMagic(), membersMagic(), layoutMagic(), refsMagic(), heapMagic())
	return r
}

// Register adds magics, replacing any of the same name.
func (r *Registry) Register(magics ...*Magic) {
	for _, m := range magics {
		r.magics[m.Name] = m
	}
}

// Lookup returns the magic called name, without its % signs, or nil.
func (r *Registry) Lookup(name string) *Magic { return r.magics[name] }

// All returns the magics in order of name.
func (r *Registry) All() []*Magic {
	return slices.SortedFunc(maps.Values(r.magics), func(a, b *Magic) int {
		return strings.Compare(a.Name, b.Name)
	})
}

// RunLine runs %name.
func (r *Registry) RunLine(host Host, name, args string) error {
	m := r.magics[name]
	switch {
	case m == nil:
		return r.Unknown("%", name)
	case m.Line == nil:
		return Usagef("%%%%%s works on a whole cell: type it with two %% signs, on the cell's first line.", name)
	}
	return m.Line(&Call{Host: host, Args: strings.TrimSpace(args)})
}

// RunCell runs %%name.
func (r *Registry) RunCell(host Host, name, args, body string) error {
	m := r.magics[name]
	switch {
	case m == nil:
		return r.Unknown("%%", name)
	case m.Cell == nil:
		return Usagef("%%%s works on one line: type it with one %% sign.", name)
	}
	return m.Cell(&Call{Host: host, Args: strings.TrimSpace(args), Body: body})
}

// Unknown is the error for a magic that does not exist, typed after prefix.
// It suggests the nearest one that does.
func (r *Registry) Unknown(prefix, name string) error {
	if called, _, found := strings.Cut(name, "("); found && r.magics[called] != nil {
		return Usagef("A magic is not called with brackets: type a space after %s%s, and then its argument.", prefix, called)
	}
	var nearest *Magic
	limit := 1 + (len(name)+1)/3
	for _, m := range r.All() {
		if d := editDistance(strings.ToLower(name), m.Name); d < limit {
			nearest, limit = m, d
		}
	}
	if nearest == nil {
		return Usagef("There is no magic %s%s. %%lsmagic lists them all.", prefix, name)
	}
	return Usagef("There is no magic %s%s. Did you mean %s?", prefix, name, nearest.Forms()[0])
}

// Forms returns the magic's name with each prefix that it takes.
func (m *Magic) Forms() []string {
	var forms []string
	if m.Line != nil {
		forms = append(forms, "%"+m.Name)
	}
	if m.Cell != nil {
		forms = append(forms, "%%"+m.Name)
	}
	return forms
}

// editDistance counts insertions, deletions, replacements and swaps of neighbours.
func editDistance(a, b string) int {
	var before, above []int
	for i := range len(a) + 1 {
		row := make([]int, len(b)+1)
		for j := range row {
			switch {
			case i == 0 || j == 0:
				row[j] = i + j
			case a[i-1] == b[j-1]:
				row[j] = above[j-1]
			default:
				row[j] = 1 + min(above[j], row[j-1], above[j-1])
				if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
					row[j] = min(row[j], 1+before[j-2])
				}
			}
		}
		before, above = above, row
	}
	return above[len(b)]
}
