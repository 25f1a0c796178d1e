// Package console shows a shell in a terminal: the prompt, and a notebook's outputs as text.
package console

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"

	"github.com/peterh/liner"
	"golang.org/x/term"

	"obtype/kernel/shell"
)

// A Terminal is the front end on the process's standard streams.
type Terminal struct {
	in      *bufio.Reader
	editor  *liner.State // nil unless a person is typing
	raw     liner.ModeApplier
	cooked  liner.ModeApplier
	colour  bool
	midLine bool // the last text written did not end its line
}

// Open returns the terminal. Close restores its modes.
func Open() *Terminal {
	t := &Terminal{
		in:     bufio.NewReader(os.Stdin),
		colour: isTerminal(os.Stderr) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb",
	}
	if !isTerminal(os.Stdin) || !isTerminal(os.Stdout) {
		return t
	}
	// The editor wants raw mode from its creation on, but cells need the terminal as they found it.
	cooked, err := liner.TerminalMode()
	if err != nil {
		return t
	}
	t.editor, t.cooked = liner.NewLiner(), cooked
	t.editor.SetCtrlCAborts(true)
	t.editor.SetMultiLineMode(true)
	if t.raw, err = liner.TerminalMode(); err != nil {
		t.raw = cooked
	}
	_ = cooked.ApplyMode() // it was the mode a moment ago
	return t
}

func isTerminal(file *os.File) bool { return term.IsTerminal(int(file.Fd())) }

// Close restores the terminal.
func (t *Terminal) Close() {
	if t.editor != nil {
		_ = t.editor.Close() // we are leaving anyway
	}
}

// Write implements shell.Frontend, as do the methods that follow.
func (t *Terminal) Write(stream string, text []byte) {
	file := os.Stdout
	if stream == shell.Stderr {
		file = os.Stderr
	}
	if len(text) > 0 {
		_, _ = file.Write(text) // there is nowhere to report a failure
		t.midLine = text[len(text)-1] != '\n'
	}
}

// show writes text on lines of its own.
func (t *Terminal) show(stream, text string) {
	t.endLine()
	if !t.colour && strings.Contains(text, "\x1b[") {
		text = regexp.MustCompile("\x1b\\[[0-9;]*m").ReplaceAllString(text, "")
	}
	t.Write(stream, []byte(strings.TrimSuffix(text, "\n")+"\n"))
}

func (t *Terminal) endLine() {
	if t.midLine {
		t.Write(shell.Stdout, []byte("\n"))
	}
}

func (t *Terminal) Display(d shell.Display) {
	if text, ok := d.Data["text/plain"].(string); ok {
		t.show(shell.Stdout, text)
	}
}

func (t *Terminal) Result(count int, d shell.Display) {
	text, _ := d.Data["text/plain"].(string)
	if t.editor != nil && strings.Contains(text, "\n") {
		text = fmt.Sprintf("Out[%d]:\n%s", count, text)
	} else if t.editor != nil {
		text = fmt.Sprintf("Out[%d]: %s", count, text)
	}
	t.show(shell.Stdout, text)
}

func (t *Terminal) Error(e *shell.Error) { t.show(shell.Stderr, strings.Join(e.Traceback, "\n")) }

// Clear does nothing: a terminal keeps what it has shown.
func (t *Terminal) Clear(bool) {}

func (t *Terminal) Input(prompt string, password bool) (string, error) {
	// The editor takes only the last line of a prompt, and only if that is plain text.
	if t.editor != nil {
		t.endLine()
		at := strings.LastIndex(prompt, "\n") + 1
		t.Write(shell.Stdout, []byte(prompt[:at]))
		prompt = prompt[at:]
		if line, err := t.edit(prompt, password); !errors.Is(err, liner.ErrInvalidPrompt) {
			return line, err
		}
	}
	t.Write(shell.Stdout, []byte(prompt))
	line, err := t.in.ReadString('\n')
	if line != "" && err == io.EOF {
		err = nil
	}
	return strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r"), err
}

func (t *Terminal) edit(prompt string, password bool) (string, error) {
	if err := t.raw.ApplyMode(); err != nil {
		return "", err
	}
	read := t.editor.Prompt
	if password {
		read = t.editor.PasswordPrompt
	}
	line, err := read(prompt)
	if errors.Is(err, liner.ErrPromptAborted) {
		err = shell.ErrInterrupted
	}
	return line, errors.Join(err, t.cooked.ApplyMode())
}
