package console

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/peterh/liner"

	"obtype/kernel/atomicfile"
	"obtype/kernel/shell"
	"obtype/runtime/stdlib"
)

// Prompt reads and runs cells until the input ends or the user leaves. When the input is a pipe or
// a file it shows no prompts, and reports whether a cell failed.
func (t *Terminal) Prompt(sh *shell.Shell, banner string) (failed bool, err error) {
	if t.editor != nil {
		t.show(shell.Stdout, banner)
		t.editor.SetTabCompletionStyle(liner.TabPrints)
		t.editor.SetWordCompleter(completer(sh))
		defer t.keepHistory()()
	}
	for {
		code, err := t.readCell(sh)
		switch {
		case errors.Is(err, shell.ErrInterrupted):
			continue
		case err != nil && !errors.Is(err, io.EOF):
			return failed, err
		}
		if strings.TrimSpace(code) != "" {
			sh.ClearInterrupt()
			outcome := sh.Execute(shell.Cell{Code: code, History: true})
			if failed = failed || outcome.Error != nil && t.editor == nil; outcome.Exit {
				return failed, nil
			}
		}
		if t.editor != nil {
			t.endLine()
			t.Write(shell.Stdout, []byte("\n"))
		}
		if err != nil {
			return failed, nil
		}
	}
}

// readCell reads lines until they make a cell. At the end of the input it returns what it has.
func (t *Terminal) readCell(sh *shell.Shell) (code string, err error) {
	first, later := "", ""
	if t.editor != nil {
		first = fmt.Sprintf("In [%d]: ", sh.Count()+1)
		later = fmt.Sprintf("%*s", len(first), "...: ")
	}
	for prompt := first; ; prompt = later {
		line, err := t.Input(prompt, false)
		if err != nil {
			return code, err
		}
		blank := strings.TrimSpace(line) == ""
		if t.editor != nil && !blank {
			t.editor.AppendHistory(line)
		}
		code += line
		// In a file, a blank line does not end a class.
		if t.editor != nil || !blank || strings.HasPrefix(code, "%%") || code == line {
			if state, _ := sh.IsComplete(code); state != shell.Incomplete {
				return code, nil
			}
		}
		code += "\n"
	}
}

func completer(sh *shell.Shell) liner.WordCompleter {
	return func(line string, position int) (head string, words []string, tail string) {
		cursor := len(string([]rune(line)[:position]))
		if strings.TrimSpace(line[:cursor]) == "" {
			return line[:cursor], []string{"    "}, line[cursor:]
		}
		completions := sh.Complete(line, cursor)
		for _, match := range completions.Matches {
			words = append(words, match.Text)
		}
		return line[:completions.Start], words, line[completions.End:]
	}
}

// keepHistory loads the lines of earlier sessions, and returns the function that saves them.
// The prompt works without them, so failures pass in silence.
func (t *Terminal) keepHistory() (save func()) {
	home, err := stdlib.Home()
	if err != nil {
		return func() {}
	}
	path := filepath.Join(home, "history")
	earlier, _ := os.ReadFile(path)
	_, _ = t.editor.ReadHistory(bytes.NewReader(earlier))
	return func() {
		var lines bytes.Buffer
		if _, err := t.editor.WriteHistory(&lines); err == nil && os.MkdirAll(home, 0o755) == nil {
			_ = atomicfile.Write(path, lines.Bytes(), 0o600)
		}
	}
}
