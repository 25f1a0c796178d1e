package notebook

import (
	"slices"
	"strings"
	"sync"

	"obtype/kernel/shell"
)

type object = map[string]any

// An output is one entry in a cell's outputs.
type output struct {
	kind    string
	stream  string
	text    []byte
	display shell.Display
	count   int
	err     *shell.Error
}

func (o *output) stored() object {
	stored := object{"output_type": o.kind}
	switch o.kind {
	case "stream":
		stored["name"], stored["text"] = o.stream, lines(string(o.text))
	case "error":
		stored["ename"], stored["evalue"], stored["traceback"] = o.err.Name, o.err.Value, append([]string{}, o.err.Traceback...)
	case "execute_result":
		stored["execution_count"] = o.count
		fallthrough
	default:
		data := object{}
		for mimeType, form := range o.display.Data {
			if text, ok := form.(string); ok && (strings.HasPrefix(mimeType, "text/") || mimeType == "image/svg+xml") {
				form = lines(text)
			}
			data[mimeType] = form
		}
		stored["data"], stored["metadata"] = data, object{}
		if o.display.Metadata != nil {
			stored["metadata"] = o.display.Metadata
		}
	}
	return stored
}

func lines(text string) []string { return slices.AppendSeq([]string{}, strings.Lines(text)) }

// A Recorder is the front end that keeps outputs in their cells.
type Recorder struct {
	echo shell.Frontend

	mu         sync.Mutex // a cell's threads may print while the next begins
	cell       *cell
	displays   map[string][]*output // by display id
	clearFirst bool                 // the next output replaces the cell's others
}

// NewRecorder returns a recorder that also shows everything on echo, and asks there for input.
func NewRecorder(echo shell.Frontend) *Recorder {
	return &Recorder{echo: echo, cell: &cell{}, displays: map[string][]*output{}}
}

func (r *Recorder) begin(c *cell) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.cell, r.clearFirst = c, false
}

func (r *Recorder) add(o *output) {
	if r.clearFirst {
		r.cell.outputs, r.clearFirst = nil, false
	}
	r.cell.outputs = append(r.cell.outputs, o)
}

func (r *Recorder) Write(stream string, text []byte) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.echo.Write(stream, text)
	if n := len(r.cell.outputs); n == 0 || r.clearFirst || r.cell.outputs[n-1].stream != stream {
		r.add(&output{kind: "stream", stream: stream})
	}
	last := r.cell.outputs[len(r.cell.outputs)-1]
	last.text = append(last.text, text...)
}

func (r *Recorder) Display(d shell.Display) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.echo.Display(d)
	for _, o := range r.displays[d.ID] {
		o.display = d
	}
	if d.Update {
		return
	}
	o := &output{kind: "display_data", display: d}
	r.add(o)
	if d.ID != "" {
		r.displays[d.ID] = append(r.displays[d.ID], o)
	}
}

func (r *Recorder) Result(count int, d shell.Display) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.echo.Result(count, d)
	r.add(&output{kind: "execute_result", count: count, display: d})
}

func (r *Recorder) Error(e *shell.Error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.echo.Error(e)
	r.add(&output{kind: "error", err: e})
}

func (r *Recorder) Clear(wait bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.clearFirst = wait; !wait {
		r.cell.outputs = nil
	}
}

func (r *Recorder) Input(prompt string, password bool) (string, error) {
	return r.echo.Input(prompt, password)
}
