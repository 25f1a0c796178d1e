package shell

import (
	"path"
	"strings"

	"obtype/kernel/introspect"
	"obtype/magics"
	"obtype/runtime/object"
)

const overview = `name?         What is this? Also Shift-Tab in JupyterLab.
name??        The same, with its source.
A.*init*?     Which names match?
help(name)    Python's own help.
%lsmagic      List the magics; %name? explains one.
!command      Run a command of the operating system.
_, In, Out    The last result, every cell, and every result.`

func helpMagics() []*magics.Magic {
	return []*magics.Magic{{
		Name: "pinfo", Summary: "Describe an object; name? is short for it.", Usage: []string{"%pinfo NAME", "NAME?"},
		Line: handle(func(h *host, c *magics.Call) error { return h.help(c.Args, false) }),
	}, {
		Name: "pinfo2", Summary: "Describe an object and show its source; name?? is short for it.", Usage: []string{"%pinfo2 NAME", "NAME??"},
		Line: handle(func(h *host, c *magics.Call) error { return h.help(c.Args, true) }),
	}}
}

func (s *Shell) scope() introspect.Scope { return introspect.Scope{T: s.t, Globals: s.in.Globals()} }

// help shows its answer as an output, not in the pager, so that every client shows and saves it.
func (h *host) help(target string, withSource bool) error {
	text, err := h.helpText(target, withSource)
	if err == nil {
		h.front.Display(Display{Data: Bundle{plainText: text}})
	}
	return err
}

func (h *host) helpText(target string, withSource bool) (string, error) {
	name := strings.TrimLeft(target, "%")
	magic := h.magics.Lookup(name)
	switch {
	case target == "":
		return overview, nil
	case name != target && magic == nil:
		return "", h.magics.Unknown(target[:len(target)-len(name)], name)
	case name != target:
		return magic.Help(), nil
	case strings.Contains(target, "*"):
		return h.namesLike(target), nil
	}
	value, found := h.scope().Find(target)
	if !found {
		var err error
		value, err = h.Eval(target)
		if missing := h.t.Matches(err, object.NameError) || h.t.Matches(err, object.AttributeError); missing && magic != nil {
			return magic.Help(), nil
		} else if missing {
			return "Object `" + target + "` not found.", nil
		} else if err != nil {
			return "", err
		}
	}
	return introspect.Describe(h.t, target, value, withSource), nil
}

func (h *host) namesLike(pattern string) string {
	owner := pattern[:strings.LastIndex(pattern, ".")+1]
	var matches []string
	for _, name := range h.scope().Names(strings.TrimSuffix(owner, "."), "") {
		if matched, _ := path.Match(pattern, owner+name.Text); matched {
			matches = append(matches, owner+name.Text)
		}
	}
	if len(matches) == 0 {
		return "No name matches " + pattern + "."
	}
	return strings.Join(matches, "\n")
}

// Inspect describes what is at the cursor, or the function being called there. It runs no user code.
func (s *Shell) Inspect(code string, cursor int, withSource bool) (text string, found bool) {
	defer s.enter()()
	_ = s.t.Protect(func() error { // a fault here costs only the tooltip
		for _, target := range introspect.Targets(code, cursor) {
			if name := strings.TrimLeft(target, "%"); name != target {
				if magic := s.magics.Lookup(name); magic != nil {
					text, found = magic.Help(), true
				}
			} else if value, ok := s.scope().Find(target); ok {
				text, found = introspect.Describe(s.t, target, value, withSource), true
			}
			if found {
				break
			}
		}
		return nil
	})
	return text, found
}
