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
	"obtype/kernel/cell"
	"obtype/kernel/shell"
	"obtype/runtime/stdlib"
)

// Prompt reads and runs cells until the input ends or the user leaves. When the input is a pipe or
// a file it shows no prompts, and reports whether a cell failed.
func (t *Terminal) Prompt(sh *shell.Shell, banner string) (failed bool, err error) {
	if t.editor == nil {
		return t.runInput(sh)
	}
	t.show(shell.Stdout, banner)
	t.editor.SetTabCompletionStyle(liner.TabPrints)
	t.editor.SetWordCompleter(completer(sh))
	defer t.keepHistory()()
	for {
		switch code, err := t.readCell(sh); {
		case errors.Is(err, io.EOF):
			t.Write(shell.Stdout, []byte("\n"))
			return false, nil
		case errors.Is(err, shell.ErrInterrupted):
		case err != nil:
			return false, err
		default:
			if sh.ClearInterrupt(); sh.Execute(shell.Cell{Code: code, History: true}).Exit {
				return false, nil
			}
		}
		t.endLine()
		t.Write(shell.Stdout, []byte("\n"))
	}
}

// readCell reads typed lines until they make a cell.
func (t *Terminal) readCell(sh *shell.Shell) (code string, err error) {
	prompt := fmt.Sprintf("In [%d]: ", sh.Count()+1)
	for {
		line, err := t.Input(prompt, false)
		if err != nil {
			return "", err
		}
		if strings.TrimSpace(line) != "" {
			t.editor.AppendHistory(line)
		}
		code += line
		if state, _ := sh.IsComplete(code); state != shell.Incomplete {
			return code, nil
		}
		code, prompt = code+"\n", fmt.Sprintf("%*s", len(prompt), "...: ")
	}
}

func (t *Terminal) runInput(sh *shell.Shell) (failed bool, err error) {
	var splitter cell.Splitter
	for err == nil {
		var line string
		line, err = t.Input("", false)
		cells := splitter.Add(strings.TrimPrefix(line, "\ufeff"))
		if err != nil {
			cells = append(cells, splitter.Rest())
		}
		for _, code := range cells {
			outcome := sh.Execute(shell.Cell{Code: code, History: true})
			failed = failed || outcome.Error != nil
			if outcome.Exit || outcome.Error != nil && outcome.Error.Name == "KeyboardInterrupt" {
				return failed, nil
			}
		}
	}
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return failed, err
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
