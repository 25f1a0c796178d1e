package shell

import (
	"slices"
	"strconv"

	"obtype/runtime/object"
)

// history keeps the cells and their results. Programs see them as In, Out, _, __, ___ and _7,
// which are built-ins, so that globals() and the views show only what the learner made.
type history struct {
	entries []Entry
	in      *object.List
	out     *object.Dict
}

var recentResults = [...]string{"_", "__", "___"}

func (h *history) start(t *object.Thread) {
	h.in, h.out = t.NewList([]object.Value{t.Str("")}), t.NewDict()
	t.Builtins.SetString(t, "In", h.in.Value())
	t.Builtins.SetString(t, "Out", h.out.Value())
}

// addInput numbers a cell and returns its name.
func (h *history) addInput(t *object.Thread, code string) string {
	count := len(h.entries) + 1
	h.entries = append(h.entries, Entry{Count: count, Input: code})
	h.in.Append(t.Str(code))
	return "In[" + strconv.Itoa(count) + "]"
}

func (h *history) addOutput(t *object.Thread, result object.Value, text string) {
	count := len(h.entries)
	h.entries[count-1].Output = text
	if result.Is(h.out.Value()) {
		return
	}
	_ = h.out.Set(t, t.Int(count), result) // an int always hashes
	t.Builtins.SetString(t, "_"+strconv.Itoa(count), result)
	for _, name := range recentResults {
		previous := t.Builtins.GetString(name)
		if t.Builtins.SetString(t, name, result); previous.IsNil() {
			break
		}
		result = previous
	}
}

// forgetOutputs lets go of every result.
func (h *history) forgetOutputs(t *object.Thread) {
	h.out.Clear()
	for _, key := range t.Builtins.Keys() {
		if key.Kind() == object.KindStr && isResultName(key.Str().S) {
			t.Builtins.DeleteStr(key.Str())
		}
	}
}

func isResultName(name string) bool {
	if slices.Contains(recentResults[:], name) {
		return true
	}
	return len(name) > 1 && name[0] == '_' && '0' <= name[1] && name[1] <= '9'
}

// Count returns the number of the last cell in the history.
func (s *Shell) Count() int { return len(s.history.entries) }

// History returns the cells so far, oldest first. The caller must not change them.
func (s *Shell) History() []Entry { return s.history.entries }
