package magics

import (
	"fmt"
	"strings"
)

// Help returns what %name? shows.
func (m *Magic) Help() string {
	var b strings.Builder
	fmt.Fprintf(&b, "%s: %s\n", strings.Join(m.Forms(), ", "), m.Summary)
	if len(m.Usage) > 0 {
		fmt.Fprintf(&b, "\nUsage:\n%s", indented(strings.Join(m.Usage, "\n")))
	}
	if m.Details != "" {
		fmt.Fprintf(&b, "\n%s\n", m.Details)
	}
	if m.Example != "" {
		fmt.Fprintf(&b, "\nExample:\n%s", indented(m.Example))
	}
	return b.String()
}

func indented(lines string) string {
	var b strings.Builder
	for line := range strings.Lines(lines) {
		b.WriteString(strings.TrimRight("    "+line, " \n") + "\n")
	}
	return b.String()
}

func (r *Registry) lsmagic() *Magic {
	return &Magic{
		Name:    "lsmagic",
		Summary: "List the magics.",
		Usage:   []string{"%lsmagic"},
		Line: func(c *Call) error {
			if c.Args != "" {
				return UsageError("%lsmagic takes no argument. For help on one magic, type %name?.")
			}
			var b strings.Builder
			for _, m := range r.All() {
				fmt.Fprintf(&b, "%-23s %s\n", strings.Join(m.Forms(), ", "), m.Summary)
			}
			b.WriteString("\nType %name? for help with an example.")
			c.Host.Display(Bundle{"text/plain": b.String()})
			return nil
		},
	}
}
