package shell

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"

	"obtype/kernel/cell"
	"obtype/kernel/introspect"
	"obtype/magics"
	"obtype/runtime/object"
)

func namespaceMagics() []*magics.Magic {
	return []*magics.Magic{{
		Name: "who", Summary: "List the names that you have defined.",
		Usage: []string{"%who", "%who TYPE...    (only those of these types)"}, Line: handle((*host).who),
	}, {
		Name: "whos", Summary: "List your names with their types and values.",
		Usage: []string{"%whos", "%whos TYPE...    (only those of these types)"}, Line: handle((*host).whos),
	}, {
		Name: "reset", Summary: "Delete all your names, and the results in Out.",
		Usage: []string{"%reset", "%reset -f    (without asking)"}, Line: handle((*host).reset),
	}, {
		Name: "history", Summary: "Print the cells that you have run.",
		Usage: []string{"%history", "%history -n    (with their numbers)"}, Line: handle((*host).printHistory),
	}}
}

// isOwnName tells a program's names from those that every module is given.
func isOwnName(key object.Value) bool {
	given := []string{"__name__", "__doc__", "__package__", "__loader__", "__spec__", "__annotations__", "__builtins__", "__file__", "__cached__"}
	return key.Kind() == object.KindStr && !slices.Contains(given, key.Str().S)
}

// variables returns the public names, in order, whose types are among those given, if any are.
func (h *host) variables(types []string) (names []string) {
	for key, value := range h.in.Globals().All {
		if key.Kind() == object.KindStr && !strings.HasPrefix(key.Str().S, "_") && key.Str().S != cell.Hook &&
			(len(types) == 0 || slices.Contains(types, h.t.TypeOf(value).ShortName())) {
			names = append(names, key.Str().S)
		}
	}
	if slices.Sort(names); len(names) == 0 && len(types) == 0 {
		h.printf("Interactive namespace is empty.\n")
	} else if len(names) == 0 {
		h.printf("No variables match your requested type.\n")
	}
	return names
}

func (h *host) who(c *magics.Call) error {
	if names := h.variables(strings.Fields(c.Args)); len(names) > 0 {
		h.printf("%s\n", strings.Join(names, "\t "))
	}
	return nil
}

func (h *host) whos(c *magics.Call) error {
	rows := [][3]string{{"Variable", "Type", "Value"}}
	for _, name := range h.variables(strings.Fields(c.Args)) {
		value := h.in.Globals().GetString(name)
		rows = append(rows, [3]string{name, h.t.TypeOf(value).ShortName(), introspect.Brief(h.t, value)})
	}
	if len(rows) == 1 {
		return nil
	}
	var widths [3]int
	for _, row := range rows {
		for i, text := range row {
			widths[i] = max(widths[i], runewidth.StringWidth(text))
		}
	}
	rule := [3]string{strings.Repeat("-", widths[0]), strings.Repeat("-", widths[1]), strings.Repeat("-", widths[2])}
	for _, row := range slices.Insert(rows, 1, rule) {
		h.printf("%s   %s   %s\n", runewidth.FillRight(row[0], widths[0]), runewidth.FillRight(row[1], widths[1]), row[2])
	}
	return nil
}

func (h *host) reset(c *magics.Call) error {
	switch c.Args {
	case "-f", "--force", "-sf", "-fs":
	case "":
		answer, err := h.front.Input("Once deleted, variables cannot be recovered. Proceed (y/[n])? ", false)
		if errors.Is(err, ErrNoInput) {
			return magics.UsageError("There is no way to ask you here; type %reset -f to delete all your names.")
		}
		if answer = strings.ToLower(strings.TrimSpace(answer)); answer != "y" && answer != "yes" {
			h.printf("Nothing done.\n")
			return h.t.Poll()
		}
	default:
		return magics.UsageError("Type %reset, or %reset -f to skip the question.")
	}
	h.history.forgetOutputs(h.t)
	globals := h.in.Globals()
	for _, key := range globals.Keys() {
		if isOwnName(key) {
			globals.DeleteStr(key.Str())
		}
	}
	return nil
}

func (h *host) printHistory(c *magics.Call) error {
	if c.Args != "" && c.Args != "-n" {
		return magics.UsageError("Type %history, or %history -n for the cells' numbers.")
	}
	for _, entry := range h.History() {
		if c.Args == "-n" {
			entry.Input = fmt.Sprintf("%4d: %s", entry.Count, strings.ReplaceAll(entry.Input, "\n", "\n      "))
		}
		h.printf("%s\n", entry.Input)
	}
	return nil
}
