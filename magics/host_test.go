package magics_test

import (
	"fmt"
	"strings"
	"testing"

	"obtype/magics"
	"obtype/magics/diagram"
	"obtype/magics/diagram/diagramtest"
	"obtype/runtime"
	"obtype/runtime/object"
)

// A session runs cells whose magics stand on lines of their own, and checks the geometry of every view.
type session struct {
	*runtime.Interpreter
	t        testing.TB
	registry *magics.Registry
	count    int
	output   strings.Builder
	bundles  []magics.Bundle
	views    []*diagram.View
}

func newSession(t testing.TB) *session { return newSessionOf(t, nil) }

func newSessionOf(t testing.TB, dialect *object.Dialect) *session {
	s := &session{t: t, registry: magics.NewRegistry()}
	in, err := runtime.New(runtime.Options{Stdin: strings.NewReader(""), Stdout: &s.output, Stderr: &s.output, Dialect: dialect})
	if err != nil {
		t.Fatal(err)
	}
	s.Interpreter = in
	t.Cleanup(func() { _ = in.Close() })
	return s
}

func (s *session) name() string { return fmt.Sprintf("In[%d]", s.count) }

// run runs a cell, and returns all that it showed, as text.
func (s *session) run(cell string) string {
	s.count++
	s.output.Reset()
	s.bundles, s.views = nil, nil
	s.Remember(s.name(), cell)
	err := s.Thread().Protect(func() error { return s.runLines(cell) })
	_ = s.Flush()
	if err != nil {
		fmt.Fprintf(&s.output, "error: %v\n", err)
		s.registry.Explain(s, err)
	} else {
		s.registry.AfterCell(s)
	}
	if strings.Contains(s.output.String(), "internal error") {
		s.t.Errorf("%s\n%s", cell, s.output.String())
	}
	return s.output.String()
}

func (s *session) runLines(cell string) error {
	if rest, ok := strings.CutPrefix(cell, "%%"); ok {
		first, body, _ := strings.Cut(rest, "\n")
		name, args, _ := strings.Cut(first, " ")
		return s.registry.RunCell(s, name, args, body)
	}
	python, lines, _ := strings.Cut("\n"+cell, "\n%")
	if _, err := s.RunCell(s.name(), strings.TrimPrefix(python, "\n")); err != nil || lines == "" {
		return err
	}
	for line := range strings.SplitSeq(lines, "\n%") {
		name, args, _ := strings.Cut(line, " ")
		if err := s.registry.RunLine(s, strings.TrimSpace(name), args); err != nil {
			return err
		}
	}
	return nil
}

func (s *session) Exec(body string) error {
	_, err := s.RunCell(s.name(), "\n"+body)
	return err
}

func (s *session) Display(bundle magics.Bundle) {
	_ = s.Flush()
	s.bundles = append(s.bundles, bundle)
	s.output.WriteString(bundle["text/plain"] + "\n")
}

func (s *session) View(view *diagram.View) {
	s.views = append(s.views, view)
	if _, timed := s.t.(*testing.B); timed {
		return
	}
	if err := diagramtest.Check(view.Layout()); err != nil {
		s.t.Errorf("%v in\n%s", err, view.Text())
	}
}
