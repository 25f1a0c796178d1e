package traceback

import "obtype/runtime/object"

// Ignored words an exception that could not be raised. The heading, such as
// "Exception ignored in", may be empty, and the culprit Nil or None.
func Ignored(t *object.Thread, class *object.Type, value object.Value, tb *object.Traceback, heading string, culprit object.Value) string {
	d, p := newDescriber(t), &printer{paint: unpainted}
	if !culprit.IsNilOrNone() {
		if heading == "" {
			heading = "Exception ignored in"
		}
		description := "<object repr() failed>"
		if s, err := t.Repr(culprit); err == nil {
			description = s.S
		}
		p.line(heading + ": " + description)
	} else if heading != "" {
		p.line(heading + ":")
	}
	p.stack(d.frames(tb))
	switch {
	case class == nil:
	case value.IsNilOrNone():
		p.line(className(t, class))
	default:
		p.line(className(t, class) + ": " + d.str(value, "<exception str() failed>"))
	}
	return p.String()
}
