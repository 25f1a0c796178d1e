package magics

import (
	"errors"

	"obtype/runtime/object"
)

// Explain displays the view that explains err, an exception that ended a cell,
// if there is one. The shell calls it after showing the traceback.
func (r *Registry) Explain(host Host, err error) {
	var e *object.Exception
	if r.quiet || !errors.As(err, &e) {
		return
	}
	s := newScene(host)
	if a := s.explain(e); a != nil {
		_ = s.show(a) // only saving can fail
	}
}

func (s *scene) explain(e *object.Exception) *answer {
	switch why := e.Why.(type) {
	case *object.Merge:
		return s.drawFailedMerge(why)
	case *object.MetaclassScan:
		return s.drawScan(why)
	}
	return nil
}

func (r *Registry) explainMagic() *Magic {
	return &Magic{
		Name:    "explain",
		Summary: "Turn the pictures under errors on or off.",
		Usage:   []string{"%explain on", "%explain off"},
		Line: func(c *Call) error {
			switch c.Args {
			case "on", "off":
				r.quiet = c.Args == "off"
				return nil
			}
			return UsageError("Type %explain on or %explain off.")
		},
	}
}
