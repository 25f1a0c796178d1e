package kernel

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"obtype/kernel/shell"
	"obtype/kernel/wire"
)

func (k *Kernel) info(*wire.Message, struct{}) object {
	language := k.shell.Language()
	return object{
		"status":                 "ok",
		"protocol_version":       wire.ProtocolVersion,
		"implementation":         "obtype",
		"implementation_version": k.version,
		"banner":                 shell.Banner(k.version, language),
		"debugger":               false,
		"supported_features":     []string{},
		"help_links": []object{{
			"text": "Python's data model",
			"url":  "https://docs.python.org/" + language.Series() + "/reference/datamodel.html",
		}},
		"language_info": object{
			"name":               "python",
			"version":            language.Version,
			"mimetype":           "text/x-python",
			"file_extension":     ".py",
			"pygments_lexer":     fmt.Sprintf("ipython%d", language.Major),
			"codemirror_mode":    object{"name": "ipython", "version": language.Major},
			"nbconvert_exporter": "python",
		},
	}
}

func (k *Kernel) interrupt(*wire.Message, struct{}) object {
	k.Interrupt()
	return object{"status": "ok"}
}

type shutdownRequest struct {
	Restart bool `json:"restart"`
}

func (k *Kernel) shutdown(_ *wire.Message, r shutdownRequest) object {
	return object{"status": "ok", "restart": r.Restart}
}

func (k *Kernel) commInfo(*wire.Message, struct{}) object {
	return object{"status": "ok", "comms": object{}}
}

type commOpen struct {
	ID string `json:"comm_id"`
}

// refuseComm closes a comm at once, which is how the protocol says that its target is unknown.
func (k *Kernel) refuseComm(request *wire.Message, r commOpen) object {
	_, err := k.channels.IOPub.Publish(request, "comm_close", object{"comm_id": r.ID, "data": object{}})
	logFailure(err)
	return nil
}

// A codeRequest asks about a place in some code.
type codeRequest struct {
	Code        string `json:"code"`
	Cursor      *int   `json:"cursor_pos"` // in code points
	DetailLevel int    `json:"detail_level"`
}

// offset returns the cursor in bytes, within the code.
func (r codeRequest) offset() int {
	if r.Cursor != nil {
		remaining := *r.Cursor
		for offset := range r.Code {
			if remaining <= 0 {
				return offset
			}
			remaining--
		}
	}
	return len(r.Code)
}

func (k *Kernel) complete(_ *wire.Message, r codeRequest) object {
	completions := k.shell.Complete(r.Code, r.offset())
	start := utf8.RuneCountInString(r.Code[:completions.Start])
	end := start + utf8.RuneCountInString(r.Code[completions.Start:completions.End])
	type typed struct {
		Start int    `json:"start"`
		End   int    `json:"end"`
		Text  string `json:"text"`
		Type  string `json:"type"`
	}
	matches, types := []string{}, []typed{}
	for _, match := range completions.Matches {
		matches = append(matches, match.Text)
		types = append(types, typed{start, end, match.Text, match.Kind})
	}
	return object{
		"status": "ok", "matches": matches, "cursor_start": start, "cursor_end": end,
		"metadata": object{"_jupyter_types_experimental": types},
	}
}

func (k *Kernel) inspect(_ *wire.Message, r codeRequest) object {
	data := object{}
	text, found := k.shell.Inspect(r.Code, r.offset(), r.DetailLevel > 0)
	if found {
		data["text/plain"] = text
	}
	return object{"status": "ok", "found": found, "data": data, "metadata": object{}}
}

func (k *Kernel) isComplete(_ *wire.Message, r codeRequest) object {
	state, indent := k.shell.IsComplete(r.Code)
	if state == shell.Incomplete {
		return object{"status": state, "indent": indent}
	}
	return object{"status": state}
}

type historyRequest struct {
	Access  string `json:"hist_access_type"`
	Output  bool   `json:"output"`
	Session int    `json:"session"`
	Start   int    `json:"start"`
	Stop    int    `json:"stop"`
	N       *int   `json:"n"`
	Pattern string `json:"pattern"`
	Unique  bool   `json:"unique"`
}

// thisSession numbers the only session there is: a kernel keeps no history on disk.
const thisSession = 1

func (k *Kernel) history(_ *wire.Message, r historyRequest) object {
	rows := [][]any{}
	for _, entry := range r.choose(k.shell.History()) {
		var cell any = entry.Input
		if r.Output && entry.Output == "" {
			cell = []any{entry.Input, nil}
		} else if r.Output {
			cell = []any{entry.Input, entry.Output}
		}
		rows = append(rows, []any{thisSession, entry.Count, cell})
	}
	return object{"status": "ok", "history": rows}
}

func (r historyRequest) choose(entries []shell.Entry) []shell.Entry {
	keep := func(shell.Entry) bool { return true }
	switch r.Access {
	case "range":
		keep = func(e shell.Entry) bool {
			return (r.Session == 0 || r.Session == thisSession) && e.Count >= r.Start && (r.Stop <= 0 || e.Count < r.Stop)
		}
	case "search":
		glob := strings.NewReplacer(`\*`, `.*`, `\?`, `.`).Replace(regexp.QuoteMeta(r.Pattern))
		pattern, err := regexp.Compile(`(?s)^` + glob + `$`)
		seen := map[string]bool{}
		keep = func(e shell.Entry) bool {
			repeated := seen[e.Input]
			seen[e.Input] = r.Unique
			return !repeated && err == nil && (r.Pattern == "" || pattern.MatchString(e.Input))
		}
	}
	var chosen []shell.Entry
	for _, entry := range slices.Backward(entries) {
		if r.N != nil && r.Access != "range" && len(chosen) >= *r.N {
			break
		}
		if keep(entry) {
			chosen = append(chosen, entry)
		}
	}
	slices.Reverse(chosen)
	return chosen
}
