package kernel

import (
	"encoding/json"
	"io"
	"sync"
	"time"
	"unicode/utf8"

	"obtype/kernel/shell"
	"obtype/kernel/wire"
)

const (
	flushInterval = 50 * time.Millisecond // how long text waits for more to join it
	batchSize     = 128 << 10             // the most text in one message
)

// output is the shell's front end: it publishes what a cell produces, and asks for its input.
type output struct {
	channels    *wire.Channels
	interrupted func() <-chan struct{}
	drain       func() // writes what subprocesses have printed so far

	mu         sync.Mutex
	parent     *wire.Message // the last execute request
	allowStdin bool
	stream     string
	text       []byte         // written to stream, and not yet published
	update     *shell.Display // not yet published; never pending together with text
	timer      *time.Timer
	pace       pacer
}

func newOutput(channels *wire.Channels) *output {
	o := &output{channels: channels, drain: func() {}}
	o.timer = time.AfterFunc(flushInterval, o.flushLate)
	o.timer.Stop()
	return o
}

func (o *output) status(parent *wire.Message, state string) {
	_, err := o.channels.IOPub.Publish(parent, "status", struct {
		State string `json:"execution_state"`
	}{state})
	logFailure(err)
}

// begin makes request the parent of what follows.
func (o *output) begin(request *wire.Message, allowStdin bool) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.flush()
	o.parent, o.allowStdin = request, allowStdin
	o.pace.reset()
}

// end publishes what is left of a cell's output.
func (o *output) end() {
	o.drain()
	o.mu.Lock()
	defer o.mu.Unlock()
	o.flush()
	o.allowStdin = false
}

func (o *output) echo(code string, count int) {
	o.send("execute_input", object{"code": code, "execution_count": count})
}

func (o *output) Write(stream string, text []byte) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if stream != o.stream || o.update != nil {
		o.flush()
		o.wait()
		o.stream = stream
	}
	for len(text) > 0 {
		if len(o.text) == 0 {
			o.timer.Reset(flushInterval)
		}
		n := min(len(text), batchSize-len(o.text))
		o.text, text = append(o.text, text[:n]...), text[n:]
		if len(o.text) == batchSize {
			o.publishText(wholeRunes(o.text))
			if !o.wait() {
				return // the user has asked for the flood to stop
			}
		}
	}
}

func (o *output) Display(d shell.Display) {
	if !d.Update {
		o.send("display_data", displayContent(d))
		return
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	// Of the updates to one display within an interval, only the last would be seen.
	if o.update == nil || o.update.ID != d.ID {
		o.flush()
		o.wait()
		o.timer.Reset(flushInterval)
	}
	o.update = &d
}

func displayContent(d shell.Display) object {
	transient := object{}
	if d.ID != "" {
		transient["display_id"] = d.ID
	}
	return object{"data": orEmpty(d.Data), "metadata": orEmpty(d.Metadata), "transient": transient}
}

func (o *output) Result(count int, d shell.Display) {
	o.send("execute_result", object{"execution_count": count, "data": orEmpty(d.Data), "metadata": orEmpty(d.Metadata)})
}

func (o *output) Error(e *shell.Error) {
	o.drain()
	o.mu.Lock()
	defer o.mu.Unlock()
	o.flush()
	o.publish("error", errorContent(e)) // without waiting: it may answer the stop button
}

func (o *output) Clear(wait bool) { o.send("clear_output", object{"wait": wait}) }

func (o *output) Input(prompt string, password bool) (string, error) {
	o.mu.Lock()
	o.flush()
	parent, allowed := o.parent, o.allowStdin
	o.mu.Unlock()
	if !allowed {
		return "", shell.ErrNoInput
	}
	stdin, cancel := o.channels.Stdin, o.interrupted()
	for len(stdin.Incoming) > 0 {
		<-stdin.Incoming // the late answer to a question that was interrupted
	}
	if stdin.Ask(parent, "input_request", object{"prompt": prompt, "password": password}, cancel) != nil {
		return "", shell.ErrInterrupted
	}
	for {
		select {
		case <-cancel:
			return "", shell.ErrInterrupted
		case m := <-stdin.Incoming:
			var reply struct {
				Value string `json:"value"`
			}
			if m.Header.Type != "input_reply" || json.Unmarshal(m.Content, &reply) != nil {
				continue
			}
			if reply.Value == "\x04" { // how consoles pass on Ctrl-D
				return "", io.EOF
			}
			return reply.Value, nil
		}
	}
}

// send publishes a message after everything that came before it.
func (o *output) send(msgType string, content any) {
	o.drain()
	o.mu.Lock()
	defer o.mu.Unlock()
	o.flush()
	o.wait()
	o.publish(msgType, content)
}

// flushLate publishes what has waited for an interval.
func (o *output) flushLate() {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.pace.delay(time.Now()) > 0 {
		o.timer.Reset(flushInterval)
		return
	}
	o.publishText(wholeRunes(o.text))
	o.publishUpdate()
}

// The methods below are called with o.mu held.

func (o *output) flush() {
	o.publishText(len(o.text))
	o.publishUpdate()
}

func (o *output) publishText(n int) {
	if n > 0 {
		o.publish("stream", object{"name": o.stream, "text": string(o.text[:n])})
		o.text = o.text[:copy(o.text, o.text[n:])]
	}
	if len(o.text) > 0 {
		o.timer.Reset(flushInterval)
	}
}

func (o *output) publishUpdate() {
	if o.update != nil {
		o.publish("update_display_data", displayContent(*o.update))
		o.update = nil
	}
}

func (o *output) publish(msgType string, content any) {
	size, err := o.channels.IOPub.Publish(o.parent, msgType, content)
	logFailure(err)
	if msgType != "stream" {
		size = 0 // the server limits only the bytes of streams
	}
	o.pace.record(time.Now(), size)
}

// wait holds the cell back until more output can be delivered. It returns false if interrupted.
func (o *output) wait() bool {
	if delay := o.pace.delay(time.Now()); delay > 0 {
		select {
		case <-time.After(delay):
		case <-o.interrupted():
			return false
		}
	}
	return !o.channels.IOPub.Congested() || o.channels.IOPub.WaitForReaders(o.interrupted()) == nil
}

// wholeRunes returns the length of text without a last character that is still unfinished.
func wholeRunes(text []byte) int {
	for at := len(text) - 1; at >= max(0, len(text)-utf8.UTFMax); at-- {
		if utf8.RuneStart(text[at]) && !utf8.FullRune(text[at:]) {
			return at
		}
	}
	return len(text)
}
