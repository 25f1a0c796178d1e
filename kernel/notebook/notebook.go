// Package notebook runs .ipynb files without Jupyter. Whatever it does not understand in a
// notebook it keeps.
package notebook

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"obtype/kernel/atomicfile"
	"obtype/kernel/shell"
)

type fields = map[string]json.RawMessage

// A Notebook is a file in nbformat 4.
type Notebook struct {
	fields fields
	cells  []cell
	// Python2 says that the notebook was made for a kernel of Python 2.
	Python2 bool
}

// A cell has the fields that we read, beside all of them as they came.
type cell struct {
	fields   fields
	Type     string    `json:"cell_type"`
	Source   multiline `json:"source"`
	Metadata struct {
		Tags []string `json:"tags"`
	} `json:"metadata"`
	count   int // 0 if it has not been run
	outputs []*output
}

// multiline is text that a notebook stores whole or as a list of lines.
type multiline string

func (m *multiline) UnmarshalJSON(data []byte) error {
	var lines []string
	if json.Unmarshal(data, &lines) == nil {
		*m = multiline(strings.Join(lines, ""))
		return nil
	}
	return json.Unmarshal(data, (*string)(m))
}

// Read reads a notebook.
func Read(path string) (*Notebook, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	nb, err := parse(hideNonFinite(bytes.TrimPrefix(content, []byte("\ufeff"))))
	if err != nil {
		return nil, fmt.Errorf("%s is not a notebook that obtype can read: %w", path, err)
	}
	return nb, nil
}

func parse(content []byte) (*Notebook, error) {
	var known struct {
		Format   float64           `json:"nbformat"`
		Cells    []json.RawMessage `json:"cells"`
		Metadata struct {
			Kernelspec struct{ Name string } `json:"kernelspec"`
		} `json:"metadata"`
	}
	nb := &Notebook{}
	if err := unmarshalBoth(content, &known, &nb.fields); err != nil {
		return nil, err
	}
	if known.Format == 0 {
		return nil, errors.New("it has no nbformat")
	} else if known.Format != 4 {
		return nil, fmt.Errorf("it is in nbformat %v; `jupyter nbconvert --to notebook` makes it 4", known.Format)
	}
	nb.Python2 = known.Metadata.Kernelspec.Name == "obtype-py2" || known.Metadata.Kernelspec.Name == "python2"
	nb.cells = make([]cell, len(known.Cells))
	for i, raw := range known.Cells {
		if err := unmarshalBoth(raw, &nb.cells[i], &nb.cells[i].fields); err != nil {
			return nil, fmt.Errorf("cell %d: %w", i+1, err)
		}
	}
	return nb, nil
}

func unmarshalBoth(content []byte, known any, all *fields) error {
	if err := json.Unmarshal(content, all); err != nil {
		return fmt.Errorf("it is not a JSON object in UTF-8: %w", err)
	}
	err := json.Unmarshal(content, known)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("its %q cannot be a JSON %s", wrong.Field, wrong.Value)
	}
	return err
}

// Run runs the code cells in order, in a shell whose front end is r. It stops at an error, unless
// allowErrors is set or the cell has the tag raises-exception.
func (nb *Notebook) Run(sh *shell.Shell, r *Recorder, allowErrors bool) error {
	for i := range nb.cells {
		c := &nb.cells[i]
		if c.Type != "code" || strings.TrimSpace(string(c.Source)) == "" || slices.Contains(c.Metadata.Tags, "skip-execution") {
			continue
		}
		r.begin(c)
		outcome := sh.Execute(shell.Cell{Code: string(c.Source), History: true})
		c.count = sh.Count()
		allowed := allowErrors || slices.Contains(c.Metadata.Tags, "raises-exception")
		if e := outcome.Error; e != nil && (!allowed || e.Name == "KeyboardInterrupt") {
			return fmt.Errorf("stopped at In[%d], cell %d of the notebook, which raised %s", c.count, i+1, e.Name)
		}
		if outcome.Exit {
			break
		}
	}
	return nil
}

// Write saves the notebook with the outputs of the cells that have run, laid out as Jupyter does.
func (nb *Notebook) Write(path string) error {
	cells := make([]map[string]any, len(nb.cells))
	for i, c := range nb.cells {
		cells[i] = editable(c.fields)
		if c.count > 0 {
			outputs := make([]object, len(c.outputs))
			for j, o := range c.outputs {
				outputs[j] = o.stored()
			}
			cells[i]["execution_count"], cells[i]["outputs"] = c.count, outputs
		}
	}
	whole := editable(nb.fields)
	whole["cells"] = cells
	var content bytes.Buffer
	encoder := json.NewEncoder(&content)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", " ")
	if err := encoder.Encode(whole); err != nil {
		return err
	}
	return atomicfile.Write(path, restoreNonFinite(content.Bytes()), 0o644)
}

func editable(f fields) object {
	o := make(object, len(f))
	for name, raw := range f {
		o[name] = raw
	}
	return o
}
