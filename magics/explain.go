package magics

// Explain displays the view that explains err, an exception that ended a cell,
// if there is one. The shell calls it after showing the traceback.
func (r *Registry) Explain(host Host, err error) {}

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
