package shell

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"strings"
	"sync/atomic"
	"time"
	"unicode"

	"obtype/runtime/object"
)

// system runs !command, and copies both of its output streams to out.
func (h *host) system(command string, out io.Writer) error {
	line, env, err := h.expand(command, commandVariable)
	if err != nil {
		return err
	}
	reader, writer, err := os.Pipe()
	if err != nil {
		return err
	}
	defer func() { _ = reader.Close() }()
	cmd := newCommand(line)
	cmd.Env = os.Environ()
	for i, value := range env {
		cmd.Env = append(cmd.Env, variableName(i)+"="+value)
	}
	cmd.Stdout, cmd.Stderr = writer, writer
	err = cmd.Start()
	if _ = writer.Close(); err != nil {
		return err
	}

	// What the command leaves running in the background keeps the pipe open, but not the cell.
	const lastWords = 50 * time.Millisecond
	var ended atomic.Bool
	waited, copied, interrupted := make(chan struct{}), make(chan struct{}), h.Interrupted()
	go func() {
		defer close(waited)
		_ = cmd.Wait() // as in IPython, a failing command does not fail the cell
		ended.Store(true)
		_ = reader.SetReadDeadline(time.Now().Add(lastWords))
	}()
	go func() {
		select {
		case <-interrupted:
			killCommand(cmd)
		case <-copied:
		}
	}()
	h.t.Blocking(func() {
		defer close(copied)
		for buffer := make([]byte, 32<<10); err == nil; {
			if ended.Load() {
				_ = reader.SetReadDeadline(time.Now().Add(lastWords))
			}
			n, readErr := reader.Read(buffer)
			if _, err = out.Write(buffer[:n]); readErr != nil {
				break
			}
		}
		if err != nil {
			killCommand(cmd)
		}
		<-waited
	})
	if err != nil {
		return h.t.Errorf(object.MemoryError, "%v", err)
	}
	return h.t.Poll()
}

// A cappedBuffer refuses to grow past a limit.
type cappedBuffer struct {
	bytes.Buffer
	limit int
}

func (b *cappedBuffer) Write(p []byte) (int, error) {
	if b.Len()+len(p) > b.limit {
		return 0, fmt.Errorf("the command printed more than %d MB", b.limit>>20)
	}
	return b.Buffer.Write(p)
}

// capture runs name = !command.
func (h *host) capture(command string) error {
	const bytesPerByte = 64 // what a line of one character takes as a str
	output := cappedBuffer{limit: h.t.MemoryLimit / bytesPerByte}
	if err := h.system(command, &output); err != nil {
		return err
	}
	lines := h.t.NewList(nil)
	for line := range strings.Lines(strings.ToValidUTF8(output.String(), "\uFFFD")) {
		lines.Append(h.t.Str(strings.TrimRight(line, "\r\n")))
	}
	h.result = lines.Value()
	return nil
}

func variableName(index int) string { return fmt.Sprint("OBTYPE_VALUE_", index) }

// expand finds each $name and {expression} that Python can evaluate, and returns their values. In
// the text it puts what mention makes of them; commands get a variable, so that a value is never
// read as more of the command.
func (h *host) expand(text string, mention func(name, value string, quote byte) string) (expanded string, values []string, err error) {
	var b strings.Builder
	var quote byte
	for len(text) > 0 {
		c := text[0]
		if strings.HasPrefix(text, "$$") || strings.HasPrefix(text, "{{") || strings.HasPrefix(text, "}}") {
			b.WriteByte(c)
			text = text[2:]
			continue
		}
		if expression, length := reference(text, quote); length > 0 {
			value, err := h.evalText(expression)
			if err == nil {
				b.WriteString(mention(variableName(len(values)), value, quote))
				values, text = append(values, value), text[length:]
				continue
			} else if !h.t.Matches(err, object.NameError) && !h.t.Matches(err, object.SyntaxError) {
				return "", nil, err // otherwise it is the system's own, as in $HOME or awk '{print $1}'
			}
		}
		if quote == 0 && (c == '"' || c == '\'') {
			quote = c
		} else if c == quote {
			quote = 0
		}
		length := 1
		if strings.HasPrefix(text, "${") || c == '\\' && quote != '\'' && len(text) > 1 && strings.Contains(`"'$`, text[1:2]) {
			length = 2
		}
		b.WriteString(text[:length])
		text = text[length:]
	}
	return b.String(), values, nil
}

// reference returns the expression that text begins by referring to, and the length of that.
func reference(text string, quote byte) (expression string, length int) {
	if text[0] == '$' && quote != '\'' {
		rest := strings.TrimLeftFunc(text[1:], func(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) })
		if name := text[1 : len(text)-len(rest)]; name != "" && !unicode.IsDigit(rune(name[0])) {
			return name, 1 + len(name)
		}
	}
	if end := strings.IndexByte(text, '}'); text[0] == '{' && end > 1 && text[1:end] != "print" {
		return text[1:end], end + 1
	}
	return "", 0
}

func (h *host) evalText(expression string) (string, error) {
	value, err := h.Eval(expression)
	if err != nil {
		return "", err
	}
	text, err := h.t.ToStr(value)
	if err != nil {
		return "", err
	}
	return text.S, nil
}
