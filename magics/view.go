package magics

import (
	"os"

	"obtype/magics/diagram"
	"obtype/runtime/object"
	"obtype/runtime/py2"
)

// The words of package diagram that every view uses.
type text = diagram.Text

var (
	say  = diagram.Say
	code = diagram.Code
)

// A scene is what one view is drawn from, and the names that it has given to things.
type scene struct {
	t    *object.Thread
	host Host
	options
	args, body string
	usage      []string // of the magic

	namesakes map[string][]*object.Type // the classes met so far, by __name__
	aliases   map[int]string            // what the learner calls an object, by id
	unnamed   map[*object.Type]int      // how many instances have been numbered
	globals   map[object.Value]string   // variables of __main__, by their value
}

func newScene(host Host) *scene {
	return &scene{t: host.Thread(), host: host,
		namesakes: map[string][]*object.Type{}, aliases: map[int]string{}, unnamed: map[*object.Type]int{}}
}

// An answer is a view, with the question that --quiz asks first.
type answer struct {
	diagram.View
	question text
	given    diagram.Block // shown with the question; may be nil
}

// A drawFunc makes a view. If the learner's code raised, it may return both a
// view of what happened until then and the error.
type drawFunc func(*scene) (*answer, error)

// view makes a magic of the functions that draw its line and cell forms; either may be nil.
func view(m Magic, line, cell drawFunc) *Magic {
	m.Details += "\n\nOptions: --quiz asks first and hides the answer; --all folds less; --save FILE.svg saves the picture."
	handler := func(draw drawFunc) func(*Call) error {
		if draw == nil {
			return nil
		}
		return func(c *Call) (err error) {
			s := newScene(c.Host)
			s.body, s.usage = c.Body, m.Usage
			if c.Args == "--help" || c.Args == "-h" {
				c.Host.Display(Bundle{"text/plain": m.Help()})
				return nil
			}
			if s.options, s.args, err = parseOptions(m.Name, c.Args); err != nil {
				return err
			}
			if py2.Speaks(s.t) {
				draw = inPython2(m.Name)
			}
			a, err := draw(s)
			if a == nil {
				return s.blameCharacter(err)
			}
			if failure := s.show(a); err == nil {
				return failure
			}
			return err
		}
	}
	m.Line, m.Cell = handler(line), handler(cell)
	return &m
}

// A viewer is a Host that also wants the model of each view displayed.
type viewer interface {
	View(*diagram.View)
}

func (s *scene) show(a *answer) error {
	shown := &a.View
	if s.quiz {
		shown = &diagram.View{Title: say("Predict"), Sentence: a.question, Body: a.given}
	}
	bundle := s.render(shown)
	if s.quiz {
		bundle["text/html"] += diagram.Hidden("Show the answer", Render(&a.View)["text/html"])
		bundle["text/plain"] += "\n\nFor the answer, run it again without --quiz."
	}
	s.host.Display(bundle)
	if s.save != "" {
		if err := os.WriteFile(s.save, []byte(bundle["image/svg+xml"]), 0o666); err != nil {
			return Usagef("The picture was not saved: %v.", err)
		}
	}
	return nil
}

func (s *scene) render(v *diagram.View) Bundle {
	if host, ok := s.host.(viewer); ok {
		host.View(v)
	}
	return Render(v)
}

func (s *scene) display(v *diagram.View) { s.host.Display(s.render(v)) }

// Render returns a view in its three forms.
func Render(v *diagram.View) Bundle {
	picture := v.Layout()
	svg := picture.SVG()
	return Bundle{"text/html": picture.HTML(svg), "image/svg+xml": svg, "text/plain": v.Text()}
}

// limit returns how many things of a kind a view shows before it folds the rest.
func (s *scene) limit(usual int) int {
	if s.all {
		return 10 * usual
	}
	return usual
}

// more says that count things are not shown, and how to see them.
func (s *scene) more(count int, noun string) text {
	hint := "; --all shows more"
	if s.all {
		hint = ""
	}
	return say("… and {} more {}{}", count, plural(count, noun), hint).In(diagram.Muted)
}
